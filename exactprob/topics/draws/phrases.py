PHRASES = {
    "cards": ("cards", "Karten"),
    "faces": ("faces", "Seiten"),
    "sides": ("sides", "Seiten"),
    "items": ("items", "Objekten"),
    "cards_once": ("One card is drawn from a deck of {total}.", "Aus {total} Karten wird eine gezogen."),
    "cards_put_back": (
        "From a deck of {total} cards, {times} are drawn with replacement.",
        "Aus {total} Karten werden {times} mit Zurücklegen gezogen.",
    ),
    "cards_kept": (
        "From a deck of {total} cards, {times} are drawn without replacement.",
        "Aus {total} Karten werden {times} ohne Zurücklegen gezogen.",
    ),
    "faces_once": ("A fair die{faces} is rolled.", "Ein fairer Würfel{faces} wird geworfen."),
    "faces_put_back": (
        "A fair die{faces} is rolled {often}.",
        "Ein fairer Würfel{faces} wird {often} geworfen.",
    ),
    "sides_once": ("A fair coin is tossed.", "Eine faire Münze wird geworfen."),
    "sides_put_back": ("A fair coin is tossed {often}.", "Eine faire Münze wird {often} geworfen."),
    "items_once": ("One {thing} is drawn at random.", "{feminine:Eine|Ein} {thing} wird zufällig gezogen."),
    "items_put_back": (
        "A random sample of {times} {things} is drawn with replacement.",
        "Es werden {times} {things} zufällig mit Zurücklegen gezogen.",
    ),
    "trials": ("There are {times} independent {things}.", "Es gibt {times} unabhängige {things}."),
    "items_kept": (
        "A random sample of {times} {things} is drawn without replacement.",
        "Es werden {times} {things} zufällig ohne Zurücklegen gezogen.",
    ),
    "equally_likely": ("all outcomes are equally likely", "alle Ergebnisse sind gleich wahrscheinlich"),
    "outcomes": ("{count} {n:outcome|outcomes}", "{count} {n:Ergebnis|Ergebnisse}"),
    "by_first": ("by whether {event} occurs", "Fallunterscheidung nach {event}"),
    "weights": ("the given probabilities", "die gegebenen Wahrscheinlichkeiten"),
    "counted": ("favourable over possible outcomes", "günstige durch mögliche Ergebnisse"),
    "share": ("{count} of {total} {things}", "{count} von {total} {things}"),
    "remaining": (
        "{favourable} of the remaining {left} {things}",
        "{favourable} von den übrigen {left} {things}",
    ),
    "then": (
        "{first}, then {favourable} of the remaining {left}",
        "{first}, dann {favourable} von den übrigen {left}",
    ),
    "symmetry": ("by symmetry, each draw is like the first", "aus Symmetrie ist jeder Zug wie der erste"),
    "left": ("counted among the {things} that are left", "gezählt unter den übrigen {things}"),
    "favourable": ("counted among the {things}", "gezählt unter den {things}"),
    "as_if_put_back": ("drawing as if each item were put back", "mit statt ohne Zurücklegen gezogen"),
    "as_if_kept": ("drawing as if the items were not put back", "ohne statt mit Zurücklegen gezogen"),
    "faces_kept": (
        "{times} different faces of a fair die with {total} faces are chosen at random.",
        "Von den {total} Seiten eines fairen Würfels werden {times} verschiedene zufällig gewählt.",
    ),
    "sides_kept": (
        "The two sides of a coin are put in a random order.",
        "Die beiden Seiten einer Münze werden zufällig angeordnet.",
    ),
    "uniform_values": (
        "A draw gives {ranges}, and all outcomes are equally likely.",
        "Ein Zug ergibt {ranges}, und alle Ergebnisse sind gleich wahrscheinlich.",
    ),
    "uniform_each": (
        "The items have {ranges}, and there {count:is|are} {count} of each kind.",
        "Die Objekte haben {ranges}, und jede Sorte gibt es {count}-mal.",
    ),
    "many_items": (
        "There are {count} kinds of item, with {ranges}; their frequencies are not shown.",
        "Es gibt {count} Sorten mit {ranges}; ihre Häufigkeiten sind nicht abgedruckt.",
    ),
    "in_turn": (
        "chain rule, counting the {things} that are left",
        "Kettenregel, gezählt unter den übrigen {things}",
    ),
    "matching": (
        "one draw is free, and the other must match it",
        "ein Zug ist frei, der andere muss dazu passen",
    ),
    "always": ("every possible outcome has this", "gilt für jedes mögliche Ergebnis"),
    "never": ("no possible outcome has this", "gilt für kein mögliches Ergebnis"),
    "same_event": ("the same event", "dasselbe Ereignis"),
    "implies": (
        "definition; the event implies the condition",
        "Definition; aus dem Ereignis folgt die Bedingung",
    ),
    "complement_and": ("complement; {reason}", "Gegenereignis; {reason}"),
    "all_among": (
        "all {times} from {part} of the {total} {things}",
        "alle {times} aus {part} von {total} {things}",
    ),
    "binomial": ("binomial", "Binomialverteilung"),
    "hypergeometric": ("hypergeometric", "hypergeometrisch"),
    "other_draws": (
        "The known draws add {hits} to {count}, and {times} {times:draw is|draws are} still open. {chance}",
        "Die bekannten Züge tragen {hits} zu {count} bei; offen {times:ist|sind} noch {times}. {chance}",
    ),
    "equally_placed": (
        "by symmetry: {count} of the {times} draws",
        "aus Symmetrie: {count} der {times} Züge",
    ),
    "one_order_each": (
        "each set of {times} values has one such order",
        "jede Menge von {times} Werten hat eine solche Reihenfolge",
    ),
    "orders_alike": (
        "all orders of {times} draws are equally likely",
        "alle Reihenfolgen von {times} Zügen sind gleich wahrscheinlich",
    ),
    "cases_alike": (
        "the cases exclude each other and are equally likely",
        "die Fälle schließen sich aus und sind gleich wahrscheinlich",
    ),
    "none_too_high": (
        "the sum is too small for any to be too high",
        "bei so kleiner Summe ist keine zu groß",
    ),
    "inclusion_exclusion": ("inclusion–exclusion", "Siebformel"),
    "sieve_counts": (
        "Count by the kinds that are never drawn: one of them, two of them, and so on, with alternating signs.",
        "Gezählt wird nach den Sorten, die nie gezogen werden: eine, zwei und so fort, mit wechselndem Vorzeichen.",
    ),
    "sieve_values": (
        "Count by the values that are never drawn: one of them, two of them, and so on, with alternating signs.",
        "Gezählt wird nach den Werten, die nie gezogen werden: einer, zwei und so fort, mit wechselndem Vorzeichen.",
    ),
    "choose": ("Choose {choices}.", "Wähle {choices}."),
    "and_then": ("{first}, then {rest}", "{first}, dann {rest}"),
    "some_of_values": ("{times} of the {other}{left} {values}", "{times} der {other}{left} {values}"),
    "all_of_values": ("all {left} {values}", "alle {left} {values}"),
    "rest_of_values": ("{left:the last one|the others}", "den Rest"),
    "values_with": (
        "{which} and {size} of {times:its|the} {of} {things}{times:| of each}",
        "{which} mit {times:|je }{size} von {of} {things}",
    ),
    "values_repeated": ("{which} to come up {often}{times:| each}", "{which} ({times:|je }{often} gezogen)"),
    "once": ("once", "einmal"),
    "twice": ("twice", "zweimal"),
    "often": ("{times} times", "{times}-mal"),
    "their_order": ("the order of the draws", "die Reihenfolge der Züge"),
    "all_different": ("each draw avoids the values before it", "jeder Zug meidet die bisherigen Werte"),
    "all_alike": ("one term for each {noun}", "ein Term je {noun}"),
    "all_values": ("inclusion–exclusion over the missing values", "Siebformel über die fehlenden Werte"),
    "some_values": (
        "choose {chosen} of {values} values; inclusion–exclusion so that none is missing",
        "wähle {chosen} von {values} Werten; Siebformel, damit keiner fehlt",
    ),
    "pigeonhole": (
        "there are more draws than the {values} values",
        "es gibt mehr Züge als die {values} Werte",
    ),
    "values_then_suits": (
        "The {times} {things} must have different {values}. The event allows {sets} of the {every} sets of "
        "{values}, and {ways} of the {suited} ways to choose the {suits}.",
        "Die {times} Züge müssen verschiedene {values} haben. Von den {every} Arten, die {values} zu wählen, "
        "erlaubt das Ereignis {sets}, und von den {suited} Arten, die {suits} zu wählen, {ways}.",
    ),
    "these_sets": ("The {count:set is|sets are} {sets}.", "Die {count:Menge ist|Mengen sind} {sets}."),
    "all_of": ("all", "alle"),
    "all_but": ("all but {count}", "alle bis auf {count}"),
    "some_of": ("{count}", "{count}"),
    "sets_times_ways": (
        "the product of the two counts, over all hands",
        "Produkt beider Anzahlen, durch alle Auswahlen",
    ),
    "max_within": ("every {thing} must be that low", "{feminine:jede|jeder} {thing} muss so niedrig sein"),
    "min_within": ("every {thing} must be that high", "{feminine:jede|jeder} {thing} muss so hoch sein"),
    "between": ("the difference of two bounds", "Differenz zweier Schranken"),
    "unbounded_dice": (
        "With no upper limit, {times} whole numbers from {lowest} up would have a sum of {sum} in {ways} "
        "ways. Inclusion–exclusion removes those in which some are above {highest}.",
        "Ohne Obergrenze hätten {times} ganze Zahlen ab {lowest} auf {ways} Arten eine Summe von {sum}. Die "
        "Siebformel zieht die ab, bei denen einige über {highest} liegen.",
    ),
    "exactly": ("exactly {value}", "genau {value}"),
    "at_most": ("at most {value}", "höchstens {value}"),
    "matches": (
        "There are {sets} sets of j draws, and all draws of such a set match with probability {chance}. The "
        "alternating sum of these products is the probability of no match.",
        "Es gibt {sets} Mengen von j Zügen, und alle Züge einer solchen Menge passen mit der "
        "Wahrscheinlichkeit {chance}. Die alternierende Summe dieser Produkte ist die Wahrscheinlichkeit, "
        "dass keiner passt.",
    ),
    "multinomial": (
        "We need that {parts}, in any order.",
        "Verlangt ist, dass {parts}, in beliebiger Reihenfolge.",
    ),
    "multinomial_term": ("multinomial", "multinomial"),
    "opposite": (
        "Only one case is outside the event. {how}",
        "Nur ein Fall liegt außerhalb des Ereignisses. {how}",
    ),
    "the_event": ("the event", "dem Ereignis"),
    "the_condition": ("the condition", "der Bedingung"),
    "other": ("other", "sonstige"),
    "ways": ("ways", "Möglichkeiten"),
    "with": ("in which {event} holds", "in denen {event} gilt"),
    "without": ("in which {event} fails", "in denen {event} nicht gilt"),
    "cases_listed": (
        "These are the cases {which}, each listed without regard to order.",
        "Dies sind die Fälle, {which}, jeweils ohne Beachtung der Reihenfolge notiert.",
    ),
    "cases_counted": (
        "These are the cases {which}, by the number of draws of each kind.",
        "Dies sind die Fälle, {which}, nach der Zahl der Züge jeder Sorte.",
    ),
    "table_inside": ("the cases in the table", "die Fälle der Tabelle"),
    "table_outside": ("complement of the cases in the table", "Gegenereignis zu den Fällen der Tabelle"),
    "sequences": ("sequences", "Folgen"),
    "hands": ("hands", "Blätter"),
    "samples": ("samples", "Stichproben"),
    "computed_counts": (
        "The table counts the {unit} with {event}. It is computed, not derived.",
        "Die Tabelle zählt die {unit} mit {event}. Sie ist maschinell berechnet.",
    ),
    "computed_chances": (
        "The table splits up the probability of {event}. It is computed, not derived.",
        "Die Tabelle teilt die Wahrscheinlichkeit von {event} auf. Sie ist maschinell berechnet.",
    ),
    "computed_sum": (
        "the outcomes’ probabilities, added by computer",
        "Wahrscheinlichkeiten der Ergebnisse, maschinell addiert",
    ),
    "computed_distribution": (
        "The probabilities in the table are computed from all outcomes.",
        "Die Wahrscheinlichkeiten der Tabelle sind maschinell aus allen Ergebnissen berechnet.",
    ),
    "with_both": ("with the event", "mit dem Ereignis"),
    "with_condition": ("in all", "insgesamt"),
    "first_case": ("first case that holds", "erster zutreffender Fall"),
    "from_table": ("favourable over possible {unit}", "günstige durch mögliche {unit}"),
    "by_computer": (
        "favourable over possible {unit}, counted by computer",
        "günstige durch mögliche {unit}, maschinell gezählt",
    ),
    "linearity": ("linearity", "Linearität"),
    "linearity_of_sum": ("linearity; each draw is like the first", "Linearität; jeder Zug ist wie der erste"),
    "linearity_of_count": (
        "linearity, with one indicator per draw",
        "Linearität, mit einem Indikator je Zug",
    ),
    "linearity_of_distinct": (
        "linearity: each value counts unless every draw misses it",
        "Linearität: jeder Wert zählt, wenn ihn nicht alle Züge verfehlen",
    ),
    "like_the_first": ("from above; each draw is like the first", "siehe oben; jeder Zug ist wie der erste"),
    "variances_add": ("variances of independent draws add up", "Varianzen unabhängiger Züge addieren sich"),
    "variance_scales": (
        "a factor is squared, and a shift drops out",
        "ein Faktor wird quadriert, eine Verschiebung entfällt",
    ),
    "corrected": ("with the correction for a finite population", "mit Endlichkeitskorrektur"),
    "chances_added": (
        "adding the probabilities of the single draws, which counts overlaps twice",
        "die Wahrscheinlichkeiten der einzelnen Züge addiert und so Überschneidungen doppelt gezählt",
    ),
    "one_order": ("counting only one order of the draws", "nur eine Reihenfolge der Züge gezählt"),
    "sums_alike": (
        "taking all sums to be equally likely",
        "alle Summen als gleich wahrscheinlich angenommen",
    ),
    "one_match": (
        "matching one particular draw instead of any two",
        "nur Übereinstimmungen mit einem bestimmten Zug gezählt",
    ),
    "groups_in_order": (
        "choosing groups of equal size one after the other, which counts each outcome several times",
        "gleich große Gruppen nacheinander gewählt und so jedes Ergebnis mehrfach gezählt",
    ),
    "one_draw_scaled": (
        "taking the sum of n draws for n times one draw",
        "die Summe von n Zügen als das n-Fache eines Zuges behandelt",
    ),
    "picture_event": ("event", "Ereignis"),
    "picture_condition": ("condition", "Bedingung"),
    "picture": ("Grid of outcomes", "Raster der Ergebnisse"),
    "with_faces": (" with {total} faces", " mit {total} Seiten"),
    "numbers_once": (
        "A {thing} is drawn at random from {values}.",
        "Aus {values} wird {feminine:eine|ein} {thing} zufällig gezogen.",
    ),
    "numbers_put_back": (
        "Each of {times} {things} is drawn at random from {values}, independently of the others.",
        "Aus {values} werden {times} {things} zufällig und unabhängig voneinander gezogen.",
    ),
    "numbers_kept": (
        "From {values}, {times} different {things} are drawn at random.",
        "Aus {values} werden {times} verschiedene {things} zufällig gezogen.",
    ),
    "numbers_ordered": (
        "The {things} in {values} are put in a random order.",
        "Die {things} aus {values} werden zufällig angeordnet.",
    ),
    "urn_holds": ("An urn holds {kinds} {things}.", "Eine Urne enthält {kinds} {things}."),
    "there_are": ("There are {kinds} {things}.", "Es gibt {kinds} {things}."),
    "so_many_such": ("{count} {adjective}", "{count} {adjective}e"),
    "equal_items": (
        "The outcomes {items} are equally likely.",
        "Die Ergebnisse {items} sind gleich wahrscheinlich.",
    ),
    "these_items": ("The {things} are {items}.", "Die {things} sind {items}."),
    "range": ("{name} in {values}", "{name} aus {values}"),
    "so_many_outcomes": (
        "{count} of {total} equally likely outcomes",
        "{count} von {total} gleich wahrscheinlichen Ergebnissen",
    ),
    "within_condition": (
        "{count} of the {total} that meet the condition",
        "{count} der {total}, die die Bedingung erfüllen",
    ),
    "outcomes_add_up": (
        "the outcomes exclude each other, and each has probability {chance}",
        "die Ergebnisse schließen sich aus, jedes hat {chance}",
    ),
    "tosses_in_letters": ("Write H for heads and T for tails.", "H steht für Kopf und T für Zahl."),
    "by_symmetry": ("by symmetry", "aus Symmetrie"),
    "by_symmetry_too": ("by symmetry: {reason}", "aus Symmetrie: {reason}"),
    "fair_coin": ("the coin is fair", "die Münze ist fair"),
    "fair_die": ("the die is fair", "der Würfel ist fair"),
    "all_match": ("each later draw must match the first", "jeder weitere Zug muss zum ersten passen"),
    "is_binomial": (
        "The {draws} are independent, so {law}.",
        "Die {draws} sind unabhängig, also gilt {law}.",
    ),
    "is_hypergeometric": (
        "Since {good} of the {total} {things} {good:is|are} {what} and {times} are drawn, {count} is "
        "hypergeometric.",
        "Da {good} der {total} {things} {what} {good:ist|sind} und {times} gezogen werden, ist {count} "
        "hypergeometrisch verteilt.",
    ),
    "is_hypergeometric_count": (
        "Since {good} of the {total} {things} {good:counts|count} and {times} are drawn, {count} is hypergeometric.",
        "Da {good} der {total} {things} {good:zählt|zählen} und {times} gezogen werden, ist {count} "
        "hypergeometrisch verteilt.",
    ),
    "orders_in_turn": (
        "the number of orders, times the chain rule for one",
        "Zahl der Reihenfolgen mal Kettenregel für eine",
    ),
    "summed_by_computer": ("{reason}, summed by computer", "{reason}, maschinell summiert"),
    "matches_itself": (
        "Whatever that draw gives, it adds 1 to {count}, and {times} {times:draw is|draws are} still open. {chance}",
        "Was dieser Zug auch ergibt, er trägt 1 zu {count} bei; offen {times:ist|sind} noch {times}. {chance}",
    ),
    "each_counts": (
        "Each adds 1 with probability {chance}.",
        "Jeder trägt mit Wahrscheinlichkeit {chance} eins bei.",
    ),
    "left_to_count": (
        "Of the {total} {things} that are left, {good} would add 1.",
        "Von den übrigen {total} {things} {good:zählt|zählen} {good}.",
    ),
    "places": (
        "Put all {total} {things} in a random order, and draw the first {places}. A given {thing} is equally "
        "likely to be in any place.",
        "Alle {total} {things} werden zufällig angeordnet und die ersten {places} gezogen. Dabei ist jeder "
        "Platz gleich wahrscheinlich.",
    ),
    "other_places": (
        "A given one of the other {total} {things} is equally likely to be in any of the {total} free places,"
        " of which {places} are drawn.",
        "Für die übrigen {total} {things} ist jeder der {total} freien Plätze gleich wahrscheinlich, und "
        "{places} davon werden gezogen.",
    ),
    "places_in_turn": (
        "Take these {things} one at a time. The first is equally likely to be in any of {total} places, of "
        "which {places} are drawn, and each leaves one place fewer for the next.",
        "Die {things} werden nacheinander platziert. Anfangs sind {total} Plätze gleich wahrscheinlich, von "
        "denen {places} gezogen werden, und danach ist es jeweils einer weniger.",
    ),
    "from_the_rest": ("every draw must come from the rest", "jeder Zug muss aus dem Rest kommen"),
    "others": ("other ", "übrigen "),
    "sets_from_to": ("The sets run from {first} to {last}.", "Die Mengen reichen von {first} bis {last}."),
    "satisfy": ("{subject} {n:satisfies|satisfy} {event}", "{subject} {event} {n:erfüllt|erfüllen}"),
    "some_of_kind": ("{count} of the {of} {pool}", "{count} der {of} {pool}"),
    "all_of_kind": ("all {of} {pool}", "alle {of} {pool}"),
    "the_only": ("the one that is {what}", "das eine Stück, das {what} ist"),
    "those_with": ("with {event}", "mit {event}"),
    "from_the_others": ("{count} of the other {of}", "{count} der übrigen {of}"),
    "drawn": ("drawn", "gezogen"),
    "values_alike": (
        "All values of {term} are equally likely.",
        "Alle Werte von {term} sind gleich wahrscheinlich.",
    ),
    "other_values": (
        "The other probabilities follow in the same way.",
        "Die übrigen Wahrscheinlichkeiten ergeben sich ebenso.",
    ),
    "grid_of_values": (
        "The table gives {term} for each of the {count} equally likely outcomes.",
        "Die Tabelle gibt {term} für jedes der {count} gleich wahrscheinlichen Ergebnisse an.",
    ),
    "first_draw": ("first", "erster Zug"),
    "second_draw": ("second", "zweiter Zug"),
    "binomial_formula": ("binomial: {law}", "Binomialverteilung: {law}"),
    "hypergeometric_formula": ("hypergeometric: {law}", "hypergeometrisch: {law}"),
    "as_if_different": (
        "Given that all are different, the {draws} are like draws without replacement.",
        "Wenn alle verschieden sind, verhalten sich die {draws} wie Ziehen ohne Zurücklegen.",
    ),
    "one_trial": ("A trial has these outcomes.", "Ein Versuch hat diese Ergebnisse."),
    "people": ("There are {kinds}.", "Es gibt {kinds}."),
    "so_many_people": ("{count} {people}", "{count} {people}"),
    "people_alike": (
        "Each of {times} {things} is equally likely to be {choice}, independently of the others.",
        "Es gibt {times} {things}, unabhängig voneinander jeweils mit gleicher Wahrscheinlichkeit {choice}.",
    ),
    "each_value": (
        "Each value of {term} has probability {chance}.",
        "Jeder Wert von {term} hat die Wahrscheinlichkeit {chance}.",
    ),
    "each_as_follows": (
        "Each of {times} {things} has these probabilities, independently of the others.",
        "Für {times} {things} gelten unabhängig voneinander diese Wahrscheinlichkeiten.",
    ),
    "biased_coin": (
        "A coin that shows heads with probability {chance} is tossed {often}.",
        "Eine Münze, die mit Wahrscheinlichkeit {chance} Kopf zeigt, wird {often} geworfen.",
    ),
    "multiples_of": ("the multiples of {divisor}", "die Vielfachen von {divisor}"),
    "opposite_is": ("The opposite is that {event}.", "Das Gegenteil ist, dass {event}."),
    "all_count": ("This holds for every outcome.", "Das gilt für jedes Ergebnis."),
    "then_ordered": (
        "Each selection of {times} can be put in {orders} orders.",
        "Jede Auswahl von {times} lässt sich auf {orders} Arten anordnen.",
    ),
    "with_repetition": ("selections with repetition", "Kombinationen mit Wiederholung"),
    "chosen_of": ("choose {times} of the {total}", "{times} aus {total}"),
    "choices_each": ("{total} choices, {times} times over", "{times}-mal je {total} Möglichkeiten"),
    "one_fewer": ("each place has one choice fewer", "jeder Platz hat eine Möglichkeit weniger"),
    "choices_in_turn": (
        "the choices for each place in turn",
        "die Möglichkeiten für jeden Platz der Reihe nach",
    ),
    "restricted_first": (
        "the choices for each place, restricted places first",
        "die Möglichkeiten je Platz, eingeschränkte Plätze zuerst",
    ),
    "all_minus_opposite": ("all outcomes, less the opposite", "alle Ergebnisse ohne das Gegenteil"),
    "counted_by_computer": ("counted by computer", "maschinell gezählt"),
    "stars_and_bars": (
        "With repetition, {r} of {m} things can be chosen in {ways} ways.",
        "Mit Wiederholung lassen sich {r} aus {m} Dingen auf {ways} Arten wählen.",
    ),
    "one_term_per_case": (
        "a term for each case, a factor for each kind",
        "ein Term je Fall, ein Faktor je Sorte",
    ),
    "share_of_all": ("all outcomes times the probability", "alle Ergebnisse mal Wahrscheinlichkeit"),
    "share_by": (
        "all outcomes times the probability; {reason}",
        "alle Ergebnisse mal Wahrscheinlichkeit; {reason}",
    ),
    "two_bounds": (
        "all draws within one bound, less all within the next",
        "alle Züge innerhalb einer Schranke, ohne die innerhalb der nächsten",
    ),
    "without_order": ("counting without regard to order", "ohne Beachtung der Reihenfolge gezählt"),
    "with_order": ("counting different orders separately", "verschiedene Reihenfolgen einzeln gezählt"),
    "chance_for_count": (
        "giving the probability instead of the number of ways",
        "die Wahrscheinlichkeit statt der Anzahl angegeben",
    ),
    "opposite_counted": ("counting the opposite", "das Gegenteil gezählt"),
    "other_event_counted": (
        "counting the ways in which {event}",
        "die Möglichkeiten gezählt, bei denen {event}",
    ),
    "choices_added": (
        "adding the numbers of choices instead of multiplying them",
        "die Anzahlen addiert statt multipliziert",
    ),
    "required_first": (
        "choosing the required ones first and then any others, which counts some selections several times",
        "erst die verlangten und dann beliebige weitere gewählt und so manche Auswahl mehrfach gezählt",
    ),
    "bilinearity": ("bilinearity", "Bilinearität"),
    "independent_drop_out": ("independent draws have covariance 0", "unabhängige Züge haben Kovarianz 0"),
    "same_draw_only": (
        "bilinearity; different draws are independent",
        "Bilinearität; verschiedene Züge sind unabhängig",
    ),
    "indicators": (
        "one indicator per draw; different draws are independent",
        "ein Indikator je Zug; verschiedene Züge sind unabhängig",
    ),
    "indicators_corrected": (
        "one indicator per draw, with the correction for a finite population",
        "ein Indikator je Zug, mit Endlichkeitskorrektur",
    ),
    "one_factor_per_kind": ("one factor for each kind", "ein Faktor je Sorte"),
    "items_ordered": (
        "All {total} {things} are put in a random order.",
        "Alle {total} {things} werden zufällig angeordnet.",
    ),
    "never_both": ("no draw counts for both: {law}", "kein Zug zählt für beide: {law}"),
}
