PHRASES = {
    "cards": ("cards", "Karten"),
    "faces": ("faces", "Seiten"),
    "sides": ("sides", "Seiten"),
    "items": ("items", "Objekten"),
    "cards_once": ("One card is drawn from a deck of {total}.", "Aus {total} Karten wird eine gezogen."),
    "cards_put_back": (
        "{times} cards are drawn from a deck of {total}, and each is put back.",
        "Aus {total} Karten werden {times} mit Zurücklegen gezogen.",
    ),
    "cards_kept": (
        "{times} cards are drawn from a deck of {total}, and none is put back.",
        "Aus {total} Karten werden {times} ohne Zurücklegen gezogen.",
    ),
    "faces_once": (
        "A fair die with {total} faces is rolled.",
        "Ein fairer Würfel mit {total} Seiten wird geworfen.",
    ),
    "faces_put_back": (
        "A fair die with {total} faces is rolled {times} times.",
        "Ein fairer Würfel mit {total} Seiten wird {times}-mal geworfen.",
    ),
    "sides_once": ("A fair coin is tossed.", "Eine faire Münze wird geworfen."),
    "sides_put_back": ("A fair coin is tossed {times} times.", "Eine faire Münze wird {times}-mal geworfen."),
    "items_once": ("One item is drawn at random.", "Ein Objekt wird zufällig gezogen."),
    "items_put_back": (
        "{times} items are drawn at random, and each is put back.",
        "{times} Objekte werden zufällig mit Zurücklegen gezogen.",
    ),
    "items_kept": (
        "{times} of {total} items are drawn at random, and none is put back.",
        "{times} von {total} Objekten werden zufällig ohne Zurücklegen gezogen.",
    ),
    "equally_likely": ("all outcomes are equally likely", "alle Ergebnisse sind gleich wahrscheinlich"),
    "where": ("the outcomes with {event}", "die Ergebnisse mit {event}"),
    "outcomes": (
        "The event has {count} {count:outcome|outcomes}.",
        "Das Ereignis hat {count} {count:Ergebnis|Ergebnisse}.",
    ),
    "by_first": ("split by whether {event}", "Fallunterscheidung nach {event}"),
    "never": ("it fails in every draw", "in keinem Zug"),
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
}
