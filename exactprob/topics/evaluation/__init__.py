"""[evaluation]."""
