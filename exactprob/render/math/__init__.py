"""One expression as typeset math."""
