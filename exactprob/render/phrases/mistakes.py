"""Each completes "This is consistent with …" and "Das passt zu diesem Fehler: …"."""

PHRASES = {
    "other_quantity": ("computing {computed} instead of {asked}", "{computed} statt {asked} berechnet"),
    "complement": ("giving the probability of the opposite event", "das Gegenereignis berechnet"),
    "base_rate": ("leaving out the base rate {prior}", "die Basisrate {prior} weggelassen"),
    "odds": ("giving the odds instead of the probability", "die Odds statt der Wahrscheinlichkeit angegeben"),
    "true_negative_rate": ("using {used} where {needed} belongs", "{used} statt {needed} eingesetzt"),
    "independence": (
        "multiplying {product}, which holds only for independent events",
        "{product} gerechnet, was nur für unabhängige Ereignisse gilt",
    ),
    "overlap": (
        "adding {sum}, which counts the overlap twice",
        "{sum} gerechnet und so die Schnittmenge doppelt gezählt",
    ),
}
