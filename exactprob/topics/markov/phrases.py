PHRASES = {
    # The statement
    "chain": (
        "The Markov chain {first}, {second}, … has these transition probabilities {move}:",
        "Die Markow-Kette {first}, {second}, … hat diese Übergangswahrscheinlichkeiten {move}:",
    ),
    "large_chain": (
        "The Markov chain {first}, {second}, … has {count} states, and transition probabilities {move}.",
        "Die Markow-Kette {first}, {second}, … hat {count} Zustände und Übergangswahrscheinlichkeiten {move}.",
    ),
    "hidden": (
        "The states are hidden. At each time from 0 on, an output {output} is seen, with {emission}:",
        "Die Zustände sind verborgen. Ab der Zeit 0 sieht man jeweils eine Ausgabe {output}, mit {emission}:",
    ),
    "from_to": ("from \\ to", "von \\ nach"),
    "state_output": ("state \\ output", "Zustand \\ Ausgabe"),
    "starts_in": ("The chain starts with {state}.", "Die Kette startet mit {state}."),
    "starts_with": ("At the start, {facts}.", "Zu Beginn gilt {facts}."),
    "positive": (
        "Each probability that is given by a formula is above 0.",
        "Jede Wahrscheinlichkeit, die als Formel gegeben ist, ist größer als 0.",
    ),
    "diagram": ("State diagram", "Übergangsgraph"),
    "trellis": ("Trellis", "Trellis-Diagramm"),
    # Questions
    "ask_reaches": (
        "What is the probability that the chain{start} ever reaches state {states:or}?",
        "Mit welcher Wahrscheinlichkeit erreicht die Kette{start} jemals den Zustand {states:or}?",
    ),
    "ask_never": (
        "What is the probability that the chain{start} never reaches state {states:or}?",
        "Mit welcher Wahrscheinlichkeit erreicht die Kette{start} nie den Zustand {states:or}?",
    ),
    "ask_wait": (
        "Find the expected number of steps that the chain{start} takes to reach state {states:or}.",
        "Wie viele Schritte braucht die Kette{start} im Mittel, um den Zustand {states:or} zu erreichen?",
    ),
    "started_in": (", started in state {state},", " bei Start im Zustand {state}"),
    "ask_outputs": (
        "What is the probability that the first {count:output is|outputs are} {outputs}?",
        "Mit welcher Wahrscheinlichkeit {count:ist die erste Ausgabe|sind die ersten Ausgaben} {outputs}?",
    ),
    "ask_posterior": (
        "The first {count:output is|outputs are} {outputs}. Given this, what is the probability that {event}?",
        "Die {count:erste Ausgabe ist|ersten Ausgaben sind} {outputs}. Mit welcher Wahrscheinlichkeit gilt "
        "dann {event}?",
    ),
    "ask_path": (
        "Find the most likely sequence of states for the {count:output|outputs} {outputs}.",
        "Bestimmen Sie die wahrscheinlichste Zustandsfolge für die {count:Ausgabe|Ausgaben} {outputs}.",
    ),
    "ask_stationary": ("Find the stationary distribution.", "Bestimmen Sie die stationäre Verteilung."),
    "ask_all_stationary": (
        "Find all stationary distributions.",
        "Bestimmen Sie alle stationären Verteilungen.",
    ),
    "ask_share": (
        "Find the stationary probability of state {state}.",
        "Bestimmen Sie die stationäre Wahrscheinlichkeit des Zustands {state}.",
    ),
    "ask_matrix": ("Write down the transition matrix.", "Geben Sie die Übergangsmatrix an."),
    "ask_power": (
        "Find the {steps}-step transition matrix.",
        "Bestimmen Sie die {steps}-Schritt-Übergangsmatrix.",
    ),
    "ask_classes": ("Find the communicating classes.", "Bestimmen Sie die Kommunikationsklassen."),
    "ask_period": ("Find the period of state {what}.", "Bestimmen Sie die Periode des Zustands {what}."),
    # Paths and steps
    "row_sum": ("the row adds up to 1", "die Zeile hat die Summe 1"),
    "property": ("Markov property", "Markow-Eigenschaft"),
    "along_path": ("chain rule and Markov property", "Kettenregel und Markow-Eigenschaft"),
    "last_step": ("sum over the state before the last", "Summe über den vorletzten Zustand"),
    "began": ("since {state}", "wegen {state}"),
    "is_transient": ("the state is transient", "der Zustand ist transient"),
    "at_start": ("as given", "laut Angabe"),
    "contradiction": ("the conditions contradict each other", "die Bedingungen widersprechen sich"),
    "no_path": ("no path does this", "kein Pfad leistet das"),
    "one_case": ("the only possible case", "der einzige mögliche Fall"),
    "step_by_step": (
        "Go one step at a time: each row of the table is the row above it times the transition matrix. For example:",
        "Schritt für Schritt: Jede Zeile der Tabelle ist die vorige mal die Übergangsmatrix. Zum Beispiel:",
    ),
    "rounded": ("The table shows rounded values.", "Die Tabelle zeigt gerundete Werte."),
    "product": ("{rule}:", "{rule}:"),
    "product_example": (
        "Each entry of {rule} is a row times a column. For example:",
        "Jeder Eintrag von {rule} ist eine Zeile mal eine Spalte. Zum Beispiel:",
    ),
    # Tables of outputs
    "observed": (
        "Let {name} be the event that these {count} outputs are seen.",
        "Sei {name} das Ereignis, dass man diese {count} Ausgaben sieht.",
    ),
    "forward": (
        "Forward algorithm: let {entry} be the probability of the outputs up to time {t} and of state {j} at "
        "that time.",
        "Vorwärtsalgorithmus: Sei {entry} die Wahrscheinlichkeit der Ausgaben bis zur Zeit {t} und des Zustands {j} "
        "zu dieser Zeit.",
    ),
    "backward": (
        "Backward algorithm: let {entry} be the probability of the outputs after time {t}, given state {j} at "
        "that time.",
        "Rückwärtsalgorithmus: Sei {entry} die Wahrscheinlichkeit der Ausgaben nach der Zeit {t}, gegeben den "
        "Zustand {j} zu dieser Zeit.",
    ),
    "best": (
        "Viterbi algorithm: let {entry} be the highest probability of one path to state {j} at time {t}, together "
        "with the outputs so far.",
        "Viterbi-Algorithmus: Sei {entry} die höchste Wahrscheinlichkeit eines Pfades zum Zustand {j} zur Zeit {t}, "
        "zusammen mit den bisherigen Ausgaben.",
    ),
    "restricted": (
        "For {event}, let {entry} be the probability that the conditions up to time {t} are met, and that the state "
        "is then {j}. Each row follows from the one above it.",
        "Für {event} sei {entry} die Wahrscheinlichkeit, dass die Bedingungen bis zur Zeit {t} erfüllt sind und der "
        "Zustand dann {j} ist. Jede Zeile folgt aus der vorigen.",
    ),
    "for_outputs": (
        "With the {count:output|outputs} {outputs}, for example:",
        "Mit {count:der Ausgabe|den Ausgaben} {outputs} gilt zum Beispiel:",
    ),
    "for_example": ("For example:", "Zum Beispiel:"),
    "with_sources": (
        "Let {source} be the state {i} that gives the maximum.",
        "Sei {source} der Zustand {i}, der das Maximum liefert.",
    ),
    "output": ("output", "Ausgabe"),
    "condition": ("condition", "Bedingung"),
    "last_row": ("sum of the last row", "Summe der letzten Zeile"),
    "emitted": ("each output depends on its state alone", "jede Ausgabe hängt nur von ihrem Zustand ab"),
    "moves_on": ("sum over the state at the last output", "Summe über den Zustand bei der letzten Ausgabe"),
    "forward_backward": ("forward times backward", "vorwärts mal rückwärts"),
    "largest": (
        "The largest entry of the last row is {best}.",
        "Der größte Eintrag der letzten Zeile ist {best}.",
    ),
    "one_path": (
        "Going back from there gives the most likely path:",
        "Von dort aus rückwärts ergibt sich der wahrscheinlichste Pfad:",
    ),
    "tied": (
        "Going back from there gives {count} paths, which tie as the most likely:",
        "Von dort aus rückwärts ergeben sich {count} gleich wahrscheinliche beste Pfade:",
    ),
    "many_tied": (
        "Going back from there gives {count} paths, which tie as the most likely. These are {shown} of them:",
        "Von dort aus rückwärts ergeben sich {count} gleich wahrscheinliche beste Pfade, darunter diese {shown}:",
    ),
    "long_path": ("{states}.", "{states}."),
    "cannot_emit": (
        "these outputs are impossible, since no state that the chain can then be in gives {output}",
        "diese Ausgaben sind unmöglich, denn kein Zustand, in dem die Kette dann sein kann, liefert {output}",
    ),
    # Classes and periods
    "communicate": (
        "Two states are in the same class if each can be reached from the other.",
        "Zwei Zustände liegen in derselben Klasse, wenn jeder vom anderen aus erreichbar ist.",
    ),
    "class": ("class", "Klasse"),
    "round_trip": ("round trip", "Rundweg"),
    "way_out": ("no way back after", "kein Rückweg nach"),
    "closed": ("closed, recurrent", "abgeschlossen, rekurrent"),
    "absorbing": ("closed, absorbing", "abgeschlossen, absorbierend"),
    "transient": ("not closed, transient", "nicht abgeschlossen, transient"),
    "classes_are": ("The classes are {classes}.", "Die Klassen sind {classes}."),
    "irreducible": (
        "The only class is {classes}, so the chain is irreducible.",
        "Die einzige Klasse ist {classes}, also ist die Kette irreduzibel.",
    ),
    "returns": (
        "The period {period} is the greatest common divisor of the numbers of steps in which the chain can return "
        "to state {state}. It can do so {returns}.",
        "Die Periode {period} ist der größte gemeinsame Teiler der Schrittzahlen, mit denen die Kette zum Zustand "
        "{state} zurückkehren kann. Das geht {returns}.",
    ),
    "return": ("in {count} {count:step|steps} ({walk})", "in {count} {count:Schritt|Schritten} ({walk})"),
    "phases": (
        "Within its class, the chain always moves {turn}, so each return takes a multiple of {period} steps.",
        "In ihrer Klasse läuft die Kette stets {turn}, also dauert jede Rückkehr ein Vielfaches von {period} "
        "Schritten.",
    ),
    "aperiodic": ("the state is aperiodic", "der Zustand ist aperiodisch"),
    "no_return": (
        "the chain never returns to state {state}",
        "die Kette kehrt nie zum Zustand {state} zurück",
    ),
    # Equations
    "put_in": ("put in {unknowns}", "{unknowns} einsetzen"),
    "solve_for": ("solve for {unknown}", "nach {unknown} auflösen"),
    "solve": ("Solve by substitution:", "Auflösen durch Einsetzen:"),
    "solution": ("These equations have the solution:", "Diese Gleichungen haben die Lösung:"),
    "many_equations": (
        "The equations {equation}, one for each of {count} states, have the solution:",
        "Die Gleichungen {equation}, eine für jeden von {count} Zuständen, haben die Lösung:",
    ),
    "first_time": (
        "Let {time} be the first time at which the chain is in state {states:or}, and let {unknown}. Then {known}.",
        "Sei {time} der erste Zeitpunkt, zu dem die Kette im Zustand {states:or} ist, und sei {unknown}. "
        "Dann ist {known}.",
    ),
    "lost": (
        "{known}, since no path leads from state {states:or} to state {targets:or}",
        "{known}, da kein Pfad vom Zustand {states:or} zum Zustand {targets:or} führt",
    ),
    "first_step": (
        "Conditioning on the first step gives:",
        "Bedingen auf den ersten Schritt ergibt:",
    ),
    "over_start": ("average over the start", "Mittel über den Start"),
    "trapped": (
        "With positive probability the chain moves {route}, and from state {end} it never reaches state {states:or}. "
        "So the expected number of steps is {infinite}.",
        "Mit positiver Wahrscheinlichkeit läuft die Kette {route}, und vom Zustand {end} aus erreicht sie den Zustand "
        "{states:or} nie. Die mittlere Schrittzahl ist also {infinite}.",
    ),
    "never": (
        "The chain can start in state {end}, from where it never reaches state {states:or}. "
        "So the expected number of steps is {infinite}.",
        "Die Kette kann im Zustand {end} starten, von dem aus sie den Zustand {states:or} nie erreicht. "
        "Die mittlere Schrittzahl ist also {infinite}.",
    ),
    "infinite": ("the expected number of steps is infinite", "die mittlere Schrittzahl ist unendlich"),
    # Stationary distributions
    "balance": (
        "A stationary distribution satisfies {balance} and adds up to 1:",
        "Eine stationäre Verteilung erfüllt {balance} und hat die Summe 1:",
    ),
    "in_terms_of": (
        "The first equation follows from the others. Use those to express everything by {first}:",
        "Die erste Gleichung folgt aus den übrigen. Mit diesen lässt sich alles durch {first} ausdrücken:",
    ),
    "normalise": ("the sum is 1", "die Summe ist 1"),
    "left_for_good": (
        "Sooner or later the chain leaves {states:state|states} {states} for good, so {zero}.",
        "Früher oder später verlässt die Kette {states:den Zustand|die Zustände} {states} für immer, also ist {zero}.",
    ),
    "all_the_rest": (
        "All the probability is on the one absorbing state, {state}.",
        "Die ganze Wahrscheinlichkeit liegt auf dem einzigen absorbierenden Zustand, {state}.",
    ),
    "chain_has": ("The chain has", "Die Kette hat"),
    "class_has": ("The closed class has", "Die abgeschlossene Klasse hat"),
    "no_limit": (
        "{where} period {period}, so the powers of the transition matrix have no limit. The stationary "
        "distribution still gives the long-run share of time in each state.",
        "{where} die Periode {period}, also haben die Potenzen der Übergangsmatrix keinen Grenzwert. Die "
        "stationäre Verteilung gibt dennoch den langfristigen Zeitanteil jedes Zustands an.",
    ),
    "several_classes": (
        "The closed classes are {classes}. Each has a stationary distribution of its own, and every mixture of these "
        "is stationary, so there are infinitely many.",
        "Die abgeschlossenen Klassen sind {classes}. Jede hat eine eigene stationäre Verteilung, und jede Mischung "
        "davon ist stationär; es gibt also unendlich viele.",
    ),
    "within": (
        "On the class {members} alone, solve {balance} with the sum 1:",
        "Auf der Klasse {members} allein ist {balance} mit der Summe 1 zu lösen:",
    ),
    "one_weight": (
        "Give the classes {classes} the weights {weights}, for any {free} from 0 to 1:",
        "Die Klassen {classes} erhalten die Gewichte {weights}, mit beliebigem {free} von 0 bis 1:",
    ),
    "weights": (
        "Give the classes {classes} any weights {weights} that are not negative:",
        "Die Klassen {classes} erhalten beliebige nichtnegative Gewichte {weights}:",
    ),
    "any_between": (
        "Depending on the weight of its class, {share} can be anything from 0 to {most}: it is not determined.",
        "Je nach Gewicht der Klasse ist für {share} jeder Wert von 0 bis {most} möglich; er ist nicht bestimmt.",
    ),
    "not_unique": (
        "the chain has many stationary distributions",
        "die Kette hat viele stationäre Verteilungen",
    ),
    # Mistakes, by their ids
    "transposed-matrix": (
        "swapping the rows and columns of the transition matrix",
        "Zeilen und Spalten der Übergangsmatrix vertauscht",
    ),
    "entries-raised": (
        "raising single entries to the power, and not the matrix",
        "einzelne Einträge statt der Matrix potenziert",
    ),
    "one-step-too-many": ("counting one step too many", "einen Schritt zu viel gezählt"),
    "one-step-too-few": ("counting one step too few", "einen Schritt zu wenig gezählt"),
    "start-left-out": (
        "leaving out the probability of the first state",
        "die Startwahrscheinlichkeit weggelassen",
    ),
    "move-before-first-output": (
        "making a transition before the first output",
        "vor der ersten Ausgabe einen Übergang gemacht",
    ),
    "max-for-sum": (
        "taking the maximum over the paths instead of their sum",
        "das Maximum über die Pfade statt ihrer Summe genommen",
    ),
    "later-outputs-ignored": ("ignoring the later outputs", "die späteren Ausgaben nicht beachtet"),
    "first-step-only": ("counting only the direct move", "nur den direkten Übergang gezählt"),
    "step-not-counted": ("forgetting the + 1 for the first step", "das + 1 für den ersten Schritt vergessen"),
    "not-normalised": ("not scaling the solution to the sum 1", "die Lösung nicht auf die Summe 1 normiert"),
    "one-of-many": (
        "giving one stationary distribution where there are many",
        "nur eine von vielen stationären Verteilungen angegeben",
    ),
    "one-way-is-enough": (
        "joining states that are connected in one direction only",
        "Zustände zusammengefasst, die nur in einer Richtung verbunden sind",
    ),
    "closed-classes-only": ("listing only the closed classes", "nur die abgeschlossenen Klassen genannt"),
    "shortest-return": (
        "giving the shortest return instead of the greatest common divisor",
        "die kürzeste Rückkehr statt des größten gemeinsamen Teilers angegeben",
    ),
    "greedy-path": (
        "choosing the best next state at each step, without looking ahead",
        "in jedem Schritt ohne Vorausschau den besten nächsten Zustand gewählt",
    ),
    "not-traced-back": (
        "picking the largest entry at each time instead of going back from the end",
        "zu jeder Zeit den größten Eintrag gewählt, statt vom Ende aus zurückzugehen",
    ),
    "sum-for-max": (
        "summing over the paths instead of taking their maximum",
        "über die Pfade summiert, statt das Maximum zu nehmen",
    ),
    "moves-ignored": (
        "choosing each state by its output alone",
        "jeden Zustand allein nach seiner Ausgabe gewählt",
    ),
    "path-reversed": ("writing the path from its end", "den Pfad von hinten aufgeschrieben"),
}
