"""Finds the optimal machine, exactly."""
