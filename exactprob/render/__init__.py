"""Printers. They read derivations and know no topic."""
