"""[table]: probabilities by counting rows or cells."""
