PHRASES = {
    "naive": ("naive Bayes", "Naive Bayes"),
    "score": ("likelihoods times prior", "Likelihoods mal Prior"),
    "add": ("add {alpha}", "plus {alpha}"),
    "normalise": ("normalise", "normieren"),
    "conventions": ("{counts}; {prior}.", "{counts}; {prior}."),
    "unsmoothed": ("The likelihoods are not smoothed", "Die Likelihoods werden nicht geglättet"),
    "smoothed": (
        "Each count of a feature is raised by {alpha}",
        "Jede Anzahl eines Merkmals wird um {alpha} erhöht",
    ),
    "prior_plain": (
        "the prior is each class’s share of the rows",
        "der Prior ist der Anteil jeder Klasse an den Zeilen",
    ),
    "prior_smoothed": (
        "for the prior, each class’s count is raised by {alpha}",
        "für den Prior wird die Anzahl jeder Klasse um {alpha} erhöht",
    ),
    "zero": (
        "No row with {chosen} has {unseen:or}, so that class scores 0 whatever the other features say.",
        "Keine Zeile mit {chosen} hat {unseen:or}, also erhält diese Klasse 0, unabhängig von den anderen Merkmalen.",
    ),
    "zero_avoided": (
        "No row with {chosen} has {unseen:or}, so without smoothing that class would score 0.",
        "Keine Zeile mit {chosen} hat {unseen:or}; ohne Glättung erhielte diese Klasse 0.",
    ),
    "all_zero": (
        "every class scores 0, which smoothing would prevent",
        "jede Klasse erhält 0, was eine Glättung verhindern würde",
    ),
}
