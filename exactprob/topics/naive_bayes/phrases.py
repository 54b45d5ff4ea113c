PHRASES = {
    # Reasons
    "naive": ("naive Bayes", "Naive Bayes"),
    "model": (
        "The model is naive Bayes, with {target} as the class.",
        "Das Modell ist Naive Bayes mit {target} als Klasse.",
    ),
    "assumed": (
        "By the very assumption of naive Bayes, {parts} are {verdict}{given}.",
        "Gerade nach der Annahme von Naive Bayes sind {parts}{given} {verdict}.",
    ),
    "independent": ("independent given the class", "unabhängig gegeben die Klasse"),
    "counts": ("counts from the table", "Anzahlen aus der Tabelle"),
    "share": ("share of the class", "Anteil der Klasse"),
    "add": ("add {alpha}", "plus {alpha}"),
    "m_estimate": ("m-estimate", "m-Schätzung"),
    "given": ("given", "gegeben"),
    "normalise": ("normalise", "normieren"),
    "log_rule": ("the product becomes a sum", "das Produkt wird zur Summe"),
    "sample": ("sample variance", "Stichprobenvarianz"),
    "population": ("population variance", "Populationsvarianz"),
    "floor_alone": ("one value only: the floor", "nur ein Wert: die Untergrenze"),
    # Conventions
    "unsmoothed": ("The likelihoods are not smoothed.", "Die Likelihoods werden nicht geglättet."),
    "smoothed": (
        "The likelihoods are smoothed by adding {alpha} to each count.",
        "Die Likelihoods werden geglättet: Jede Anzahl wird um {alpha} erhöht.",
    ),
    "m_given": (
        "The likelihoods are m-estimates with {m} and {p}.",
        "Die Likelihoods sind m-Schätzungen mit {m} und {p}.",
    ),
    "m_uniform": (
        "The likelihoods are m-estimates with {m} and the same {p} for all values of a feature.",
        "Die Likelihoods sind m-Schätzungen mit {m} und demselben {p} für alle Werte eines Merkmals.",
    ),
    "prior_plain": (
        "The prior is each class’s share of the {rows}.",
        "Der Prior jeder Klasse ist der Anteil ihrer {rows}.",
    ),
    "prior_smoothed": (
        "The prior is smoothed by adding {alpha} to each class’s count.",
        "Der Prior wird geglättet: Die Anzahl jeder Klasse wird um {alpha} erhöht.",
    ),
    "prior_given": ("The priors are {priors}.", "Die Priors sind {priors}."),
    "gaussian_sample": (
        "{features} {features:is|are} normal within each class, with the sample variance (divided by n − 1).",
        "{features} {features:ist|sind} in jeder Klasse normalverteilt, mit der Stichprobenvarianz "
        "(geteilt durch n − 1).",
    ),
    "gaussian_population": (
        "{features} {features:is|are} normal within each class, with the population variance (divided by n).",
        "{features} {features:ist|sind} in jeder Klasse normalverteilt, mit der Populationsvarianz "
        "(geteilt durch n).",
    ),
    "weka_floor": (
        "As in Weka, a standard deviation is at least a sixth of the mean gap between the feature’s values.",
        "Wie in Weka beträgt eine Standardabweichung mindestens ein Sechstel des mittleren Abstands der Werte.",
    ),
    "floor": (
        "A variance below {floor} is raised to that.",
        "Eine Varianz unter {floor} wird darauf angehoben.",
    ),
    "model_multinomial": (
        "Every occurrence of a word counts (multinomial model).",
        "Jedes Vorkommen eines Wortes zählt (multinomiales Modell).",
    ),
    "model_binary": (
        "A word counts once per document (binary multinomial model).",
        "Ein Wort zählt einmal je Dokument (binäres multinomiales Modell).",
    ),
    "model_bernoulli": (
        "Each word of the vocabulary counts as present or absent (Bernoulli model).",
        "Jedes Wort des Vokabulars zählt als vorhanden oder fehlend (Bernoulli-Modell).",
    ),
    "lowercase": ("Texts are put in lower case.", "Texte werden in Kleinbuchstaben umgewandelt."),
    "punctuation_drop": ("Punctuation is dropped.", "Satzzeichen entfallen."),
    "punctuation_split": ("Each punctuation mark counts as a word.", "Jedes Satzzeichen zählt als Wort."),
    "unknown_drop": ("Unknown words are dropped.", "Unbekannte Wörter entfallen."),
    "unknown_keep": (
        "An unknown word is kept with the count 0, and does not enlarge the vocabulary.",
        "Ein unbekanntes Wort bleibt mit der Anzahl 0 erhalten und vergrößert das Vokabular nicht.",
    ),
    "unknown_token": (
        "Unknown words count as {token}, which is one more word of the vocabulary.",
        "Unbekannte Wörter zählen als {token}, ein weiteres Wort des Vokabulars.",
    ),
    "declared": ("The values of {feature} are {values}.", "Die Werte von {feature} sind {values}."),
    "base": ("Logarithms are to base {base}.", "Logarithmen haben die Basis {base}."),
    "count_and_divide": (
        "Each likelihood is a count within the class, divided by the class’s total.",
        "Jede Likelihood ist eine Anzahl innerhalb der Klasse, geteilt durch deren Gesamtzahl.",
    ),
    "example_row": ("example", "Beispiel"),
    "example_rows": ("examples", "Beispiele"),
    "document_row": ("document", "Dokument"),
    "document_rows": ("documents", "Dokumente"),
    "without_logs": (
        "A score of 0 has no logarithm, so the scores themselves are compared.",
        "Der Wert 0 hat keinen Logarithmus, also werden die Werte selbst verglichen.",
    ),
    "missing": (
        "Missing values of {features} are left out of the counts.",
        "Fehlende Werte von {features} werden nicht mitgezählt.",
    ),
    # Tables and notes
    "more": ("{count} more", "{count} weitere"),
    "out_of": ("{count} of {total}", "{count} von {total}"),
    "of_rows": ("Of the {total} {rows}, {shares}.", "Verteilung der {total} {rows}: {shares}."),
    "rows_with": ("{size} {count:has|have} {chosen}", "{size} mit {chosen}"),
    "word_counts": ("word", "Wort"),
    "other_words": ("other words", "übrige Wörter"),
    "documents_with": ("documents with", "Dokumente mit"),
    "documents": ("all documents", "alle Dokumente"),
    "density": ("density", "Dichte"),
    "vocabulary_size": (
        "The vocabulary has {size} {count:word|words}.",
        "Das Vokabular hat {size} {count:Wort|Wörter}.",
    ),
    "vocabulary": (
        "The vocabulary has {size} words: {words}.",
        "Das Vokabular hat {size} Wörter: {words}.",
    ),
    "unknown": (
        "The {count:word|words} {words} {count:is|are} unknown.",
        "{count:Das Wort|Die Wörter} {words} {count:ist|sind} unbekannt.",
    ),
    "document": ("Let {name} be the document “{text}”.", "Sei {name} das Dokument „{text}“."),
    "named": ("Let {name} stand for {findings}.", "{name} stehe für {findings}."),
    "normal": (
        "With the mean {mean} and the standard deviation {sd} of a class {c}, the density is:",
        "Mit dem Mittelwert {mean} und der Standardabweichung {sd} einer Klasse {c} ist die Dichte:",
    ),
    "likewise": ("The others follow in the same way.", "Die übrigen ergeben sich ebenso."),
    "other_scores": (
        "The other classes are scored in the same way.",
        "Die Werte der übrigen Klassen ergeben sich ebenso.",
    ),
    "zero": (
        "No {row} with {chosen} has {unseen:or}, so that class scores 0 whatever the other features say.",
        "Kein {row} mit {chosen} hat {unseen:or}, also erhält diese Klasse 0, unabhängig von den anderen Merkmalen.",
    ),
    "zero_factor": (
        "The factor {factor} is 0, so that class scores 0 whatever the other features say.",
        "Der Faktor {factor} ist 0, also erhält diese Klasse 0, unabhängig von den anderen Merkmalen.",
    ),
    "zero_avoided": (
        "No {row} with {chosen} has {unseen:or}, so without smoothing that class would score 0.",
        "Kein {row} mit {chosen} hat {unseen:or}; ohne Glättung erhielte diese Klasse 0.",
    ),
    "all_zero": (
        "every class scores 0, which smoothing would prevent",
        "jede Klasse erhält 0, was eine Glättung verhindern würde",
    ),
    "all_zero_stated": ("every class scores 0", "jede Klasse erhält 0"),
    "log_of_zero": ("the score is 0, which has no logarithm", "der Wert ist 0 und hat keinen Logarithmus"),
    # The number of parameters
    "free_prior": (
        "Probabilities that add up to 1 fix their last one, so the prior needs one less than there are classes.",
        "Von Wahrscheinlichkeiten mit der Summe 1 ist die letzte festgelegt; der Prior braucht also eine "
        "weniger, als es Klassen gibt.",
    ),
    "free_categories": (
        "In each class, a feature needs one less than it has values.",
        "In jeder Klasse braucht ein Merkmal eine weniger, als es Werte hat.",
    ),
    "free_gaussian": (
        "In each class, a Gaussian feature needs a mean and a variance.",
        "In jeder Klasse braucht ein normalverteiltes Merkmal Mittelwert und Varianz.",
    ),
    "free_bernoulli": (
        "In each class, each of the {count} words needs one probability.",
        "In jeder Klasse braucht jedes der {count} Wörter eine Wahrscheinlichkeit.",
    ),
    "free_words": (
        "In each class, the probabilities of the {count} words add up to 1.",
        "In jeder Klasse haben die Wahrscheinlichkeiten der {count} Wörter die Summe 1.",
    ),
    "full_table": (
        "Without the independence assumption, the full joint table would need:",
        "Ohne die Unabhängigkeitsannahme bräuchte die volle gemeinsame Tabelle:",
    ),
    # Each completes "This is right with …".
    "with": ("{conventions}", "{conventions}"),
    "with_sample": ("the sample variance (divided by n − 1)", "der Stichprobenvarianz (geteilt durch n − 1)"),
    "with_population": ("the population variance (divided by n)", "der Populationsvarianz (geteilt durch n)"),
    "with_drop": ("unknown words dropped", "weggelassenen unbekannten Wörtern"),
    "with_keep": ("unknown words kept with the count 0", "unbekannten Wörtern mit der Anzahl 0"),
    "with_token": (
        "one more word in the vocabulary for all unknown ones",
        "einem weiteren Wort im Vokabular für alle unbekannten",
    ),
    "with_plain_prior": ("a prior that is not smoothed", "einem ungeglätteten Prior"),
    "with_smoothed_prior": (
        "the prior smoothed too, by adding {alpha}",
        "einem ebenfalls um {alpha} geglätteten Prior",
    ),
    "with_base": ("logarithms to base {base}", "Logarithmen zur Basis {base}"),
    # Each completes "This is consistent with …".
    "not_normalised": (
        "giving the score without dividing by the sum of all scores",
        "den Wert nicht durch die Summe aller Werte geteilt",
    ),
    "normalised": ("giving the normalised posterior instead of the score", "den Wert normiert"),
    "prior_omitted": ("leaving out the prior", "den Prior weggelassen"),
    "prior_from_tokens": (
        "taking the prior from the numbers of words instead of documents",
        "den Prior aus der Zahl der Wörter statt der Dokumente bestimmt",
    ),
    "smoothing_omitted": ("leaving out the smoothing", "die Glättung weggelassen"),
    "adds_nothing": (
        "smoothing the counts but not their total",
        "die Anzahlen geglättet, aber nicht ihre Summe",
    ),
    "adds_once": (
        "smoothing the denominator once instead of once per value",
        "den Nenner einmal statt einmal je Wert erhöht",
    ),
    "adds_classes": (
        "smoothing the denominator by the number of classes instead of values",
        "den Nenner mit der Zahl der Klassen statt der Werte geglättet",
    ),
    "adds_own_values": (
        "smoothing the denominator by only the values or words seen in that class",
        "den Nenner nur mit den Werten oder Wörtern dieser Klasse geglättet",
    ),
    "adds_vocabulary": (
        "smoothing the denominator by the vocabulary’s size, although a word is just present or absent",
        "den Nenner mit der Größe des Vokabulars geglättet, obwohl ein Wort nur vorhanden ist oder fehlt",
    ),
    "absent_dropped": (
        "leaving out the factors of the absent words",
        "die Faktoren der fehlenden Wörter weggelassen",
    ),
    "repeats_ignored": ("counting a repeated word only once", "ein wiederholtes Wort nur einmal gezählt"),
    "repeats_counted": (
        "counting every occurrence of a word, as the multinomial model does",
        "jedes Vorkommen eines Wortes gezählt wie im multinomialen Modell",
    ),
    "gave_sd": (
        "giving the standard deviation for the variance",
        "die Standardabweichung statt der Varianz angegeben",
    ),
    "gave_variance": (
        "giving the variance for the standard deviation",
        "die Varianz statt der Standardabweichung angegeben",
    ),
    "sd_as_variance": (
        "using the standard deviation where the variance belongs",
        "die Standardabweichung statt der Varianz eingesetzt",
    ),
    "variance_as_sd": (
        "using the variance where the standard deviation belongs",
        "die Varianz statt der Standardabweichung eingesetzt",
    ),
    "sums_ignored": (
        "also counting the probabilities that the others fix",
        "auch die Wahrscheinlichkeiten gezählt, die durch die übrigen festliegen",
    ),
    "picture_density": ("density", "Dichte"),
    "picture": ("Density of each class", "Dichte jeder Klasse"),
}
