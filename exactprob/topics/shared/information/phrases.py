from exactprob.core.phrase import Phrase, Words, say

PHRASES = {
    "entropy": ("Find the entropy {query} in bits.", "Bestimmen Sie die Entropie {query} in Bit."),
    "joint_entropy": (
        "Find the joint entropy {query} in bits.",
        "Bestimmen Sie die gemeinsame Entropie {query} in Bit.",
    ),
    "conditional_entropy": (
        "Find the conditional entropy {query} in bits.",
        "Bestimmen Sie die bedingte Entropie {query} in Bit.",
    ),
    "information_gain": (
        "Find the information gain about {target} from {split}{given}, in bits.",
        "Bestimmen Sie den Informationsgewinn über {target} durch {split}{given}, in Bit.",
    ),
    "gini": (
        "Find the Gini impurity of {targets}{after}{given}.",
        "Bestimmen Sie die Gini-Unreinheit von {targets}{after}{given}.",
    ),
    "after": (" after a split on {splits}", " nach der Aufteilung nach {splits}"),
    "best_split": (
        "A decision tree is to predict {target}. Which attribute should it test {where}, by {criterion}?{notes}",
        "Ein Entscheidungsbaum soll {target} vorhersagen. Welches Attribut sollte er {where} prüfen, "
        "gemessen {criterion}?{notes}",
    ),
    "at_root": ("at its root", "an der Wurzel"),
    "at_node": ("at the node where {condition}", "am Knoten mit {condition}"),
    "by_gain": ("information gain", "am Informationsgewinn"),
    "by_gini": ("Gini impurity", "an der Gini-Unreinheit"),
    "candidates": (" The candidates are {candidates}.{cuts}", " Zur Wahl stehen {candidates}.{cuts}"),
    "cuts": (
        " Split {measurements} in two at the best threshold.",
        " Teilen Sie {measurements} an der besten Schwelle in zwei Teile.",
    ),
    "entropy_is": (
        "The entropy of a distribution is {formula}, in bits.",
        "Die Entropie einer Verteilung ist {formula}, in Bit.",
    ),
    "gini_is": (
        "The Gini impurity of a distribution is {formula}.",
        "Die Gini-Unreinheit einer Verteilung ist {formula}.",
    ),
    "equally_likely": ("{count} equally likely values", "{count} gleich wahrscheinliche Werte"),
    "certain": ("only one value occurs", "nur ein Wert kommt vor"),
    "likewise": ("The other branches follow in the same way.", "Die übrigen Zweige folgen genauso."),
    "within": (
        "All probabilities are given {condition}.",
        "Alle Wahrscheinlichkeiten gelten unter {condition}.",
    ),
    "branch": ("branch {letter}", "Zweig {letter}"),
    "branches_weighted": ("each branch times its probability", "jeder Zweig mal seiner Wahrscheinlichkeit"),
    "exactly_equal": ("the two are exactly equal", "beide sind exakt gleich"),
    "thresholds": (
        "For {measurement}, the thresholds {letter} lie midway between neighbouring values. {verdict}",
        "Für {measurement} liegen die Schwellen {letter} mittig zwischen benachbarten Werten. {verdict}",
    ),
    "best_of_many": (
        "For {measurement}, there are {count} thresholds midway between neighbouring values. {verdict}",
        "Für {measurement} gibt es {count} Schwellen mittig zwischen benachbarten Werten. {verdict}",
    ),
    "best_threshold": ("The best is {best}.", "Die beste ist {best}."),
    "tied_thresholds": (
        "The best are {tied}, which tie. Take the first.",
        "Am besten sind gleichermaßen {tied}. Wir nehmen die erste.",
    ),
    "greatest_gain": (
        "The gain is greatest for {winners}{test}.",
        "Den größten Informationsgewinn hat {winners}{test}.",
    ),
    "least_gini": (
        "The impurity is least for {winners}{test}.",
        "Die geringste Unreinheit hat {winners}{test}.",
    ),
    "tie": ("{winners} tie for the best split{test}.", "{winners} trennen gleich gut und am besten{test}."),
    "with_test": (", with the {tests:test|tests} {tests}", ", mit {tests:dem Test|den Tests} {tests}"),
    "pure": (
        "{event} is certain here, so the node is a leaf",
        "hier ist {event} sicher, also ist der Knoten ein Blatt",
    ),
    "nothing_left": (
        "no attribute is left to test, so the node is a leaf",
        "kein Attribut bleibt zu prüfen, also ist der Knoten ein Blatt",
    ),
    # These complete "This is consistent with …".
    "natural_logarithm": (
        "using ln instead of the logarithm to base 2",
        "ln statt des Logarithmus zur Basis 2 verwendet",
    ),
    "decimal_logarithm": ("using logarithms to base 10", "Logarithmen zur Basis 10 verwendet"),
    "sign_lost": ("losing a minus sign", "ein Minuszeichen verloren"),
    "unweighted": (
        "averaging the branches without weighting them by their size",
        "die Zweige gemittelt, ohne sie nach ihrer Größe zu gewichten",
    ),
    "branches_added": ("adding the branches without weights", "die Zweige ohne Gewichte addiert"),
    "entropies_added": (
        "adding the entropies, which needs independence",
        "die Entropien addiert, was Unabhängigkeit voraussetzt",
    ),
    "root_entropy": (
        "starting from the entropy of all the data, not of this node",
        "von der Entropie aller Daten statt der dieses Knotens ausgegangen",
    ),
    "not_subtracted": (
        "not subtracting the sum of squares from 1",
        "die Quadratsumme nicht von 1 abgezogen",
    ),
    "worst_split": (
        "taking the worst split for the best",
        "die schlechteste statt der besten Aufteilung gewählt",
    ),
}


def said(name: str, /, **arguments: Words) -> Phrase:
    return say(f"shared.information.phrases.{name}", **arguments)
