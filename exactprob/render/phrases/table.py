PHRASES = {
    "counts": ("counts from the table", "Anzahlen aus der Tabelle"),
    "values": ("from the table", "aus der Tabelle"),
    "counted": ("counted in the data", "in den Daten gezählt"),
    "frequency": ("relative frequency", "relative Häufigkeit"),
    "within": ("count only where {event}", "nur zählen, wo {event}"),
    "divided": (
        "Dividing each count by {total} gives the probabilities.",
        "Teilt man jede Anzahl durch {total}, erhält man die Wahrscheinlichkeiten.",
    ),
    "count": ("count", "Anzahl"),
    "probability": ("probability", "Wahrscheinlichkeit"),
}
