PHRASES = {
    "decided": ("Marked by the teacher.", "Von der Lehrkraft bewertet."),
    "pending": ("The teacher will look at this answer.", "Die Lehrkraft sieht sich diese Antwort noch an."),
    "variant": ("Variant {name}", "Variante {name}"),
    "unnamed": ("Variant {name} · Name: {blank}", "Variante {name} · Name: {blank}"),
    "rounding": (
        "Round to at least {places} decimal {places:place|places}. "
        "Type a decimal number, not a fraction or a percentage.",
        "Runden Sie auf mindestens {places} {places:Nachkommastelle|Nachkommastellen}. "
        "Geben Sie eine Dezimalzahl ein, keinen Bruch und keine Prozentzahl.",
    ),
    "answer": ("Answer: {answer}", "Ergebnis: {answer}"),
    "tie": ("a tie", "Gleichstand"),
    "percentage": (
        "This is the probability in percent. It was asked for as a decimal between 0 and 1.",
        "Das ist die Wahrscheinlichkeit in Prozent. Gefragt war eine Dezimalzahl zwischen 0 und 1.",
    ),
}
