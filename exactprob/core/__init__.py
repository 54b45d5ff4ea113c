"""Numbers, expressions, queries, derivations and their verification. Knows no topic and no format."""
