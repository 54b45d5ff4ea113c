"""Events and random variables as Python objects.

An object holds the tree that the parser would make of its text. The topic's own reader gives that its meaning,
so an object query and its text have the same solution.
"""
