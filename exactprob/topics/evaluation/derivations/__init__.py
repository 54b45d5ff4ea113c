"""The worked solution of each query."""
