"""The arguments. Each takes a Solver and a query, and returns the chain that ends in its result."""
