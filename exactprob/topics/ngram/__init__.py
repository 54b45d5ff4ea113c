"""[ngram]: the probability of a word given the words before it, estimated from a corpus."""
