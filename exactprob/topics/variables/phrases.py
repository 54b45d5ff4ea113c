PHRASES = {
    # The statement.
    "sentence": ("{clause}.", "{clause}."),
    "is": ("{name} is {meaning}", "{name} ist {meaning}"),
    "number_of": ("the number of the {each} with {event}", "die Anzahl der {each} mit {event}"),
    "first_to_last": ("{first}, …, {last}", "{first}, …, {last}"),
    "copies": (
        "{members} are independent and identically distributed",
        "{members} sind unabhängig und identisch verteilt",
    ),
    "second_stage": ("Given {parents}, {law}", "Bei gegebenem {parents} gilt: {law}"),
    "jointly_normal_with": (
        "{variables} are jointly normal, with {fact}",
        "{variables} sind gemeinsam normalverteilt mit {fact}",
    ),
    "are_independent": ("{groups} are independent", "{groups} sind unabhängig"),
    "has_table": (
        "{variables} {variables:has this|have this joint} distribution:",
        "{variables} {variables:hat diese|haben diese gemeinsame} Verteilung:",
    ),
    "has_pmf": (
        "{variables} {variables:takes|take} whole values, with these probabilities:",
        "{variables} {variables:nimmt|nehmen} ganzzahlige Werte an, mit diesen Wahrscheinlichkeiten:",
    ),
    "has_density": (
        "{variables} {variables:has the|have the joint} density",
        "{variables} {variables:hat die|haben die gemeinsame} Dichte",
    ),
    "has_cdf": (
        "{variables} has the cumulative distribution function",
        "{variables} hat die Verteilungsfunktion",
    ),
    # Questions.
    "find_density": ("Find the density {term}{given}.", "Bestimmen Sie die Dichte {term}{given}."),
    "normal_approx": (
        "Use a normal approximation to find {chance}.",
        "Bestimmen Sie {chance} mit der Normalapproximation.",
    ),
    "uncorrected": (
        "Use a normal approximation without continuity correction to find {chance}.",
        "Bestimmen Sie {chance} mit der Normalapproximation ohne Stetigkeitskorrektur.",
    ),
    "poisson_approx": (
        "Use a Poisson approximation to find {chance}.",
        "Bestimmen Sie {chance} mit der Poisson-Approximation.",
    ),
    # Laws, as reasons.
    "law_bernoulli": ("Bernoulli", "Bernoulli-Verteilung"),
    "law_binomial": ("binomial", "Binomialverteilung"),
    "law_poisson": ("Poisson", "Poisson-Verteilung"),
    "law_whole_uniform": ("uniform", "Gleichverteilung"),
    "law_geometric": ("geometric", "geometrische Verteilung"),
    "law_negative_binomial": ("negative binomial", "negative Binomialverteilung"),
    "law_hypergeometric": ("hypergeometric", "hypergeometrische Verteilung"),
    "law_uniform": ("uniform", "Gleichverteilung"),
    "law_beta": ("beta", "Betaverteilung"),
    "law_normal": ("normal", "Normalverteilung"),
    "law_exponential": ("exponential", "Exponentialverteilung"),
    "law_gamma": ("gamma", "Gammaverteilung"),
    "formula": ("{law}: {formula}", "{law}: {formula}"),
    "equals": ("{left} = {right}", "{left} = {right}"),
    "given": ("given", "gegeben"),
    # Probabilities.
    "single_point": ("a single point has no area", "ein einzelner Punkt hat keine Fläche"),
    "outside_support": ("no possible value", "kein möglicher Wert"),
    "whole_support": ("every possible value", "jeder mögliche Wert"),
    "equally_likely": ("equally likely outcomes", "gleich wahrscheinliche Ergebnisse"),
    "these_outcomes": ("the outcomes {outcomes}", "die Ergebnisse {outcomes}"),
    "outcomes": ("add the outcomes of the event", "Summe über die Ergebnisse des Ereignisses"),
    "other_outcomes": ("complement, outcome by outcome", "Gegenereignis, Ergebnis für Ergebnis"),
    "lengths": ("uniform: a ratio of lengths", "Gleichverteilung: Verhältnis der Längen"),
    "area": ("uniform: by area", "Gleichverteilung: über die Fläche"),
    "area_outside": ("uniform: by the area outside", "Gleichverteilung: über die Restfläche"),
    "arrivals": (
        "the wait lasts while fewer than {count} Poisson events have occurred",
        "das Warten dauert, solange weniger als {count} Poisson-Ereignisse eingetreten sind",
    ),
    "incomplete_gamma": ("γ is the incomplete gamma function", "γ ist die unvollständige Gammafunktion"),
    "incomplete_beta": (
        "I is the regularised incomplete beta function",
        "I ist die regularisierte unvollständige Betafunktion",
    ),
    "standardise": ("standardise, {z} ∼ N(0, 1)", "standardisieren, {z} ∼ N(0; 1)"),
    "corrected": (
        "continuity correction, {z} ∼ N(0, 1)",
        "Stetigkeitskorrektur, {z} ∼ N(0; 1)",
    ),
    "unstandardise": ("undo the standardising", "Standardisierung umkehren"),
    "normal_symmetry": ("symmetry about the mean", "Symmetrie zum Erwartungswert"),
    "all_above": (
        "the least exceeds a bound if all do",
        "das Minimum liegt über einer Schranke, wenn alle es tun",
    ),
    "all_below": (
        "the greatest is within a bound if all are",
        "das Maximum bleibt unter einer Schranke, wenn alle es tun",
    ),
    "none_occurs": ("complement, and independence", "Gegenereignis und Unabhängigkeit"),
    "race": ("each is first in proportion to its rate", "jede ist im Verhältnis ihrer Rate die erste"),
    "races": (
        "each in turn is first of those left, by memorylessness",
        "jede ist die erste der übrigen, wegen der Gedächtnislosigkeit",
    ),
    "orders": ("by symmetry, all orders are equally likely", "alle Reihenfolgen sind gleich wahrscheinlich"),
    "by_distance": ("the midpoint and half the distance", "die Mitte und der halbe Abstand"),
    "binomial_theorem": ("binomial theorem", "binomischer Lehrsatz"),
    "no_memory": ("memorylessness", "Gedächtnislosigkeit"),
    "known_series": ("a standard series", "eine bekannte Reihe"),
    "normal_integral": ("complete the square", "quadratische Ergänzung"),
    "last_to_end": (
        "by memorylessness, each further wait has a known rate",
        "wegen der Gedächtnislosigkeit hat jede weitere Wartezeit eine bekannte Rate",
    ),
    "exponential_series": ("exponential series", "Exponentialreihe"),
    "beta_integral": ("beta integral", "Beta-Integral"),
    "gamma_integral": ("gamma integral", "Gamma-Integral"),
    "geometric_series": ("geometric series", "geometrische Reihe"),
    "total_is_one": ("the total is 1", "die Gesamtwahrscheinlichkeit ist 1"),
    "solved_for": ("solve for {symbol}", "nach {symbol} auflösen"),
    "solve": ("solve {left} = {right}", "{left} = {right} auflösen"),
    "chebyshev": (
        "Chebyshev’s inequality gives a bound: {chance} {sign} {bound}.",
        "Die Tschebyscheff-Ungleichung liefert eine Schranke: {chance} {sign} {bound}.",
    ),
    # Moments.
    "constant": ("a constant", "eine Konstante"),
    "linearity": ("linearity", "Linearität"),
    "bilinearity": ("bilinearity; independent pairs give 0", "Bilinearität; unabhängige Paare ergeben 0"),
    "values_times_chances": ("value × probability", "Wert × Wahrscheinlichkeit"),
    "cells_times_chances": ("the cells whose term is not 0", "die Zellen, deren Summand nicht 0 ist"),
    "symmetric": ("the density is symmetric about 0", "die Dichte ist symmetrisch zu 0"),
    "within_condition": ("only where the condition holds", "nur dort, wo die Bedingung gilt"),
    "total_expectation": (
        "total expectation, with {left} = {right}",
        "totaler Erwartungswert, mit {left} = {right}",
    ),
    "given_moments": (
        "Here {expectation} = {its_mean} and {variance} = {its_variance}.",
        "Hier ist {expectation} = {its_mean} und {variance} = {its_variance}.",
    ),
    "total_variance": ("law of total variance", "Satz von der totalen Varianz"),
    "variance_scales": (
        "factors are squared, shifts drop out",
        "Faktoren werden quadriert, Verschiebungen entfallen",
    ),
    "variances_add": ("independent variances add", "unabhängige Varianzen addieren sich"),
    "variance_of_sum": ("variance of a sum", "Varianz einer Summe"),
    "mean_of_copies": ("variance of a sample mean", "Varianz eines Mittelwerts"),
    "from_correlation": ("correlation × both sds", "Korrelation × beide Standardabweichungen"),
    "jointly_normal": ("jointly normal", "gemeinsam normalverteilt"),
    # The laws of terms.
    "under": (", given {given}", ", gegeben {given}"),
    "where": (", since {line}", ", denn {line}"),
    "given_law": ("Given {given}, {law}.", "Unter der Bedingung {given} gilt: {law}."),
    "normal_linear": (
        "A linear function of a normal variable is normal, so {law}{given}.",
        "Eine lineare Funktion einer normalverteilten Größe ist normalverteilt: {law}{given}.",
    ),
    "normal_sum": (
        "A linear combination of these normal variables is normal, so {law}{given}.",
        "Eine Linearkombination dieser normalverteilten Größen ist normalverteilt: {law}{given}.",
    ),
    "poisson_sum": (
        "Independent Poisson counts add up to a Poisson count: {law}{given}{how}.",
        "Die Summe unabhängiger Poisson-Größen ist Poisson-verteilt: {law}{given}{how}.",
    ),
    "poisson_split": (
        "Given {given}, each of these events counts for the first term with the chance {share}, so {law}.",
        "Unter der Bedingung {given} zählt jedes dieser Ereignisse mit Wahrscheinlichkeit {share} zum ersten "
        "Summanden: {law}.",
    ),
    "binomial_split": (
        "Given {given}, the successes are equally likely to fall on any of the trials, so {law}.",
        "Unter der Bedingung {given} ist jede Lage der Erfolge unter den Versuchen gleich wahrscheinlich: {law}.",
    ),
    "trials_sum": (
        "All trials are independent and have the same chance, so {law}{given}.",
        "Alle Versuche sind unabhängig und haben dieselbe Erfolgswahrscheinlichkeit: {law}{given}.",
    ),
    "gamma_sum": (
        "The waits are independent and have the same rate, so {law}{given}.",
        "Die Wartezeiten sind unabhängig und haben dieselbe Rate: {law}{given}.",
    ),
    "least_exponential": (
        "For the least of independent exponential waits the rates add: {law}{given}{how}.",
        "Beim Minimum unabhängiger exponentialverteilter Größen addieren sich die Raten: {law}{given}{how}.",
    ),
    "least_geometric": (
        "The least wait ends in the first round in which any trial succeeds: {law}{given}{how}.",
        "Die kürzeste Wartezeit endet in der ersten Runde mit irgendeinem Erfolg: {law}{given}{how}.",
    ),
    "thinning": (
        "A Poisson count that is thinned at random stays Poisson: {law}{given}{how}.",
        "Eine zufällig ausgedünnte Poisson-Größe bleibt Poisson-verteilt: {law}{given}{how}.",
    ),
    "counting": (
        "The copies are independent, so {law}.",
        "Die Größen sind unabhängig, also gilt {law}.",
    ),
    "roughly_normal": (
        "By the central limit theorem, {term} is approximately {law}.",
        "Nach dem zentralen Grenzwertsatz ist {term} näherungsweise {law}-verteilt.",
    ),
    "roughly_poisson": (
        "So {term} is approximately {law}.",
        "Also ist {term} näherungsweise {law}-verteilt.",
    ),
    "exact_value": ("Without the approximation it is {value}.", "Ohne Näherung ergibt sich {value}."),
    "listing": (
        "Adding the probabilities of the outcomes for each value of {term} gives:",
        "Addiert man für jeden Wert von {term} die Wahrscheinlichkeiten der Ergebnisse, erhält man:",
    ),
    "other_values": (
        "The other values of {term} are found in the same way{given}:",
        "Die übrigen Werte von {term} ergeben sich ebenso{given}:",
    ),
    # Functions.
    "on_range": ("For {range}:", "Für {range}:"),
    "assuming": ("Suppose that {conditions}.", "Es sei {conditions}."),
    "marginal": ("over the other variable", "über die andere Variable"),
    "convolution": ("convolution", "Faltung"),
    "linear_change": ("a linear change of variable", "lineare Transformation"),
    "joint_over_marginal": (
        "joint over marginal, for {range}",
        "gemeinsame durch Randverteilung, für {range}",
    ),
    "differentiate": ("The density is the derivative of {cdf}:", "Die Dichte ist die Ableitung von {cdf}:"),
    # Independence.
    "apart": (
        "They are functions of different independent variables, so {parts} are {verdict}{given}.",
        "Sie hängen von verschiedenen unabhängigen Größen ab, also sind {parts}{given} {verdict}.",
    ),
    "correlated": (
        "The covariance is not 0, so {parts} are {verdict}{given}.",
        "Die Kovarianz ist nicht 0, also sind {parts}{given} {verdict}.",
    ),
    "functions_correlated": (
        "Functions of independent variables would have covariance 0 too, so {parts} are {verdict}{given}.",
        "Auch Funktionen unabhängiger Größen hätten die Kovarianz 0, also sind {parts}{given} {verdict}.",
    ),
    "uncorrelated_normals": (
        "They are jointly normal with covariance 0, so {parts} are {verdict}{given}.",
        "Sie sind gemeinsam normalverteilt mit Kovarianz 0, also sind {parts}{given} {verdict}.",
    ),
    "differs": (
        "The two differ, so {parts} are {verdict}{given}.",
        "Die beiden Werte sind verschieden, also sind {parts}{given} {verdict}.",
    ),
    "factors": (
        "The joint law is their product everywhere, so {parts} are {verdict}{given}.",
        "Die gemeinsame Verteilung ist überall deren Produkt, also sind {parts}{given} {verdict}.",
    ),
    # Why there is no answer.
    "only_moments": (
        "the moments that are given for {variable} do not determine it",
        "die Momente, die für {variable} gegeben sind, legen sie nicht fest",
    ),
    "integral_diverges": ("the integral diverges", "das Integral divergiert"),
    "diverges": ("{line} diverges", "{line} divergiert"),
    "series_diverges": ("the series diverges", "die Reihe divergiert"),
    # Mistakes and conventions.
    "no_correction": ("leaving out the continuity correction", "die Stetigkeitskorrektur weggelassen"),
    "with_correction": ("a continuity correction", "einer Stetigkeitskorrektur"),
    "wrong_tail": ("taking the other tail", "die andere Seite der Verteilung genommen"),
    "variance_for_sd": (
        "using the variance as the standard deviation",
        "die Varianz als Standardabweichung verwendet",
    ),
    "sd_for_variance": (
        "using the standard deviation as the variance",
        "die Standardabweichung als Varianz verwendet",
    ),
    "rate_for_mean": ("confusing the rate with its reciprocal", "die Rate mit ihrem Kehrwert verwechselt"),
    "trials_for_failures": (
        "confusing the number of trials with the number of failures",
        "die Zahl der Versuche mit der Zahl der Misserfolge verwechselt",
    ),
    "variances_subtracted": (
        "subtracting a variance, where variances add",
        "eine Varianz subtrahiert statt addiert",
    ),
    "sds_added": (
        "adding standard deviations, where variances add",
        "Standardabweichungen statt Varianzen addiert",
    ),
    "covariance_left_out": ("leaving out the covariance", "die Kovarianz weggelassen"),
    "factor_not_squared": (
        "not squaring a factor in a variance",
        "einen Faktor in der Varianz nicht quadriert",
    ),
    "constant_added": ("adding the constant to the variance", "die Konstante zur Varianz addiert"),
    "picture_shaded": ("The distribution, with the event shaded", "Die Verteilung mit markiertem Ereignis"),
    "picture_graph": ("The graph of the function", "Der Graph der Funktion"),
    "picture_plane": (
        "The region of the joint density, with the event shaded",
        "Der Bereich der gemeinsamen Dichte mit markiertem Ereignis",
    ),
}
