"""Pictures: one geometry for each, drawn as TikZ or SVG."""
