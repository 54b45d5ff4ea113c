"""The sentences that ask this topic's questions."""

PHRASES = {
    "weight": ("Find the weight of {what}.", "Bestimmen Sie das Gewicht von {what}."),
    "weights_alone": ("Find the weight vector.", "Bestimmen Sie den Gewichtsvektor."),
    "bias_alone": ("Find the bias.", "Bestimmen Sie den Bias."),
    "boundary_alone": (
        "Find the equation of the decision boundary.",
        "Bestimmen Sie die Gleichung der Entscheidungsgrenze.",
    ),
    "margin_alone": ("Find the full width of the margin.", "Bestimmen Sie die volle Breite des Rands."),
    "alpha": (
        "Find the Lagrange multiplier α of point {what}.",
        "Bestimmen Sie den Lagrange-Multiplikator α von Punkt {what}.",
    ),
    "slack": ("Find the slack ξ of point {what}.", "Bestimmen Sie die Schlupfvariable ξ von Punkt {what}."),
    "support_vectors_alone": (
        "Which points are support vectors? Give their numbers.",
        "Welche Punkte sind Stützvektoren? Nennen Sie ihre Nummern.",
    ),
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
