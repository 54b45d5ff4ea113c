"""Building XML. Text is only ever set as text, so nothing in it can become markup."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, indent, tostring

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    node = Element(tag, {name: _FORBIDDEN.sub(" ", value) for name, value in attributes.items()})
    node.text = _FORBIDDEN.sub(" ", "".join(part for part in content if isinstance(part, str)))
    node.extend(part for part in content if isinstance(part, Element))
    return node


def document(root: Element) -> bytes:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()
