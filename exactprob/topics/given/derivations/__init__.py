"""The worked solution of each kind of query."""
