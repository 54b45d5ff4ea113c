"""Where the predictions come from: a stated matrix, stated rows, a test file, or cross-validation."""
