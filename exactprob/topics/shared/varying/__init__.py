"""New data for the variants of a problem. A topic says what it needs of this in its own `varying.py`."""
