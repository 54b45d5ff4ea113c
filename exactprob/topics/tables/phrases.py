PHRASES = {
    "counts": ("counts from the table", "Anzahlen aus der Tabelle"),
    "values": ("from the table", "aus der Tabelle"),
    "counted": ("counted in the data", "in den Daten gezählt"),
    "frequency": ("relative frequency", "relative Häufigkeit"),
    "within": ("count only where {event}", "nur zählen, wo {event}"),
    "sum_over_rows": (
        "sum of {term} over the rows, divided by their number",
        "Summe von {term} über die Zeilen, geteilt durch ihre Anzahl",
    ),
    "cells_not_zero": (
        "the cells whose term is not 0",
        "die Zellen, deren Summand nicht 0 ist",
    ),
    "divided": (
        "Dividing each count by {total} gives the probabilities.",
        "Teilt man jede Anzahl durch {total}, erhält man die Wahrscheinlichkeiten.",
    ),
}
