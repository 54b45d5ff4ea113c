PHRASES = {
    # The statement and the problem
    "hard": ("a hard margin", "einen harten Rand"),
    "soft": ("a soft margin with {C}", "einen weichen Rand mit {C}"),
    "linear": ("The SVM {f} has {margin}.", "Die SVM {f} hat {margin}."),
    "kernel": (
        "The SVM has {margin} and the kernel {kernel}.",
        "Die SVM hat {margin} und den Kern {kernel}.",
    ),
    "points": (
        "Row {i} is the point {x} with the class {y}.",
        "Zeile {i} ist der Punkt {x} mit der Klasse {y}.",
    ),
    "renumbered": ("The others are numbered from 1.", "Die übrigen sind ab 1 nummeriert."),
    "classes": (
        "Class {positive} has {plus}, and class {negative} has {minus}.",
        "Für die Klasse {positive} ist {plus}, für die Klasse {negative} ist {minus}.",
    ),
    "minimise": (
        "Minimise {objective} subject to {constraints} for each row {i}.",
        "Minimiere {objective} unter {constraints} für jede Zeile {i}.",
    ),
    "minimise_listed": (
        "Minimise {objective} subject to {constraints} for each row {i}:",
        "Minimiere {objective} unter {constraints} für jede Zeile {i}:",
    ),
    "row": ("row {row}", "Zeile {row}"),
    "rows": ("{rows:row|rows} {rows}", "{rows:Zeile|Zeilen} {rows}"),
    "many_rows": ("{count} rows", "{count} Zeilen"),
    "math": ("{math}", "{math}"),
    # Kernels
    "map_intro": (
        "The kernel is a dot product of features:",
        "Der Kern ist ein Skalarprodukt von Merkmalen:",
    ),
    "multiply_out": ("multiply out", "ausmultiplizieren"),
    "map": ("Here the feature map is", "Dabei ist die Merkmalsabbildung"),
    "gram": (
        "The Gram matrix holds the kernel of each pair of rows, for example:",
        "Die Gram-Matrix enthält den Kern für jedes Paar von Zeilen, zum Beispiel:",
    ),
    "dual": (
        "The dual problem is to maximise, subject to {constraints},",
        "Im dualen Problem maximiert man unter {constraints}",
    ),
    "decision_function": ("The decision function is then {f}.", "Die Entscheidungsfunktion ist dann {f}."),
    # No solution
    "same_point": (
        "Rows {rows} are the same point, {point}, in both classes.",
        "Die Zeilen {rows} sind derselbe Punkt {point} in beiden Klassen.",
    ),
    "witness": (
        "One point is a weighted mean of rows in each of the classes {classes}, so it lies in both convex hulls:",
        "Ein Punkt ist in beiden Klassen, {classes}, ein gewichtetes Mittel von Zeilen, liegt also in beiden "
        "konvexen Hüllen:",
    ),
    "mapped_witness": (
        "In the kernel’s feature space, one point lies in the convex hulls of both classes, {classes}:",
        "Im Merkmalsraum des Kerns liegt ein Punkt in den konvexen Hüllen beider Klassen, {classes}:",
    ),
    "witness_argument": (
        "There the decision function would have to be both positive and negative.",
        "Dort müsste die Entscheidungsfunktion zugleich positiv und negativ sein.",
    ),
    "not_separable": (
        "no linear boundary separates the classes, so there is no hard margin; set C for a soft one",
        "keine lineare Grenze trennt die Klassen, also gibt es keinen harten Rand; mit C wird er weich",
    ),
    "not_separable_by_kernel": (
        "this kernel does not separate the classes, so there is no hard margin; set C for a soft one",
        "dieser Kern trennt die Klassen nicht, also gibt es keinen harten Rand; mit C wird er weich",
    ),
    # The solution
    "stationary": ("At the optimum {w}, with {constraints}.", "Im Optimum ist {w} mit {constraints}."),
    "on_margin": ("{rows} on the margin", "{rows} auf dem Rand"),
    "at_cap": ("{rows} with {alpha}", "{rows} mit {alpha}"),
    "try": (
        "As support vectors try {groups}; the other rows get {zero}.",
        "Ansatz für die Stützvektoren: {groups}; für die übrigen Zeilen ist {zero}.",
    ),
    "try_all": ("As support vectors try {groups}.", "Ansatz für die Stützvektoren: {groups}."),
    "margin_equations": (
        "A row on the margin has {equation}:",
        "Für eine Zeile auf dem Rand gilt {equation}:",
    ),
    "dot_products": ("Their dot products are:", "Ihre Skalarprodukte sind:"),
    "kernel_values": ("Their Gram matrix is:", "Ihre Gram-Matrix ist:"),
    "system": (
        "A row on the margin has {equation}. With {balance}, that makes {count} linear equations.",
        "Für eine Zeile auf dem Rand gilt {equation}. Mit {balance} sind das {count} lineare Gleichungen.",
    ),
    "solved": ("Solving gives {values}.", "Auflösen ergibt {values}."),
    "solved_with": ("With {known}, solving gives {values}.", "Mit {known} ergibt das Auflösen {values}."),
    "no_equation": (
        "No equation fixes {b}: a support vector only needs {capped}, and any other row {zero}. "
        "The tightest of these bounds are:",
        "Keine Gleichung legt {b} fest: Ein Stützvektor braucht nur {capped}, jede andere Zeile {zero}. "
        "Die engsten dieser Schranken sind:",
    ),
    "about": ("about {range}", "etwa {range}"),
    "one_bias": ("Together they give {b}.", "Zusammen ergeben sie {b}."),
    "many_biases": (
        "So {b} is not unique: any value with {range} is optimal. We take the middle, {middle}.",
        "Also ist {b} nicht eindeutig: Jeder Wert mit {range} ist optimal. Wir nehmen die Mitte, {middle}.",
    ),
    "kkt": ("Check the KKT conditions, {cases}:", "Probe mit den KKT-Bedingungen, {cases}:"),
    "balanced": ("Finally, check {balance}:", "Zuletzt die Probe für {balance}:"),
    "case": ("{need} where {case}", "{need} für {case}"),
    "head_case": ("case", "Fall"),
    "head_rows": ("rows", "Zeilen"),
    "head_nearest": ("tightest {margin}", "knappstes {margin}"),
    "head_position": ("position", "Lage"),
    "outside": ("beyond the margin", "jenseits des Rands"),
    "on": ("on the margin", "auf dem Rand"),
    "inside": ("inside the margin", "innerhalb des Rands"),
    "on_boundary": ("on the boundary", "auf der Grenze"),
    "misclassified": ("misclassified", "falsch klassifiziert"),
    "elsewhere": ("not {position}", "nicht {position}"),
    "certified": ("All hold, so the solution is optimal.", "Alle gelten, also ist die Lösung optimal."),
    "certified_by_intervals": (
        "All hold, as interval arithmetic confirms, so the solution is optimal.",
        "Alle gelten, wie Intervallarithmetik bestätigt, also ist die Lösung optimal.",
    ),
    "flat": (
        "Since {w}, there is no boundary: {f} everywhere.",
        "Wegen {w} gibt es keine Grenze: Überall ist {f}.",
    ),
    "boundary": (
        "The boundary is {line}, and the margin’s width is {margin}.",
        "Die Grenze ist {line}, und der Rand hat die Breite {margin}.",
    ),
    "margin": ("The margin’s width is {margin}.", "Der Rand hat die Breite {margin}."),
    "many_alphas": (
        "The multipliers {alpha} are not unique, although {w} is. Those shown give the first rows as much "
        "weight as possible.",
        "Die Multiplikatoren {alpha} sind anders als {w} nicht eindeutig. Die gezeigten gewichten die ersten "
        "Zeilen so stark wie möglich.",
    ),
    "many_alphas_unordered": (
        "The multipliers {alpha} are not unique, although {w} is. Those shown are one choice.",
        "Die Multiplikatoren {alpha} sind anders als {w} nicht eindeutig. Gezeigt ist eine mögliche Wahl.",
    ),
    "another": ("Changing to {values} is optimal too.", "Auch der Wechsel zu {values} ist optimal."),
    # Single questions
    "not_support": ("not a support vector", "kein Stützvektor"),
    "is_capped": ("at the bound {C}", "an der Schranke {C}"),
    "from_equations": ("from the equations", "aus den Gleichungen"),
    "support": (
        "The support vectors are the rows with {positive}: {rows}.",
        "Die Stützvektoren sind die Zeilen mit {positive}: {rows}.",
    ),
    "no_margin": ("{w} is zero, so there is no boundary", "{w} ist null, also gibt es keine Grenze"),
    "no_weights": (
        "under this kernel {w} lies in the feature space, so the data’s columns have no weights",
        "bei diesem Kern liegt {w} im Merkmalsraum, also haben die Spalten der Daten keine Gewichte",
    ),
    "since": ("since {fact}", "wegen {fact}"),
    "new_point": ("For {x}:", "Für {x}:"),
    "tie": (
        "The point lies on the boundary: it is a tie between {winners}.",
        "Der Punkt liegt auf der Grenze: Gleichstand zwischen {winners}.",
    ),
    "class_depends": (
        "Another optimal {b} would decide differently.",
        "Ein anderes optimales {b} würde anders entscheiden.",
    ),
    # margin_width()
    "planes": (
        "Scale {w} and {b} so that the nearest points of the two classes, {positive} and {negative}, "
        "lie on the margin planes:",
        "Skaliere {w} und {b} so, dass die nächsten Punkte beider Klassen, {positive} und {negative}, "
        "auf den Randebenen liegen:",
    ),
    "subtract": ("subtract the equations", "Gleichungen subtrahieren"),
    "distance": (
        "Both planes are perpendicular to {w}, so their distance is the part of {difference} along {w}:",
        "Beide Ebenen stehen senkrecht auf {w}, ihr Abstand ist also der Anteil von {difference} in Richtung {w}:",
    ),
    "along_normal": ("divide by the length of {w}", "durch die Länge von {w} teilen"),
    "widest": (
        "So the widest margin has the least {norm}. With classes {y}, each point must lie on or beyond its plane:",
        "Der breiteste Rand hat also das kleinste {norm}. Mit Klassen {y} muss jeder Punkt auf oder hinter "
        "seiner Ebene liegen:",
    ),
    "over": ("over {over}", "über {over}"),
    "subject_to": ("subject to this for every {i}", "Nebenbedingung für jedes {i}"),
    "softened": (
        "A soft margin lets each point fall short by a slack {slack}, at a price {C} (also written {other}):",
        "Ein weicher Rand erlaubt jedem Punkt einen Schlupf {slack} zum Preis {C} (auch {other} geschrieben):",
    ),
    # Each completes "This is right with …" and "Das ist richtig mit …"
    "other_optimum": ("another optimal {name}", "einem anderen optimalen {name}"),
    "all_on_margin": (
        "every row on the margin counted, even where {zero}",
        "allen Zeilen auf dem Rand, auch denen mit {zero}",
    ),
    # Each completes "This is consistent with …" and "Das passt zu diesem Fehler: …"
    "sign_flipped": (
        "swapping the classes, which reverses the signs of {w} and {b}",
        "die Klassen vertauscht, was die Vorzeichen von {w} und {b} umkehrt",
    ),
    "wrong_scale": (
        "the right boundary, but {w} and {b} not scaled so that {rule} on the margin",
        "die richtige Grenze, aber {w} und {b} nicht so skaliert, dass auf dem Rand {rule} gilt",
    ),
    "bias_omitted": ("leaving out {b}", "{b} weggelassen"),
    "bias_subtracted": ("subtracting {b} instead of adding it", "{b} subtrahiert statt addiert"),
    "half_margin": (
        "giving {half}, the distance from the boundary to one side, instead of the full width {full}",
        "den Abstand {half} von der Grenze zu einer Seite statt der vollen Breite {full} angegeben",
    ),
    "negative_slack": (
        "letting the slack go below 0 for a point beyond the margin",
        "für einen Punkt jenseits des Rands einen negativen Schlupf angegeben",
    ),
    "violators_omitted": (
        "leaving out the rows that violate the margin",
        "die Zeilen weggelassen, die den Rand verletzen",
    ),
    "picture_support_vector": ("support vector", "Stützvektor"),
    "picture_boundary": ("boundary", "Trenngerade"),
    "picture_margin": ("margin", "Rand"),
    "picture_new_point": ("new point", "neuer Punkt"),
    "picture": ("Points and decision boundary", "Punkte und Trenngerade"),
}
