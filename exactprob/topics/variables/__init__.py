"""Random variables: named laws, densities, and their algebra."""
