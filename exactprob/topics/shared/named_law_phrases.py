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
}
