"""Checking the arithmetic of a document that has no problem file."""
