"""Counting the outcomes of any event, by no textbook formula, so that it can check those that use one."""
