"""What all topics build on, and the queries that they have in common."""
