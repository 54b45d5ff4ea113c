"""What audit says about a line."""

PHRASES = {
    "value": ("{computed} is {exact}.", "{computed} ist {exact}."),
    "about": ("{computed} is about {exact}.", "{computed} ist etwa {exact}."),
    "itself": ("{value}.", "{value}."),
    "truncated": ("A decimal is cut off, not rounded.", "Eine Dezimalzahl ist abgeschnitten statt gerundet."),
    "rounded_early": (
        "It holds only if the decimals are rounded; write ≈.",
        "Das gilt nur, wenn die Dezimalzahlen gerundet sind; schreiben Sie ≈.",
    ),
    "no_percent_sign": ("One side lacks its % sign.", "Auf einer Seite fehlt das %-Zeichen."),
    "needs_independence": (
        "This is no general law, but holds for independent events.",
        "Das ist kein allgemeines Gesetz, gilt aber für unabhängige Ereignisse.",
    ),
    "no_law": (
        "This is no law of probability, not even for independent events.",
        "Das ist kein Gesetz der Wahrscheinlichkeit, auch nicht für unabhängige Ereignisse.",
    ),
    "proportional": (
        "The sides are only proportional, since the denominator is left out; write ∝.",
        "Die Seiten sind nur proportional, da der Nenner fehlt; schreiben Sie ∝.",
    ),
    "may_be_score": (
        "The same term is given both values. If the first is a score that is yet to be normalised, write ∝.",
        "Derselbe Term erhält beide Werte. Ist der erste ein noch nicht normierter Score, schreiben Sie ∝.",
    ),
    "passed_over": (
        "Passed over {count} that could not be checked.",
        "{count} ließen sich nicht prüfen.",
    ),
    "to_list": (
        "Passed over {count} that could not be checked; --passed-over lists {count:it|them}.",
        "{count} ließen sich nicht prüfen; --passed-over zeigt sie.",
    ),
    "summary": (
        "Checked {checked} {checked:claim|claims}: {false} false, {imprecise} imprecise, "
        "{independent} {independent:needs|need} independence.",
        "{checked} {checked:Aussage|Aussagen} geprüft: {false} falsch, {imprecise} ungenau, "
        "{independent} nur bei Unabhängigkeit.",
    ),
}
