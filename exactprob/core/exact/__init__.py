"""Exact numbers: reading, rounding, closed forms, certified digits and linear algebra."""
