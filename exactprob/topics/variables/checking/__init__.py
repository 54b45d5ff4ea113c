"""The second route: sums and integrals by numbers."""
