PHRASES = {
    # The statement.
    "law": (
        "{law}. The {count:parameter|parameters} {unknowns} {count:is|are} unknown.",
        "{law}. {count:Der|Die} Parameter {unknowns} {count:ist|sind} unbekannt.",
    ),
    "observation": ("The value {values} is observed.", "Beobachtet wird der Wert {values}."),
    "sample": (
        "The {size} independent observations are {values}.",
        "Die {size} unabhängigen Beobachtungen sind {values}.",
    ),
    "sample_below": (
        "The table counts {size} independent observations.",
        "Die Tabelle zählt {size} unabhängige Beobachtungen.",
    ),
    "sample_not_shown": (
        "There are {size} independent observations.",
        "Es gibt {size} unabhängige Beobachtungen.",
    ),
    "value": ("value", "Wert"),
    "prior": ("Under the prior, {law}.", "A priori gilt: {law}."),
    # The questions.
    "ask_likelihood": (
        "Find the likelihood function {query}.",
        "Wie lautet die Likelihood-Funktion {query}?",
    ),
    "ask_likelihood_at": ("Find the likelihood {query}.", "Wie groß ist die Likelihood {query}?"),
    "ask_log_likelihood": (
        "Find the log-likelihood function {query}.",
        "Wie lautet die Log-Likelihood-Funktion {query}?",
    ),
    "ask_log_likelihood_at": ("Find the log-likelihood {query}.", "Wie groß ist die Log-Likelihood {query}?"),
    "ask_mle": (
        "Find the maximum likelihood estimate of {term}.",
        "Wie lautet der Maximum-Likelihood-Schätzwert für {term}?",
    ),
    "ask_map": (
        "Find the maximum a posteriori (MAP) estimate of {term}.",
        "Wie lautet der Maximum-a-posteriori-Schätzwert (MAP) für {term}?",
    ),
    "ask_posterior": (
        "Find the posterior distribution of {term}.",
        "Wie lautet die A-posteriori-Verteilung von {term}?",
    ),
    "ask_expectation": (
        "Find the posterior mean of {term}.",
        "Wie groß ist der A-posteriori-Erwartungswert von {term}?",
    ),
    "ask_variance": (
        "Find the posterior variance of {term}.",
        "Wie groß ist die A-posteriori-Varianz von {term}?",
    ),
    # The likelihood and its maximum.
    "at_observation": ("at the observed {value}", "beim beobachteten {value}"),
    "with": ("with {values}", "mit {values}"),
    "constant": (
        "The factor {size} does not depend on {unknowns}.",
        "Der Faktor {size} hängt nicht von {unknowns} ab.",
    ),
    "logarithm": ("natural logarithm", "natürlicher Logarithmus"),
    "support": (
        "This holds for {spans}. Otherwise an observation is impossible, and the likelihood is 0.",
        "Das gilt für {spans}. Sonst ist eine Beobachtung unmöglich, und die Likelihood ist 0.",
    ),
    "outside": ("an observation is then impossible", "eine Beobachtung ist dann unmöglich"),
    "curve_mle": ("the likelihood", "die Likelihood"),
    "curve_map": ("the posterior density", "die A-posteriori-Dichte"),
    "turns": (
        "The derivative is 0 where {equation}. It is positive before that point "
        "and negative after it, so {curve} has its maximum there.",
        "Die Ableitung ist 0 für {equation}. Davor ist sie positiv und danach negativ, "
        "also hat {curve} dort ihr Maximum.",
    ),
    "rises": (
        "The derivative is positive, so {curve} increases. Its maximum is at the upper end of the range {span}.",
        "Die Ableitung ist positiv, also steigt {curve}. Ihr Maximum liegt am oberen Rand des Bereichs {span}.",
    ),
    "falls": (
        "The derivative is negative, so {curve} decreases. Its maximum is at the lower end of the range {span}.",
        "Die Ableitung ist negativ, also fällt {curve}. Ihr Maximum liegt am unteren Rand des Bereichs {span}.",
    ),
    "no_maximum": (
        "{curve} keeps growing as {limit}, and has no maximum",
        "{curve} wächst für {limit} immer weiter und hat kein Maximum",
    ),
    "flat": (
        "the likelihood is the same throughout {span}, so each such value is a maximum",
        "die Likelihood ist im ganzen Bereich {span} gleich, also ist jeder solche Wert ein Maximum",
    ),
    "invariance": ("invariance of the estimate", "Invarianz des Schätzers"),
    # The posterior.
    "without_constants": ("without constant factors", "ohne konstante Faktoren"),
    "square_completed": ("completing the square", "quadratische Ergänzung"),
    "is_beta": (
        "This is the form of a beta density with the parameters {first} and {second}.",
        "Das ist die Form einer Betadichte mit den Parametern {first} und {second}.",
    ),
    "is_gamma": (
        "This is the form of a gamma density with shape {first} and rate {second}.",
        "Das ist die Form einer Gammadichte mit Formparameter {first} und Rate {second}.",
    ),
    "is_normal": (
        "This is the form of a normal density. Its mean {mean} and variance {variance} follow from the prior’s "
        "{before} and {spread}, and from the variance {noise} of an observation.",
        "Das ist die Form einer Normaldichte. Ihr Erwartungswert {mean} und ihre Varianz {variance} folgen aus "
        "den A-priori-Werten {before} und {spread} und aus der Varianz {noise} einer Beobachtung.",
    ),
    "symmetric": (
        "a normal density is highest at its mean",
        "eine Normaldichte ist am Erwartungswert am größten",
    ),
    "expectation_of": ("mean of {law}", "Erwartungswert von {law}"),
    "variance_of": ("variance of {law}", "Varianz von {law}"),
    "add_one": (
        "This is {smoothed}, the relative frequency {frequency} with one success and one failure added. "
        "So add-one smoothing is the posterior mean under a uniform prior.",
        "Das ist {smoothed}, die relative Häufigkeit {frequency} mit einem Erfolg und einem Misserfolg mehr. "
        "Die Add-1-Glättung ist also der A-posteriori-Erwartungswert bei gleichverteiltem Prior.",
    ),
    # Conventions.
    "constant_dropped": ("the constant factor left out", "ohne den konstanten Faktor"),
    "as_binomial": ("the number of successes as the observation", "die Zahl der Erfolge als Beobachtung"),
    # Mistakes, by their ids.
    "logarithm-for-likelihood": (
        "giving the logarithm of the likelihood",
        "den Logarithmus der Likelihood angegeben",
    ),
    "logarithm-omitted": ("not taking the logarithm", "den Logarithmus nicht gebildet"),
    "prior-used": (
        "using the prior, which the likelihood ignores",
        "den Prior verwendet, von dem die Likelihood nicht abhängt",
    ),
    "prior-omitted": ("leaving out the prior", "den Prior weggelassen"),
    "sample-ignored": ("using the prior alone", "nur den Prior verwendet"),
    "mean-for-mode": (
        "giving the posterior’s mean instead of its mode",
        "den Erwartungswert statt des Modus angegeben",
    ),
    "mode-for-mean": (
        "giving the posterior’s mode instead of its mean",
        "den Modus statt des Erwartungswerts angegeben",
    ),
    "sd-for-variance": ("giving the standard deviation", "die Standardabweichung angegeben"),
    "variance-for-sd": ("giving the variance", "die Varianz angegeben"),
    "divided-by-n-minus-1": ("dividing by n − 1 instead of n", "durch n − 1 statt durch n geteilt"),
    "moments-for-likelihood": (
        "matching the mean, as in the method of moments",
        "die Momentenmethode verwendet",
    ),
    "reciprocal": ("giving the reciprocal", "den Kehrwert angegeben"),
    "sum-for-mean": ("giving the sum of the observations", "die Summe der Beobachtungen angegeben"),
    "complement": ("exchanging successes and failures", "Erfolge und Misserfolge vertauscht"),
    "precision-for-variance": (
        "giving the precision instead of the variance",
        "die Präzision statt der Varianz angegeben",
    ),
    "counts-swapped": (
        "adding each count to the other parameter",
        "jede Anzahl zum jeweils anderen Parameter addiert",
    ),
    "exponents-for-parameters": (
        "taking the exponents for the parameters",
        "die Exponenten als Parameter genommen",
    ),
    "trials-for-failures": (
        "adding all trials instead of the failures",
        "alle Versuche statt der Misserfolge addiert",
    ),
}
