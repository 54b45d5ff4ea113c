PHRASES = {
    "cards": ("cards", "Karten"),
    "faces": ("faces", "Seiten"),
    "sides": ("sides", "Seiten"),
    "items": ("items", "Objekten"),
    "cards_once": (
        "One card is drawn from a deck of {total}.",
        "Aus {total} Karten wird eine gezogen; value ist ihr Wert, suit ihre Farbe.",
    ),
    "cards_put_back": (
        "{times} cards are drawn from a deck of {total}, and each is put back.",
        "Aus {total} Karten werden {times} mit Zurücklegen gezogen; value ist der Wert, suit die Farbe.",
    ),
    "cards_kept": (
        "{times} cards are drawn from a deck of {total}, and none is put back.",
        "Aus {total} Karten werden {times} ohne Zurücklegen gezogen; value ist der Wert, suit die Farbe.",
    ),
    "faces_once": (
        "A fair die with {total} faces is rolled.",
        "Ein fairer Würfel mit {total} Seiten wird geworfen; pips ist die Augenzahl.",
    ),
    "faces_put_back": (
        "A fair die with {total} faces is rolled {often}.",
        "Ein fairer Würfel mit {total} Seiten wird {often} geworfen; pips ist die Augenzahl.",
    ),
    "sides_once": (
        "A fair coin is tossed.",
        "Eine faire Münze wird geworfen; heads ist Kopf, tails ist Zahl.",
    ),
    "sides_put_back": (
        "A fair coin is tossed {often}.",
        "Eine faire Münze wird {often} geworfen; heads ist Kopf, tails ist Zahl.",
    ),
    "items_once": ("One item is drawn at random.", "Ein Objekt wird zufällig gezogen."),
    "items_put_back": (
        "{times} items are drawn at random, and each is put back.",
        "{times} Objekte werden zufällig mit Zurücklegen gezogen.",
    ),
    "trials": ("There are {times} independent draws.", "Es wird {times}-mal unabhängig gezogen."),
    "items_kept": (
        "{times} of {total} items are drawn at random, and none is put back.",
        "{times} von {total} Objekten werden zufällig ohne Zurücklegen gezogen.",
    ),
    "equally_likely": ("all outcomes are equally likely", "alle Ergebnisse sind gleich wahrscheinlich"),
    "where": ("the outcomes with {event}", "die Ergebnisse mit {event}"),
    "set_named": (
        "Let {name} be the set of outcomes with {event}.",
        "Sei {name} die Menge der Ergebnisse mit {event}.",
    ),
    "outcomes": ("{count} {n:outcome|outcomes}", "{count} {n:Ergebnis|Ergebnisse}"),
    "by_first": ("split by whether {event}", "Fallunterscheidung nach {event}"),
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
    "symmetry": ("on its own, each draw is like the first", "für sich allein ist jeder Zug wie der erste"),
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
        "Es gilt {ranges}, und jede Sorte gibt es {count}-mal.",
    ),
    "these_items": ("The items are {items}.", "Die Objekte sind {items}."),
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
    "implies": ("the event implies the condition", "aus dem Ereignis folgt die Bedingung"),
    "complement_and": ("complement; {reason}", "Gegenereignis; {reason}"),
    "each_time": (
        "{times} independent {times:draw|draws}, each with probability {chance}",
        "{times} {times:unabhängiger Zug|unabhängige Züge} mit je {chance}",
    ),
    "all_among": (
        "all {times} from {part} of the {total} {things}",
        "alle {times} aus {part} von {total} {things}",
    ),
    "binomial": (
        "binomial: {times} {times:draw|draws}, each with probability {chance}",
        "binomial: {times} {times:Zug|Züge} mit je {chance}",
    ),
    "hypergeometric": (
        "hypergeometric: {times} drawn from {total}, of which {good} {good:counts|count}",
        "hypergeometrisch: {times} aus {total}, darunter {good} Treffer",
    ),
    "other_draws": (
        "The known draws add {hits} to {count}, and {times} {times:draw is|draws are} still open.",
        "Die bekannten Züge tragen {hits} zu {count} bei; offen {times:ist|sind} noch {times}.",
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
    "any_value": ("by symmetry, any value of {draw} will do", "aus Symmetrie genügt ein Wert von {draw}"),
    "inclusion_exclusion": ("inclusion–exclusion", "Siebformel"),
    "sieve_counts": (
        "The terms are the probabilities that one, two, … of the named kinds are never drawn, with alternating signs.",
        "Die Terme sind die Wahrscheinlichkeiten, dass eine, zwei, … der genannten Sorten nie "
        "gezogen werden, mit wechselndem Vorzeichen.",
    ),
    "sieve_values": (
        "The terms are the probabilities that one, two, … of the values are never drawn, with alternating signs.",
        "Die Terme sind die Wahrscheinlichkeiten, dass ein, zwei, … Werte nie gezogen werden, mit "
        "wechselndem Vorzeichen.",
    ),
    "choose": ("Choose {choices}.", "Wähle {choices}."),
    "and_then": ("{first}, then {rest}", "{first}, dann {rest}"),
    "some_of_values": ("{times} of {left} values", "{times} von {left} Werten"),
    "some_of_suits": ("{times} of {left} suits", "{times} von {left} Farben"),
    "all_of_values": ("all {left} values", "alle {left} Werte"),
    "all_of_suits": ("all {left} suits", "alle {left} Farben"),
    "rest_of_values": ("the {left:last value|other values}", "{left:den letzten Wert|die übrigen Werte}"),
    "rest_of_suits": ("the {left:last suit|other suits}", "{left:die letzte Farbe|die übrigen Farben}"),
    "values_with": (
        "{which} with {size} of {of} {things}{times:| each}",
        "{which} mit {times:|je }{size} von {of} {things}",
    ),
    "values_repeated": (
        "{which} to come up {often}{times:| each}",
        "{which} ({times:|je }{often} gezogen)",
    ),
    "once": ("once", "einmal"),
    "twice": ("twice", "zweimal"),
    "often": ("{times} times", "{times}-mal"),
    "their_order": ("the order of the draws", "die Reihenfolge der Züge"),
    "all_different": ("each draw avoids the values before it", "jeder Zug meidet die bisherigen Werte"),
    "all_alike": ("one term for each value", "ein Term je Wert"),
    "all_values": (
        "inclusion–exclusion over the missing values",
        "Siebformel über die fehlenden Werte",
    ),
    "some_values": (
        "choose {chosen} of {values} values; inclusion–exclusion so that none is missing",
        "wähle {chosen} von {values} Werten; Siebformel, damit keiner fehlt",
    ),
    "pigeonhole": (
        "there are more draws than the {values} values",
        "es gibt mehr Züge als die {values} Werte",
    ),
    "values_then_suits": (
        "The {times} {things} must all differ in {value}. The event allows {sets} of the {every} sets of values, "
        "and {ways} of the {suited} ways to choose their {suit}.",
        "Die {times} Züge müssen sich alle in {value} unterscheiden. Von den {every} Mengen von Werten erlaubt "
        "das Ereignis {sets}, und von den {suited} Arten, {suit} zu wählen, {ways}.",
    ),
    "these_sets": ("The {count:set is|sets are} {sets}.", "Die {count:Menge ist|Mengen sind} {sets}."),
    "all_of": ("all", "alle"),
    "all_but": ("all but {count}", "alle bis auf {count}"),
    "some_of": ("{count}", "{count}"),
    "sets_times_ways": (
        "the product of the two counts, over all hands",
        "Produkt beider Anzahlen, durch alle Auswahlen",
    ),
    "max_within": (
        "every draw must be that low",
        "jeder Zug muss so niedrig sein",
    ),
    "min_within": (
        "every draw must be that high",
        "jeder Zug muss so hoch sein",
    ),
    "between": ("the difference of two bounds", "Differenz zweier Schranken"),
    "unbounded_dice": (
        "With no upper limit, {times} whole numbers from {lowest} up would have a sum of {sum} in {ways} ways. "
        "Inclusion–exclusion removes those in which some are above {highest}.",
        "Ohne Obergrenze hätten {times} ganze Zahlen ab {lowest} auf {ways} Arten eine Summe von {sum}. "
        "Die Siebformel zieht die ab, bei denen einige über {highest} liegen.",
    ),
    "exactly": ("exactly {value}", "genau {value}"),
    "at_most": ("at most {value}", "höchstens {value}"),
    "matches": (
        "Each of the {count} draws has one item that matches it. There are {sets} sets of j draws, "
        "and all draws of one "
        "set match with probability {chance}. The alternating sum is the probability of no match.",
        "Zu jedem der {count} Züge passt ein Objekt. Es gibt {sets} Mengen von j Zügen, und alle "
        "Züge einer Menge passen "
        "mit der Wahrscheinlichkeit {chance}. Die alternierende Summe ist die Wahrscheinlichkeit, dass keiner passt.",
    ),
    "multinomial": (
        "The draws are {parts}, in any order.",
        "Gezogen werden {parts}, in beliebiger Reihenfolge.",
    ),
    "multinomial_term": ("multinomial", "multinomial"),
    "opposite": (
        "Only one case is outside the event. {how}",
        "Nur ein Fall liegt außerhalb des Ereignisses. {how}",
    ),
    "kinds": ("The columns count {kinds}.", "Die Spalten zählen {kinds}."),
    "kind": ("those with {event} ({name})", "die mit {event} ({name})"),
    "kind_rest": ("the rest ({name})", "die übrigen ({name})"),
    "the_event": ("the event", "dem Ereignis"),
    "the_condition": ("the condition", "der Bedingung"),
    "multinomial_part": ("{count} with {event}", "{count} mit {event}"),
    "multinomial_rest": ("{count} {count:other|others}", "{count} sonstige"),
    "from_each": ("Choose {parts}.", "Wähle {parts}."),
    "from_each_part": ("{count} of the {of} with {event}", "{count} der {of} mit {event}"),
    "from_each_rest": ("{count} of the other {of}", "{count} der übrigen {of}"),
    "other": ("other", "sonstige"),
    "ways": ("ways", "Möglichkeiten"),
    "with": ("with {event}", "in denen {event} gilt"),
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
    "binomial_variance": ("binomial: {law}", "binomial: {law}"),
    "hypergeometric_variance": ("hypergeometric: {law}", "hypergeometrisch: {law}"),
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
}
