"""[estimate]: the unknown parameters of a named law, from a sample and perhaps a prior."""
