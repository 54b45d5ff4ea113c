PHRASES = {
    "question": (
        "Find the least whole number {symbol} for which {condition}.",
        "Bestimmen Sie die kleinste ganze Zahl {symbol}, für die {condition} gilt.",
    ),
    "in_words": (
        "Find the least {symbol} such that, with a probability of {bound}, {event}.",
        "Bestimmen Sie das kleinste {symbol}, für das mit einer Wahrscheinlichkeit von {bound} {event}.",
    ),
    "<": ("less than {value}", "weniger als {value}"),
    "≤": ("at most {value}", "höchstens {value}"),
    "=": ("exactly {value}", "genau {value}"),
    "≥": ("at least {value}", "mindestens {value}"),
    ">": ("more than {value}", "mehr als {value}"),
    "take_logarithms": (
        "So we need {needed}. Take logarithms and divide by {logarithm}, which is negative and so reverses the "
        "inequality:",
        "Verlangt ist also {needed}. Wir logarithmieren und teilen durch {logarithm}; da das negativ ist, kehrt "
        "sich die Ungleichung um:",
    ),
    "so_least": ("The least such whole number is", "Die kleinste solche ganze Zahl ist"),
    "for": ("for {symbol} = {value}", "für {symbol} = {value}"),
    "because": ("{where}; {reason}", "{where}; {reason}"),
    "computed": ("{where}, by computer", "{where}, maschinell berechnet"),
    "either_side": (
        "The condition fails for {symbol} = {before} and holds for {symbol} = {value}",
        "Die Bedingung ist für {symbol} = {before} verletzt und für {symbol} = {value} erfüllt",
    ),
    "the_probability": ("the probability", "die Wahrscheinlichkeit"),
    "monotone": (
        "{either_side}. Since {term} {rises:rises|falls} as {symbol} grows, the least value is",
        "{either_side}. Da {term} mit wachsendem {symbol} {rises:steigt|fällt}, ist der kleinste Wert",
    ),
    "each_tried": (
        "{either_side}. The smaller values fail too, as can be checked in the same way. So the least is",
        "{either_side}. Für kleinere Werte ist sie auch verletzt, wie man ebenso prüft. Der kleinste ist also",
    ),
    "nothing_before": ("{either_side}. So the least value is", "{either_side}. Der kleinste Wert ist also"),
    "first_possible": (
        "The condition holds already for the least {symbol} that is possible:",
        "Die Bedingung ist schon für das kleinste mögliche {symbol} erfüllt:",
    ),
    "others_fail": (
        "The condition holds here, and for no smaller {symbol} that is possible:",
        "Die Bedingung ist hier erfüllt, und für kein kleineres mögliches {symbol}:",
    ),
    "one_too_few": (
        "rounding down, or giving the last {symbol} that fails the condition",
        "abgerundet oder das letzte {symbol} angegeben, das die Bedingung verletzt",
    ),
}
