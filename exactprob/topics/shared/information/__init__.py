"""Entropy, information gain, Gini impurity and the best split, in any finite model."""
