"""Expressions: the tree, events, the query language, and their values."""
