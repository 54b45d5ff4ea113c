"""The second route for a network."""
