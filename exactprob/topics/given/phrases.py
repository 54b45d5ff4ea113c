PHRASES = {
    "supposed_independent": ("{parts} are independent{given}", "{parts} unabhängig sind{given}"),
    # The statement
    "values": ("{variable} takes values in {values}.", "{variable} nimmt Werte in {values} an."),
    "facts": ("It is given that {facts}.", "Gegeben: {facts}."),
    "independent": ("{parts} are independent{given}.", "{parts} sind{given} unabhängig."),
    "mutually_independent": (
        "{parts} are mutually independent{given}.",
        "{parts} sind{given} gemeinsam unabhängig.",
    ),
    # Reasons
    "stated": ("given", "gegeben"),
    "certain": ("a certain event", "sicheres Ereignis"),
    "impossible": ("an impossible event", "unmögliches Ereignis"),
    "stated_certain": ("the facts rule out all else", "die Angaben schließen alles andere aus"),
    "stated_impossible": ("the facts rule this out", "die Angaben schließen das aus"),
    "same": ("the same event", "dasselbe Ereignis"),
    "implied": ("one event implies the other", "ein Ereignis folgt aus dem anderen"),
    "narrowed": ("use the condition", "Bedingung einsetzen"),
    "named": ("write the event out", "Ereignis ausschreiben"),
    "de_morgan": ("De Morgan", "De Morgan"),
    "complement_de_morgan": ("complement, De Morgan", "Gegenereignis, De Morgan"),
    "difference": ("the whole minus the other part", "das Ganze minus der andere Teil"),
    "addition_solved": ("addition rule, rearranged", "Additionssatz, umgestellt"),
    "sieve_solved": ("inclusion and exclusion, rearranged", "Siebformel, umgestellt"),
    "definition_solved": ("definition, rearranged", "Definition, umgestellt"),
    "independence_solved": ("independence, rearranged", "Unabhängigkeit, umgestellt"),
    "total_solved": ("total probability, rearranged", "totale Wahrscheinlichkeit, umgestellt"),
    "values_added": ("add the values", "Summe über die Werte"),
    "cases_added": ("add the cases", "Summe über die Fälle"),
    "linearity": ("linearity", "Linearität"),
    "from_table": ("from the table", "aus der Tabelle"),
    "computed": ("computed", "berechnet"),
    # Unknowns
    "let": ("Let {definition}.", "Sei {definition}."),
    "must_equal": ("This must equal {value}", "Das muss gleich {value} sein"),
    "adds_to_one": ("The probabilities add up to 1", "Die Wahrscheinlichkeiten ergeben zusammen 1"),
    "linear": ("{demand}, so", "{demand}, also ist"),
    "multiplied_out": ("{demand}, so {equation} and", "{demand}, also ist {equation} und"),
    "provided": ("{start}, provided that {condition},", "{start}, sofern {condition},"),
    "all_roots": (
        "{demand}, so {equation}, which gives {fitting:or}.",
        "{demand}, also ist {equation} und damit {fitting:or}.",
    ),
    "some_roots": (
        "{demand}, so {equation}. Of the solutions {every}, only {fitting} {fitting:fits|fit} the facts.",
        "{demand}, also ist {equation}. Von den Lösungen {every} {fitting:passt|passen} nur {fitting} zu den Angaben.",
    ),
    "fitting_roots": (
        "{demand}, so {equation}. Of the solutions, only {fitting} {fitting:fits|fit} the facts.",
        "{demand}, also ist {equation}. Von den Lösungen {fitting:passt|passen} nur {fitting} zu den Angaben.",
    ),
    "higher_roots": (
        "{demand}. The only {fitting:solution that fits|solutions that fit} the facts {fitting:is|are} {fitting}.",
        "{demand}. Zu den Angaben {fitting:passt nur die Lösung|passen nur die Lösungen} {fitting}.",
    ),
    "only_value": ("The facts hold only for {value}.", "Die Angaben gelten nur für {value}."),
    "for_root": ("if {root}", "falls {root}"),
    "either_way": ("in each case", "in jedem Fall"),
    "several_tables": (
        "Solved for the joint table, the facts have {count} separate solutions.",
        "Nach der gemeinsamen Verteilung aufgelöst, haben die Angaben {count} getrennte Lösungen.",
    ),
    # The joint table
    "table_solved": (
        "Each fact is an equation for the entries of the joint table, which add up to 1. The only solution is:",
        "Jede Angabe ist eine Gleichung für die gemeinsame Verteilung, deren Summe 1 ist. Die einzige Lösung ist:",
    ),
    "table_in_terms": (
        "With {parameters}, the facts fill in the joint table:",
        "Mit {parameters} ergibt sich aus den Angaben die gemeinsame Verteilung:",
    ),
    "table_not_shown": (
        "The facts are equations for the {entries} entries of the joint table. Solving them exactly gives",
        "Die Angaben sind Gleichungen für die {entries} Einträge der gemeinsamen Verteilung. Exakt gelöst ist",
    ),
    "distribution_computed": (
        "The distribution is computed from the joint table that the facts determine.",
        "Die Verteilung ist aus der gemeinsamen Verteilung berechnet, die aus den Angaben folgt.",
    ),
    "same_for_all": (
        "The facts leave the distribution open, but {term} is the same for all that fit them.",
        "Die Angaben lassen die Verteilung offen, doch {term} ist für alle passenden gleich.",
    ),
    # Open answers
    "no_negative_entry": (
        "No entry can be negative, so {limits}.",
        "Kein Eintrag ist negativ, also gilt {limits}.",
    ),
    "two_tables": (
        "Of all joint tables that fit the facts, these two make {term} lowest and highest:",
        "Von allen Verteilungen, die zu den Angaben passen, machen diese beiden {term} minimal und maximal:",
    ),
    "lowest": ("lowest", "minimal"),
    "highest": ("highest", "maximal"),
    "bounds_computed": (
        "The bounds are computed over all joint tables that fit the facts.",
        "Die Schranken sind über alle Verteilungen berechnet, die zu den Angaben passen.",
    ),
    "tables_differ": (
        "Joint tables that fit the facts give different values.",
        "Verteilungen, die zu den Angaben passen, ergeben verschiedene Werte.",
    ),
    "not_determined": ("the facts do not determine {term}", "die Angaben legen {term} nicht fest"),
    "open": ("The facts do not determine {term}.", "Die Angaben legen {term} nicht fest."),
    "bounded": (
        "The facts do not determine {term}. They only give {bounds}.",
        "Die Angaben legen {term} nicht fest. Es folgt nur {bounds}.",
    ),
    "one_of": (
        "The facts do not determine {term}. It is {values:or}.",
        "Die Angaben legen {term} nicht fest. Der Wert ist {values:or}.",
    ),
    "from_to": ("{low} to {high}", "{low} bis {high}"),
    "distribution_of": ("the distribution of {term}{given}", "die Verteilung von {term}{given}"),
    # Independence
    "independent_as_stated": (
        "By the facts, {parts} are {verdict}{given}.",
        "Laut Angabe sind {parts}{given} {verdict}.",
    ),
    "independence_needs": ("Independence needs {equation}.", "Unabhängigkeit verlangt {equation}."),
    "same_chance": (
        "Since {first} equals {second}, {parts} are {verdict}{given}.",
        "Weil {first} und {second} gleich sind, sind {parts}{given} {verdict}.",
    ),
    "other_chance": (
        "Since {first} differs from {second}, {parts} are {verdict}{given}.",
        "Weil {first} von {second} abweicht, sind {parts}{given} {verdict}.",
    ),
    "independence_conflicts": (
        "No joint table that fits the facts has the product form, so {parts} are {verdict}{given}.",
        "Keine Verteilung, die zu den Angaben passt, hat Produktform, also sind {parts}{given} {verdict}.",
    ),
    "independence_follows": (
        "Every joint table that fits the facts has the product form, so {parts} are {verdict}{given}.",
        "Jede Verteilung, die zu den Angaben passt, hat Produktform, also sind {parts}{given} {verdict}.",
    ),
    "independence_open": (
        "The facts do not determine whether {parts} are {verdict}{given}: they are in some joint tables "
        "that fit, and not in others.",
        "Die Angaben legen nicht fest, ob {parts}{given} {verdict} sind: In manchen passenden Verteilungen "
        "sind sie es, in anderen nicht.",
    ),
    "independence_not_determined": (
        "the facts do not determine whether {parts} are {verdict}{given}",
        "die Angaben legen nicht fest, ob {parts}{given} {verdict} sind",
    ),
    "depends_on_symbols": (
        "Independence needs {equation}, which does not hold in general.",
        "Unabhängigkeit verlangt {equation}, was nicht allgemein gilt.",
    ),
    "symbols_decide": ("it depends on the values of the symbols", "das hängt von den Werten der Symbole ab"),
    # Bayes table and natural frequencies
    "hypothesis": ("hypothesis", "Hypothese"),
    "prior": ("prior", "a priori"),
    "likelihood": ("likelihood of {evidence}", "Likelihood von {evidence}"),
    "posterior": ("posterior", "a posteriori"),
    "product_over_sum": ("its product over the sum", "Produkt durch Summe"),
    "sum_of_products": ("sum of the products", "Summe der Produkte"),
    "imagine": ("Think of {crowd} cases.", "Man denke sich {crowd} Fälle."),
    "cases": ("cases", "Fälle"),
    "of_these": ("of these, {event}", "davon {event}"),
    "counted": (
        "Among the {among} cases there {count:is|are} {count} with {event}.",
        "In {count} der {among} Fälle gilt {event}.",
    ),
    "counted_within": (
        "Among the {among} cases with {condition} there {count:is|are} {count} with {event}.",
        "In {count} der {among} Fälle mit {condition} gilt {event}.",
    ),
}
