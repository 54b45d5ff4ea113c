PHRASES = {
    "not_shown": (
        "The network has {variables} variables and {arrows} arrows. Its tables are too long to print.",
        "Das Netz hat {variables} Variablen und {arrows} Pfeile. Seine Tabellen sind zu lang für den Abdruck.",
    ),
    "normalised": (
        "Some rows for {names} miss the sum 1 by rounding. Each was divided by its sum.",
        "Einige Zeilen für {names} verfehlen durch Rundung die Summe 1. Jede wurde durch ihre Summe geteilt.",
    ),
    "some_variables": ("{count} variables", "{count} Variablen"),
    "parents_only": ("only the parents matter", "nur die Eltern zählen"),
    "factorises": (
        "By the chain rule and the network’s independences, the joint probability is the product of each "
        "variable’s probability given its parents.",
        "Nach der Kettenregel und den Unabhängigkeiten des Netzes ist die gemeinsame Wahrscheinlichkeit das "
        "Produkt der Wahrscheinlichkeiten jeder Variablen gegeben ihre Eltern.",
    ),
    "left_out": (
        "{names} {names:is|are} left out: the question names no descendant of {names:it|them}, "
        "so {names:its factor sums|their factors sum} to 1.",
        "{names} {names:entfällt|entfallen}: Die Frage nennt keinen Nachfahren davon, also "
        "{names:summiert sich der Faktor|summieren sich die Faktoren} zu 1.",
    ),
    "many_left_out": (
        "{count} variables are left out: the question names no descendant of them, so their factors sum to 1.",
        "{count} Variablen entfallen: Die Frage nennt keinen Nachfahren davon, also summieren sich ihre "
        "Faktoren zu 1.",
    ),
    "factorisation": ("factorisation", "Faktorisierung"),
    "summed_over": ("factorisation, summed over {hidden}", "Faktorisierung, summiert über {hidden}"),
    "condition_cancels": (
        "{reason}; the condition’s factors cancel",
        "{reason}; die Faktoren der Bedingung kürzen sich",
    ),
    "from_table": ("from the table", "aus der Tabelle"),
    "from_tables": ("from the tables", "aus den Tabellen"),
    "irrelevant": (
        "{names} {names:is|are} {separated} from the event",
        "{names} {names:ist|sind} vom Ereignis {separated}",
    ),
    "d_separated": ("d-separated", "d-separiert"),
    "d_connected": ("d-connected", "d-verbunden"),
    "is_open": ("open", "offen"),
    "is_blocked": ("blocked", "blockiert"),
    "not_any_path": ("no path", "kein Pfad"),
    "some_path": ("a path", "ein Pfad"),
    "normalise": ("definition and total probability", "Definition und totale Wahrscheinlichkeit"),
    "added": ("total probability", "totale Wahrscheinlichkeit"),
    "contradiction": ("the event contradicts itself", "das Ereignis widerspricht sich"),
    "cases_added": ("added over the cases of the event", "summiert über die Fälle des Ereignisses"),
    "elimination": (
        "Variable elimination sums out one hidden variable at a time, over all its values.",
        "Die Variablenelimination summiert eine verborgene Variable nach der anderen über alle ihre Werte.",
    ),
    "other_cells": (
        "Its other {count} entries follow in the same way.",
        "Die übrigen {count} Einträge ergeben sich ebenso.",
    ),
    "letters": ("Write {pairs}.", "Wir schreiben {pairs}."),
    "letter_for": ("{letter} for {name}", "{letter} für {name}"),
    "elimination_order": (
        "Variable elimination sums out {count} hidden variables, in the order {order}. Its largest table has "
        "{cells} cells.",
        "Die Variablenelimination summiert über {count} verborgene Variablen, in der Reihenfolge {order}. Ihre "
        "größte Tabelle hat {cells} Zellen.",
    ),
    "long_elimination": (
        "Variable elimination sums out {count} hidden variables, too many to list. Its largest table has "
        "{cells} cells.",
        "Die Variablenelimination summiert über {count} verborgene Variablen, zu viele für eine Liste. Ihre "
        "größte Tabelle hat {cells} Zellen.",
    ),
    "computed": (
        "The probabilities in the table are computed by variable elimination.",
        "Die Wahrscheinlichkeiten der Tabelle sind durch Variablenelimination berechnet.",
    ),
    "a_row": (
        "The distribution is a row of the network’s tables.",
        "Die Verteilung ist eine Tabellenzeile des Netzes.",
    ),
    "divided": (
        "Dividing each by their sum gives the distribution.",
        "Teilen durch ihre Summe ergibt die Verteilung.",
    ),
    "collected": ("Together they are the distribution.", "Zusammen bilden sie die Verteilung."),
    "open_path": (
        "The path {path} is {state}, so the graph does not make them independent. The numbers decide.",
        "Der Pfad {path} ist {state}, also folgt aus dem Graphen keine Unabhängigkeit. Die Zahlen entscheiden.",
    ),
    "no_path": ("No path joins the variables.", "Kein Pfad verbindet die Variablen."),
    "all_blocked": (
        "Each path between the variables passes through one that is given, or meets head to head in one that "
        "is neither given nor has a given descendant.",
        "Jeder Pfad zwischen den Variablen führt durch eine gegebene, oder seine Pfeile treffen sich in einer, "
        "die weder gegeben ist noch einen gegebenen Nachfahren hat.",
    ),
    "blocked_by_condition": (
        "The path {path} is {state}, since {name} is given.",
        "Der Pfad {path} ist {state}, weil {name} gegeben ist.",
    ),
    "blocked_by_collider": (
        "The path {path} is {state}: its arrows meet in {name}, and neither that nor a descendant is given.",
        "Der Pfad {path} ist {state}: Die Pfeile treffen sich in {name}, und weder {name} noch ein Nachfahre "
        "ist gegeben.",
    ),
    "separated": (
        "With {paths} open, {parts} are {verdict}{given}. The numbers agree:",
        "Da {paths} offen ist, sind {parts}{given} {verdict}. Die Zahlen bestätigen es:",
    ),
    "d_separation": ("d-separation", "d-Separation"),
    "by_computer": ("computed from the tables", "aus den Tabellen berechnet"),
    "picture_asked": ("asked", "gefragt"),
    "picture_observed": ("observed", "beobachtet"),
    "picture": ("Graph of the network", "Graph des Netzes"),
}
