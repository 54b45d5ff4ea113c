"""The sentences that ask this topic's questions."""

PHRASES = {
    "weight": ("Find the weight of {what}.", "Bestimmen Sie das Gewicht von {what}."),
    "weights_alone": ("Find the weight vector.", "Bestimmen Sie den Gewichtsvektor."),
    "bias_alone": ("Find the bias.", "Bestimmen Sie den Bias."),
    "margin_alone": ("Find the full width of the margin.", "Bestimmen Sie die volle Breite des Rands."),
    "alpha": (
        "Find the Lagrange multiplier α of row {what}.",
        "Bestimmen Sie den Lagrange-Multiplikator α von Zeile {what}.",
    ),
    "slack": ("Find the slack ξ of row {what}.", "Bestimmen Sie die Schlupfvariable ξ von Zeile {what}."),
    "support_vectors_alone": ("Which rows are support vectors?", "Welche Zeilen sind Stützvektoren?"),
    "objective_alone": (
        "Find the optimal value of the objective function.",
        "Bestimmen Sie den optimalen Wert der Zielfunktion.",
    ),
    "decision": (
        "Find the value of the decision function at {what}.",
        "Bestimmen Sie den Wert der Entscheidungsfunktion bei {what}.",
    ),
    "margin_width_alone": (
        "Derive the width of an SVM’s margin.",
        "Leiten Sie die Breite des Rands einer SVM her.",
    ),
}
