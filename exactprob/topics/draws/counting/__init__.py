"""selections(event) and arrangements(event): in how many unordered and ordered ways something can be drawn."""
