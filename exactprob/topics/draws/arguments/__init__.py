"""The textbook's counting arguments. Each takes a Case, and returns its Argument, or None if it does not apply.

To add one, write such a function and list it in `draws.planner`.
"""
