"""Marking a class: reading its answers, marking them, taking in decisions, and reporting."""
