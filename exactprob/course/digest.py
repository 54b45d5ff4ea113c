"""Short names for content. Stored variants and review lists hold them, so they never change."""

import hashlib


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]
