"""Turning typed text into terms with values."""
