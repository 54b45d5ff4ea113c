"""The sentences that ask this topic's questions."""

PHRASES = {
    "word_probability": (
        "What is the probability of the word {word}{given}?",
        "Wie groß ist die Wahrscheinlichkeit des Wortes {word}{given}?",
    ),
    "contains": ("the document contains {words}", "das Dokument {words} enthält"),
    "is_document": ("the document is “{words}”", "das Dokument „{words}“ lautet"),
    "lacks": ("the document does not contain {word}", "das Dokument {word} nicht enthält"),
    "mean": ("Find the mean {term}{given}.", "Bestimmen Sie den Mittelwert {term}{given}."),
    "sd": (
        "Find the standard deviation {term}{given}.",
        "Bestimmen Sie die Standardabweichung {term}{given}.",
    ),
    "score": (
        "Find the score (likelihoods times prior) of {what}{given}.",
        "Bestimmen Sie den Score (Likelihoods mal Prior) von {what}{given}.",
    ),
    "log_score": (
        "Find the logarithm of the score (likelihoods times prior) of {what}{given}.",
        "Bestimmen Sie den Logarithmus des Scores (Likelihoods mal Prior) von {what}{given}.",
    ),
    "classify_alone": (
        "Which class is predicted when no feature is known?",
        "Welche Klasse wird vorhergesagt, wenn kein Merkmal bekannt ist?",
    ),
    "is_predicted": (
        "True or false: {event} is predicted for {what}.",
        "Wahr (true) oder falsch (false): Für {what} wird {event} vorhergesagt.",
    ),
    "document": ("the document “{words}”", "das Dokument „{words}“"),
    "given_document": (" for {what}", " für {what}"),
    "density": ("Find the density at {what}{given}.", "Bestimmen Sie die Dichte bei {what}{given}."),
    "parameters_alone": (
        "How many free parameters does the model have?",
        "Wie viele freie Parameter hat das Modell?",
    ),
    "likelihoods_alone": (
        "Give the priors and all likelihoods in a table.",
        "Geben Sie die Priors und alle Likelihoods in einer Tabelle an.",
    ),
    "naive_bayes": (
        "Derive the Naive Bayes classifier from {what}.",
        "Leiten Sie den Naive-Bayes-Klassifikator aus {what} her.",
    ),
    "naive_bayes_alone": (
        "Derive the Naive Bayes classifier.",
        "Leiten Sie den Naive-Bayes-Klassifikator her.",
    ),
}
