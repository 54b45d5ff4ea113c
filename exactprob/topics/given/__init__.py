"""Probabilities that follow from stated facts, and from nothing else.

`solving` finds the exact values, `search` finds a chain of laws that explains one, `derivations` writes that
down, and `checking` is the second route.
"""
