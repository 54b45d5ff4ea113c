"""The practice site. Its script fills the gaps of its own phrases, so those hold plain {names} only."""

PHRASES = {
    "title": ("Practice", "Übungen"),
    "problems": ("Problems", "Aufgaben"),
    "answer_to": ("Your answer to {id})", "Ihre Antwort zu {id})"),
    "a_value": (
        "The result, or your working line by line",
        "Das Ergebnis oder Ihr Rechenweg, Zeile für Zeile",
    ),
    "yes_or_no": ("Yes or no, with your working if you like", "Ja oder Nein, gern mit Rechenweg"),
    "a_name": ("Its name, with your working if you like", "Der Name, gern mit Rechenweg"),
    "a_list": ("In order, such as (a, b, c)", "Der Reihe nach, etwa (a; b; c)"),
    "a_set": ("The members, with commas between them", "Die Elemente, durch Kommas getrennt"),
    "a_table": ("The table, one row on each line", "Die Tabelle, Zeile für Zeile"),
    "a_function": (
        "Each formula with its range, such as 2x for 0 < x < 1",
        "Jede Formel mit ihrem Bereich, etwa 2x für 0 < x < 1",
    ),
    "in_words": (
        "Write it in your own words, then compare",
        "Antworten Sie in eigenen Worten, und vergleichen Sie dann",
    ),
    "check": ("Check", "Prüfen"),
    "check_keys": ("Ctrl + Enter", "Strg + Eingabe"),
    "hint": ("Hint", "Hinweis"),
    "next_hint": ("Next hint", "Nächster Hinweis"),
    "no_more_hints": ("No more hints", "Keine weiteren Hinweise"),
    "next_law": ("Next for {term}: {law}.", "Weiter bei {term}: {law}."),
    "next": ("Next: {law}.", "Weiter: {law}."),
    "table": ("This table helps:", "Diese Tabelle hilft:"),
    "asked_before": ("You need {term}, from part {id}).", "Sie brauchen {term} aus Teil {id})."),
    "left_open": ("{words} …", "{words} …"),
    "solution": ("Show the solution", "Lösung zeigen"),
    "new_numbers": ("Try new numbers", "Mit neuen Zahlen üben"),
    "earlier_numbers": ("Previous numbers", "Vorige Zahlen"),
    "next_problem": ("Next problem", "Nächste Aufgabe"),
    "which": ("Set {number} of {count}", "Variante {number} von {count}"),
    "score": ("{right} of {count} right", "{right} von {count} richtig"),
    "read_as": ("Read as", "Gelesen als"),
    "false_step": ("step {step} does not hold", "Schritt {step} gilt nicht"),
    # One for each verdict.
    "correct": ("Correct", "Richtig"),
    "other-convention": ("Right, by another convention", "Richtig, nach anderer Konvention"),
    "follow-through": ("Right method", "Folgerichtig"),
    "imprecise": ("Nearly", "Fast"),
    "wrong": ("Not yet", "Noch nicht"),
    "review": ("Not sure", "Unklar"),
    "blank": ("Nothing to check", "Nichts zu prüfen"),
    "checking": ("Checking…", "Wird geprüft …"),
    "waiting": (
        "The checker is still loading. Your answer will be checked in a moment.",
        "Die Prüfung wird noch geladen. Ihre Antwort wird gleich geprüft.",
    ),
    "loading": ("Loading the checker…", "Die Prüfung wird geladen …"),
    "ready": ("The checker is ready", "Die Prüfung ist bereit"),
    "too_slow": (
        "This took too long to check. Try a shorter answer, or smaller numbers.",
        "Die Prüfung hat zu lange gedauert. Versuchen Sie es kürzer oder mit kleineren Zahlen.",
    ),
    "not_checked": (
        "This could not be checked. Try writing it more plainly, or compare it with the solution.",
        "Das ließ sich nicht prüfen. Schreiben Sie es einfacher, oder vergleichen Sie mit der Lösung.",
    ),
    "failed": (
        "The checker could not be loaded. Check your connection and reload the page. Hints and solutions still work.",
        "Die Prüfung ließ sich nicht laden. Prüfen Sie die Verbindung, und laden Sie die Seite neu. Hinweise und "
        "Lösungen funktionieren weiter.",
    ),
    "not_loaded": (
        "These numbers could not be loaded. Check your connection and reload the page.",
        "Diese Zahlen ließen sich nicht laden. Prüfen Sie die Verbindung, und laden Sie die Seite neu.",
    ),
    "from_file": (
        "Opened as a file, this page cannot check answers. Put its folder on a web server; or run "
        "“python3 -m http.server --bind 127.0.0.1” in the folder, and open http://127.0.0.1:8000. "
        "“exactprob practice” does the same with --serve.",
        "Als Datei geöffnet kann diese Seite keine Antworten prüfen. Legen Sie ihren Ordner auf einen Webserver; oder "
        "starten Sie darin „python3 -m http.server --bind 127.0.0.1“, und öffnen Sie http://127.0.0.1:8000. "
        "„exactprob practice“ tut dasselbe mit --serve.",
    ),
    "no_script": (
        "Checking answers needs JavaScript. You can still read the problems and their solutions.",
        "Zum Prüfen ist JavaScript nötig. Aufgaben und Lösungen können Sie auch so lesen.",
    ),
    "private": (
        "Your answers stay in this browser. Nothing is sent anywhere.",
        "Ihre Antworten bleiben in diesem Browser. Nichts wird verschickt.",
    ),
    "clear": ("Clear my answers", "Meine Antworten löschen"),
    "really_clear": (
        "Clear all your answers and your progress?",
        "Alle Ihre Antworten und Ihren Fortschritt löschen?",
    ),
}
