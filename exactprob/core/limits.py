"""Limits that hold for every topic. docs/limits.md states them for users."""

QUERY_LENGTH = 100_000
NESTING = 40
NUMBER_DIGITS = 4_000
DECIMAL_EXPONENT = 1_000
RESULT_BITS = 4_000_000
SYMBOL_POWER = 200
ROOT = 1_000
FACTORIAL = 20_000
EVENT_CASES = 20_000
TERMS_CHECKED = 5_000
PROBLEM_BYTES = 50_000_000
ENTROPY_CASES = 1_000  # combinations of values in one entropy
THRESHOLDS = 500  # tried for one best split
