"""The worked solutions of a Naive Bayes model."""
