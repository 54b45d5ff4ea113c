"""Probabilities that follow from stated facts, and from nothing else."""
