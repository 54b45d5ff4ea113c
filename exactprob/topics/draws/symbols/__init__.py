"""Draws with symbols: as weights, as the number of draws, or as the k of count(…) = k."""
