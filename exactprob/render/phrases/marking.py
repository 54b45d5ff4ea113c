"""Feedback, addressed to the student."""

PHRASES = {
    "in_prose": ("This question is marked by a person.", "Diese Frage wird von Hand bewertet."),
    "correct": ("Correct.", "Richtig."),
    "blank": ("No answer was given.", "Es wurde keine Antwort gegeben."),
    "wrong": ("This is not right.", "Das ist nicht richtig."),
    "answer": ("The answer is {answer}.", "Die Lösung ist {answer}."),
    "answer_about": ("The answer is about {answer}.", "Die Lösung ist etwa {answer}."),
    "our_answer": (
        "With this problem’s convention it is {answer}.",
        "Mit der Konvention der Aufgabe: {answer}.",
    ),
    "convention": ("This is right with {words}.", "Richtig unter einer anderen Konvention: {words}."),
    "follows": (
        "This follows correctly from your {questions:answer|answers} to {questions}.",
        "Das ist folgerichtig nach {questions:Ihrer Antwort|Ihren Antworten} zu {questions}.",
    ),
    "may_follow": (
        "This may follow from your {questions:answer|answers} to {questions}, or match by chance.",
        "Das kann aus {questions:Ihrer Antwort|Ihren Antworten} zu {questions} folgen oder zufällig passen.",
    ),
    "consistent": ("It is consistent with {mistakes}.", "Das passt zu diesem Fehler: {mistakes}."),
    "no_mistake": ("It matches no common mistake.", "Es passt zu keinem häufigen Fehler."),
    "truncated": (
        "The last digit is cut off; round it instead.",
        "Die letzte Stelle ist abgeschnitten statt gerundet.",
    ),
    "few_digits": (
        "This is rounded too far: give the exact value, or at least {digits} significant {digits:digit|digits}.",
        "Zu grob gerundet: Geben Sie den exakten Wert oder mindestens {digits} "
        "{digits:gültige Ziffer|gültige Ziffern} an.",
    ),
    "rounded_early": (
        "This is what rounding on the way gives; keep exact values until the last step.",
        "Das ergibt sich mit gerundeten Zwischenwerten; runden Sie erst im letzten Schritt.",
    ),
    "no_percent_sign": (
        "As a percentage, this needs its % sign.",
        "Als Prozentwert braucht das ein %-Zeichen.",
    ),
    "not_reduced": (
        "The value is right, but not one fraction in lowest terms.",
        "Der Wert stimmt, ist aber kein vollständig gekürzter Bruch.",
    ),
    "false_step": ("Step {step}, {claim}, does not hold.", "Schritt {step}, {claim}, gilt nicht."),
    "false_value": (
        "Step {step} does not hold: {left} is {value}, not {right}.",
        "Schritt {step} gilt nicht: {left} ist {value}, nicht {right}.",
    ),
    "false_about": (
        "Step {step} does not hold: {left} is about {value}, not {right}.",
        "Schritt {step} gilt nicht: {left} ist etwa {value}, nicht {right}.",
    ),
    "right_at_last": (
        "The final answer is right, but this working does not lead to it.",
        "Das Ergebnis stimmt, folgt aber nicht aus dieser Rechnung.",
    ),
    "bare_step": ("Step {step} does not hold.", "Schritt {step} gilt nicht."),
    "factor": (
        "Factor {place} should be {right}, not {typed}.",
        "Faktor {place} müsste {right} sein, nicht {typed}.",
    ),
    "factor_named": (
        "Factor {place} should be {term} = {right}, not {typed}.",
        "Faktor {place} müsste {term} = {right} sein, nicht {typed}.",
    ),
    "factor_hidden": ("Check factor {place}, {typed}.", "Prüfen Sie Faktor {place}, {typed}."),
    "factor_named_hidden": (
        "Check factor {place}, {typed}, which stands for {term}.",
        "Prüfen Sie Faktor {place}, {typed}, der für {term} steht.",
    ),
    "only_near": (
        "A fraction counts as exact, and this one is only near the answer.",
        "Ein Bruch gilt als exakt, und dieser liegt nur nahe an der Lösung.",
    ),
    "or_with": ("{first}, or with {second}", "{first}; oder zu diesem: {second}"),
    "components": (
        "Check {places:component|components} {places}.",
        "Prüfen Sie {places:Komponente|die Komponenten} {places}.",
    ),
    "rows": ("Check the {rows:row|rows} for {rows}.", "Prüfen Sie {rows:die Zeile|die Zeilen} für {rows}."),
    "missing": (
        "{count} {count:member is|members are} missing.",
        "Es {count:fehlt|fehlen} {count} {count:Element|Elemente}.",
    ),
    "extra": (
        "{count} of those listed {count:does|do} not belong.",
        "{count} der genannten Elemente {count:gehört|gehören} nicht dazu.",
    ),
    "will_be_read": ("It needs marking by hand.", "Die Antwort muss von Hand bewertet werden."),
    "say_it_plainly": (
        "Try writing it more plainly, or compare it with the solution.",
        "Schreiben Sie es einfacher, oder vergleichen Sie mit der Lösung.",
    ),
    "unreadable": ("This could not be read as an answer.", "Das ließ sich nicht als Antwort lesen."),
    "range_missing": (
        "The formula does not say where it holds.",
        "Bei der Formel fehlt der Bereich, in dem sie gilt.",
    ),
    "ends_differ": (
        "The function differs only at the ends of its pieces.",
        "Die Funktion weicht nur an den Enden ihrer Abschnitte ab.",
    ),
    "not_judged": ("This could not be checked.", "Das ließ sich nicht prüfen."),
    "marker_fault": (
        "A fault in the program kept this from being marked.",
        "Ein Programmfehler hat die Bewertung verhindert.",
    ),
    "ambiguous": ("This can be read in more than one way.", "Das lässt sich verschieden lesen."),
    "several": ("This gives more than one answer.", "Hier steht mehr als eine Antwort."),
    "no_value": ("No final value could be read here.", "Hier ließ sich kein Endergebnis lesen."),
    "no_class": (
        "This does not name one of the classes, {choices:or}.",
        "Das nennt keine der Klassen {choices:or}.",
    ),
    "no_truth": ("This says neither yes nor no.", "Hier steht weder Ja noch Nein."),
    "no_set": (
        "This could not be read as a set such as {{1, 3}}.",
        "Das ließ sich nicht als Menge wie {{1; 3}} lesen.",
    ),
    "no_sequence": (
        "This could not be read as one sequence of {count} {count:value|values}.",
        "Das ließ sich nicht als eine Folge von {count} {count:Wert|Werten} lesen.",
    ),
    "no_groups": (
        "This could not be read as groups such as {{1}}, {{2, 3}}.",
        "Das ließ sich nicht als Gruppen wie {{1}}, {{2; 3}} lesen.",
    ),
    "no_vector": (
        "This could not be read as a vector of {count} {count:number|numbers}.",
        "Das ließ sich nicht als Vektor mit {count} {count:Zahl|Zahlen} lesen.",
    ),
    "no_table": (
        "This could not be read as the whole table, row by row.",
        "Das ließ sich nicht als vollständige Tabelle lesen.",
    ),
    "other_order": (
        "These are the table’s values in other places.",
        "Das sind die Werte der Tabelle an anderen Stellen.",
    ),
    "other_form": (
        "No step is false, but this does not end in the form asked for.",
        "Kein Schritt ist falsch, aber am Ende steht nicht die verlangte Form.",
    ),
    "part_of_tie": (
        "This class has the highest score, but not alone.",
        "Diese Klasse hat den höchsten Wert, aber nicht als einzige.",
    ),
    "score_for_posterior": (
        "Step {step} sets a probability equal to its score, where ∝ belongs; the rest holds.",
        "Schritt {step} setzt eine Wahrscheinlichkeit mit ihrem Score gleich, wo ∝ stehen müsste; der Rest stimmt.",
    ),
    "doubtful_words": (
        "Step {step} was read as {claim}, which does not hold; its words or names may mean something else.",
        "Schritt {step} wurde als {claim} gelesen und gilt so nicht; Wörter oder Namen können anders gemeint sein.",
    ),
    "doubtful_name": (
        "Step {step}, {claim}, does not hold, unless its left side is a name for something else.",
        "Schritt {step}, {claim}, gilt nicht, außer die linke Seite bezeichnet etwas anderes.",
    ),
    "doubtful_test": (
        "Step {step}, {claim}, does not hold, but may be the equation that is being tested.",
        "Schritt {step}, {claim}, gilt nicht, kann aber die geprüfte Gleichung sein.",
    ),
    "slip_score": (
        "In step {step}, a probability stands for a class’s score or posterior: name the features, and write ∝ "
        "before a score.",
        "In Schritt {step} steht eine Wahrscheinlichkeit für den Score oder die A-posteriori-Wahrscheinlichkeit: "
        "Nennen Sie die Merkmale, und schreiben Sie ∝ vor einen Score.",
    ),
    "slip_running": (
        "In step {step}, the two sides are not equal: start a new line for the next operation.",
        "In Schritt {step} sind die Seiten nicht gleich: Beginnen Sie für die nächste Rechnung eine neue Zeile.",
    ),
    "slip_total": (
        "In step {step}, = stands for the total of the lines above: write that calculation out.",
        "In Schritt {step} steht = für das Ergebnis aller Zeilen darüber: Schreiben Sie diese Rechnung aus.",
    ),
    "slip_brackets": (
        "Step {step} holds only with brackets around the numerator or the denominator.",
        "Schritt {step} gilt nur mit Klammern um Zähler oder Nenner.",
    ),
    "slip_percent": ("In step {step}, a % sign is missing.", "In Schritt {step} fehlt ein %-Zeichen."),
    "needs_brackets": (
        "This is right only with brackets around the numerator or the denominator.",
        "Das stimmt nur mit Klammern um Zähler oder Nenner.",
    ),
    "two_values": ("This gives both {one} and {other}.", "Hier steht sowohl {one} als auch {other}."),
    "taken_back": (
        "The words after the value may take it back.",
        "Die Worte nach dem Wert nehmen ihn vielleicht zurück.",
    ),
    "by_the_way": (
        "It is not clear that this number is meant as the answer.",
        "Es ist unklar, ob diese Zahl die Antwort sein soll.",
    ),
    "unclear_words": ("“{words}” could not be read safely.", "„{words}“ ließ sich nicht sicher lesen."),
    "other_subject": (
        "The value is given for “{label}”, which is not what the question asks for.",
        "Der Wert wird für „{label}“ angegeben; danach ist nicht gefragt.",
    ),
    "unsure_subject": (
        "The value is given for “{label}”, which may not be what the question asks for.",
        "Der Wert wird für „{label}“ angegeben; danach ist vielleicht nicht gefragt.",
    ),
    "rounds_to_key": (
        "The rounded result fits, but {working} is not exactly the answer.",
        "Das gerundete Ergebnis passt, aber {working} ist nicht genau die Lösung.",
    ),
    "rough_fraction": (
        "This fraction is near the answer, and may be meant as rounded.",
        "Dieser Bruch liegt nahe an der Lösung und ist vielleicht als gerundet gemeint.",
    ),
    "rounded_coarsely": (
        "This is far from the answer, but rounding to one digit on the way would give it.",
        "Das liegt weit von der Lösung, ergäbe sich aber mit auf eine Ziffer gerundeten Zwischenwerten.",
    ),
    "reversed_question": (
        "The question has its own wording, so yes and no may be meant the other way round.",
        "Die Frage ist eigens formuliert, daher können Ja und Nein umgekehrt gemeint sein.",
    ),
    "read_no_value": ("no value", "kein Wert"),
    "not_whole": (
        "The answer is a whole number: give it exactly.",
        "Die Lösung ist eine ganze Zahl: Geben Sie sie genau an.",
    ),
    "no_percent_sign_or_digits": (
        "As a percentage, this needs its % sign, and rounding to at least {digits} significant {digits:digit|digits}.",
        "Als Prozentwert braucht das ein %-Zeichen und mindestens {digits} richtig gerundete {digits:Ziffer|Ziffern}.",
    ),
    "date": (
        "This looks like a fraction that a spreadsheet turned into a date; no reading of it is the answer.",
        "Das sieht aus wie ein Bruch, den eine Tabellenkalkulation zum Datum gemacht hat; keine Lesart stimmt.",
    ),
    "date_of_key": (
        "This looks like a fraction that a spreadsheet turned into a date; read as {reading}, it is right.",
        "Das sieht aus wie ein Bruch, den eine Tabellenkalkulation zum Datum gemacht hat; als {reading} stimmt er.",
    ),
    "division_by_zero": ("This divides by 0.", "Hier wird durch 0 geteilt."),
    "too_long": ("This is over {most} characters long.", "Das ist länger als {most} Zeichen."),
    "too_deep": (
        "This is nested over {most} levels deep.",
        "Das ist tiefer als {most} Ebenen verschachtelt.",
    ),
    "too_large": ("This is too large to compute.", "Das ist zu groß zum Ausrechnen."),
}
