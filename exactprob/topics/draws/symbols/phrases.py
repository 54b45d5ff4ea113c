PHRASES = {
    "range": (
        "For each whole number {k} from {low} to {high}:",
        "Für jede ganze Zahl {k} von {low} bis {high} gilt:",
    ),
    "up_to": ("For {n} up to {most}:", "Für {n} bis {most} gilt:"),
    "cases": ("each case, times its number of orders", "jeder Fall mal die Zahl seiner Reihenfolgen"),
    "one_case": ("the chance of one order, times their number", "eine Reihenfolge mal deren Anzahl"),
}
