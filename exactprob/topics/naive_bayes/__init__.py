"""[naive_bayes]."""
