"""[network]: Bayesian networks, from facts or a BIF file."""
