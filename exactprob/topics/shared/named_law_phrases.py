"""Each is a main clause that says which law a variable has."""

PHRASES = {
    "exponential_by_rate": (
        "{term} is exponential with rate {value}",
        "{term} ist exponentialverteilt mit Rate {value}",
    ),
    "exponential_by_mean": (
        "{term} is exponential with mean {value}",
        "{term} ist exponentialverteilt mit Erwartungswert {value}",
    ),
    "gamma_by_rate": (
        "{term} has the gamma distribution with shape {shape} and rate {value}",
        "{term} ist gammaverteilt mit Formparameter {shape} und Rate {value}",
    ),
    "gamma_by_mean": (
        "{term} has the gamma distribution with shape {shape} and scale {value}",
        "{term} ist gammaverteilt mit Formparameter {shape} und Skalenparameter {value}",
    ),
    "whole_uniform": ("{term} is uniform on {values}", "{term} ist gleichverteilt auf {values}"),
    "geometric": (
        "{law} counts the trials up to and including the first success",
        "{law} zählt die Versuche bis einschließlich zum ersten Erfolg",
    ),
    "geometric_failures": (
        "{law} counts the failures before the first success",
        "{law} zählt die Misserfolge vor dem ersten Erfolg",
    ),
    "negative_binomial": (
        "{law} counts the trials up to and including success number {r}",
        "{law} zählt die Versuche bis einschließlich zum Erfolg Nummer {r}",
    ),
    "negative_binomial_failures": (
        "{law} counts the failures before success number {r}",
        "{law} zählt die Misserfolge vor dem Erfolg Nummer {r}",
    ),
    "hypergeometric": (
        "{law} counts the successes in {draws} draws without replacement from {population} items, "
        "of which {successes} are successes",
        "{law} zählt die Treffer bei {draws} Zügen ohne Zurücklegen aus {population} Objekten, "
        "von denen {successes} Treffer sind",
    ),
    # What another book means by a law's name.
    "given_by_sd": (
        "the standard deviation as the second parameter",
        "der Standardabweichung als zweitem Parameter",
    ),
    "given_by_mean": ("the mean as the parameter", "dem Erwartungswert als Parameter"),
    "given_by_scale": ("the scale as the second parameter", "dem Skalenparameter an zweiter Stelle"),
    "counts_failures": ("a law that counts the failures", "einer Verteilung, die die Misserfolge zählt"),
}
