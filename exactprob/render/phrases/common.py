PHRASES = {
    "and": ("and", "und"),
    "or": ("or", "oder"),
    "yes": ("yes", "ja"),
    "no": ("no", "nein"),
    "sentences": ("{first} {second}", "{first} {second}"),
    "undefined": ("The answer is undefined: {reason}.", "Die Antwort ist nicht definiert: {reason}."),
    "no_value": ("undefined", "nicht definiert"),
    "between": ("not determined: between {low} and {high}", "nicht bestimmt: zwischen {low} und {high}"),
    "tied": ("a tie between {winners}", "Gleichstand zwischen {winners}"),
    "prediction": (
        "Since {comparison}, the prediction is {winner}.",
        "Wegen {comparison} lautet die Vorhersage {winner}.",
    ),
    "highest": (
        "The highest score is {score}, so the prediction is {winner}.",
        "Der höchste Wert ist {score}, also lautet die Vorhersage {winner}.",
    ),
    "tie": (
        "It is a tie: {winners} share the highest score, {score}.",
        "Gleichstand: {winners} haben denselben höchsten Wert, {score}.",
    ),
    "impossible_condition": (
        "the condition {event} has probability 0",
        "die Bedingung {event} hat die Wahrscheinlichkeit 0",
    ),
    "division_by_zero": ("the calculation divides by 0", "die Rechnung teilt durch 0"),
    "logarithm_of_zero": (
        "the calculation takes the logarithm of 0",
        "die Rechnung bildet den Logarithmus von 0",
    ),
    "from_above": ("from above", "siehe oben"),
    "named_event": ("{name}: {event}.", "{name}: {event}."),
    "corner": ("{rows} \\ {columns}", "{rows} \\ {columns}"),
    "rows_not_shown": (
        "The data has {rows} rows, with the columns {columns}.",
        "Die Daten haben {rows} Zeilen mit den Spalten {columns}.",
    ),
    "rows_left_out": (
        "{count} {count:row lacks|rows lack} a value for {variables:or} and {count:is|are} left out.",
        "{count} {count:Zeile bleibt|Zeilen bleiben} unberücksichtigt, weil ein Wert für {variables:or} fehlt.",
    ),
    "independent": (
        "The two sides are equal, so {parts} are {verdict}{given}.",
        "Beide Seiten sind gleich, also sind {parts}{given} {verdict}.",
    ),
    "all_independent": (
        "The two sides are equal in every case, so {parts} are {verdict}{given}.",
        "Beide Seiten sind in jedem Fall gleich, also sind {parts}{given} {verdict}.",
    ),
    "dependent": (
        "Since {difference}, {parts} are {verdict}{given}.",
        "Wegen {difference} sind {parts}{given} {verdict}.",
    ),
    "is_independent": ("independent", "unabhängig"),
    "is_dependent": ("not independent", "nicht unabhängig"),
    "given": (" given {condition}", " gegeben {condition}"),
    "cases_checked": (
        "The joint probability is compared with the product in all {count} cases.",
        "In allen {count} Fällen wird die gemeinsame Wahrscheinlichkeit mit dem Produkt verglichen.",
    ),
    "case": ("case", "Fall"),
    "joint": ("joint", "gemeinsam"),
    "product": ("product", "Produkt"),
    "values_times_chances": ("each value times its probability", "jeder Wert mal seine Wahrscheinlichkeit"),
    "variance_formula": ("mean of the square minus square of the mean", "Verschiebungssatz"),
    "values_not_shown": (
        "The table shows the first and last of {count} values.",
        "Die Tabelle zeigt die ersten und letzten von {count} Werten.",
    ),
    "count": ("count", "Anzahl"),
    "probability": ("probability", "Wahrscheinlichkeit"),
}
