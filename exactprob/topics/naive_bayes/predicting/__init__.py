"""Classifying many rows, without derivations."""
