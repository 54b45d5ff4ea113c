PHRASES = {
    "decided": ("Marked by the teacher.", "Von der Lehrkraft bewertet."),
    "pending": ("The teacher will look at this answer.", "Die Lehrkraft sieht sich diese Antwort noch an."),
    "variant": ("Variant {name}", "Variante {name}"),
    "rounding": (
        "Round to at least {places} decimal {places:place|places}. "
        "Use a decimal point, and no fraction or percentage.",
        "Runden Sie auf mindestens {places} {places:Nachkommastelle|Nachkommastellen}. "
        "Verwenden Sie einen Dezimalpunkt, keinen Bruch und keine Prozentzahl.",
    ),
    "tie": ("a tie", "Gleichstand"),
    "percentage": (
        "This is the probability in percent. It was asked for as a decimal between 0 and 1.",
        "Das ist die Wahrscheinlichkeit in Prozent. Gefragt war eine Dezimalzahl zwischen 0 und 1.",
    ),
}
