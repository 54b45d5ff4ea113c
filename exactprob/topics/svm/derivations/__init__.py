"""Writes the worked solution of a machine."""
