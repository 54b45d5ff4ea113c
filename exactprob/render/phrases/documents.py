PHRASES = {
    "problem": ("Problem {number}", "Aufgabe {number}"),
    "titled": ("Problem {number}: {title}", "Aufgabe {number}: {title}"),
    "about": ("≈ {value}", "≈ {value}"),
    "point": ("{points} point", "{points} Punkt"),
    "points": ("{points} points", "{points} Punkte"),
    "solutions": ("Solutions", "Lösungen"),
    "key": ("Answer key", "Ergebnisse"),
    "questions": ("Questions", "Aufgaben"),
    "undefined": ("undefined: {reason}", "nicht definiert: {reason}"),
    "next_step": ("Next step", "Nächster Schritt"),
    "all_steps": ("Show all", "Alles zeigen"),
}
