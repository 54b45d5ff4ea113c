"""Judging typed answers and working against a derivation."""
