"""Comparing what was read with the key, and giving the verdict."""
