PHRASES = {
    "definition": ("definition", "Definition"),
    "complement": ("complement", "Gegenereignis"),
    "addition_rule": ("addition rule", "Additionssatz"),
    "sieve": ("inclusion and exclusion", "Siebformel"),
    "disjoint": ("the cases exclude each other", "die Fälle schließen sich aus"),
    "chain_rule": ("chain rule", "Kettenregel"),
    "independence": ("independence", "Unabhängigkeit"),
    "total_probability": ("total probability", "totale Wahrscheinlichkeit"),
    "bayes": ("Bayes’ law", "Satz von Bayes"),
    "reorder": ("the order of events is free", "die Reihenfolge ist beliebig"),
    "other_order": ("chain rule, in the other order", "Kettenregel, in anderer Reihenfolge"),
    "equate": ("both equal {joint}", "beide sind gleich {joint}"),
    "divide": ("divide by {divisor}", "durch {divisor} teilen"),
    "drop_denominator": (
        "the denominator is the same for all classes",
        "der Nenner ist für alle Klassen gleich",
    ),
    "naive": (
        "assume the features independent given the class",
        "Annahme: Merkmale unabhängig gegeben die Klasse",
    ),
    "prediction": (
        "The prediction is the class with the highest score:",
        "Vorhergesagt wird die Klasse mit dem höchsten Wert:",
    ),
    "needs_positive": ("This needs {condition}.", "Dafür muss {condition} gelten."),
}
