"""The checker's own ways to count. Of the rest of this topic they use only an urn's items and weights."""
