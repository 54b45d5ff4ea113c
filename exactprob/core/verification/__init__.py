"""Checking a derivation and its answer against the question."""
