"""From rows, tables or facts to a model's numbers, and from those to scores."""
