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
        "Minimise {objective} subject to {constraints} for each point {i}.",
        "Minimiere {objective} unter {constraints} für jeden Punkt {i}.",
    ),
    "minimise_listed": (
        "Minimise {objective} subject to {constraints} for each point {i}:",
        "Minimiere {objective} unter {constraints} für jeden Punkt {i}:",
    ),
    "row": ("point {row}", "Punkt {row}"),
    "rows": ("{rows:point|points} {rows}", "{rows:Punkt|Punkte} {rows}"),
    "many_rows": ("{count} points", "{count} Punkte"),
    "math": ("{math}", "{math}"),
    # Kernels
    "map_intro": (
        "The kernel is a dot product of features:",
        "Der Kern ist ein Skalarprodukt von Merkmalen:",
    ),
    "multiply_out": ("multiply out", "ausmultiplizieren"),
    "map": ("Here the feature map is", "Dabei ist die Merkmalsabbildung"),
    "gram": (
        "The Gram matrix holds the kernel of each pair of points, for example:",
        "Die Gram-Matrix enthält den Kern für jedes Paar von Punkten, zum Beispiel:",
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
        "One point is a weighted mean of points in each of the classes {classes}, so it lies in both convex hulls:",
        "Ein Punkt ist in beiden Klassen, {classes}, ein gewichtetes Mittel von Punkten, liegt also in beiden "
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
    # By geometry
    "closest_pair": (
        "The classes come closest at {plus} and {minus}, and no margin is wider than that gap. Take their "
        "perpendicular bisector as the boundary: {w} points from {minus} to {plus}, and {f} rises from −1 to 1.",
        "Die Klassen kommen sich bei {plus} und {minus} am nächsten, und kein Rand ist breiter als diese Lücke. "
        "Wir nehmen die Mittelsenkrechte als Grenze: {w} zeigt von {minus} nach {plus}, und {f} steigt dabei "
        "von −1 auf 1.",
    ),
    "closest_on_line": (
        "The classes come closest at {plus} and {minus}, so the boundary lies halfway between them, and {f} "
        "goes from −1 at {minus} to 1 at {plus}.",
        "Die Klassen kommen sich bei {plus} und {minus} am nächsten. Die Grenze liegt also in der Mitte, und {f} "
        "geht von −1 bei {minus} auf 1 bei {plus}.",
    ),
    "closest_segment": (
        "The classes come closest between {point} and the segment from {first} to {second}, and no margin is "
        "wider than that gap. So put one edge of the margin through {first} and {second}, and the other "
        "through {point}:",
        "Die Klassen kommen sich zwischen {point} und der Strecke von {first} nach {second} am nächsten, und kein "
        "Rand ist breiter als diese Lücke. Wir legen also eine Randgerade durch {first} und {second}, die andere "
        "durch {point}:",
    ),
    "eliminate": ("Subtracting removes {b}:", "Beim Subtrahieren fällt {b} weg:"),
    "row_minus_row": ("point {row} minus point {other}", "Punkt {row} minus Punkt {other}"),
    "check_points": (
        "Every point has {need}, so this is the widest margin:",
        "Für jeden Punkt gilt {need}, also ist dies der breiteste Rand:",
    ),
    "multipliers": (
        "The multipliers satisfy {w} and {balance}{zero}:",
        "Für die Multiplikatoren gilt {w} und {balance}{zero}:",
    ),
    "others_zero": (
        ", with {zero} for the points that were not needed to fix the margin",
        ", mit {zero} für die Punkte, die zum Festlegen des Rands nicht nötig waren",
    ),
    # By the dual
    "stationary": ("At the optimum {w}, with {constraints}.", "Im Optimum ist {w} mit {constraints}."),
    "on_margin": ("{rows} on the margin", "{rows} auf dem Rand"),
    "at_cap": ("{rows} with {alpha}", "{rows} mit {alpha}"),
    "try": (
        "As support vectors try {groups}; the other points get {zero}.",
        "Ansatz für die Stützvektoren: {groups}; für die übrigen Punkte ist {zero}.",
    ),
    "try_all": ("As support vectors try {groups}.", "Ansatz für die Stützvektoren: {groups}."),
    "margin_equations": (
        "A point on the margin has {equation}:",
        "Für einen Punkt auf dem Rand gilt {equation}:",
    ),
    "dot_products": ("Their dot products are:", "Ihre Skalarprodukte sind:"),
    "kernel_values": ("Their Gram matrix is:", "Ihre Gram-Matrix ist:"),
    "system": (
        "A point on the margin has {equation}. With {balance}, that makes {count} linear equations.",
        "Für einen Punkt auf dem Rand gilt {equation}. Mit {balance} sind das {count} lineare Gleichungen.",
    ),
    "solved": ("Solving gives {values}.", "Auflösen ergibt {values}."),
    "solved_with": ("With {known}, solving gives {values}.", "Mit {known} ergibt das Auflösen {values}."),
    "no_equation": (
        "No equation fixes {b}: a support vector only needs {capped}, and any other point {zero}. "
        "The tightest of these bounds are:",
        "Keine Gleichung legt {b} fest: Ein Stützvektor braucht nur {capped}, jeder andere Punkt {zero}. "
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
    "head_rows": ("points", "Punkte"),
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
    "boundary": ("The boundary is where {equation}:", "Die Grenze liegt dort, wo {equation} ist:"),
    "multiplied": ("times {factor}", "mal {factor}"),
    "many_alphas": (
        "The multipliers {alpha} are not unique, although {w} is. Those shown give the first points as much "
        "weight as possible.",
        "Die Multiplikatoren {alpha} sind anders als {w} nicht eindeutig. Die gezeigten gewichten die ersten "
        "Punkte so stark wie möglich.",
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
        "The support vectors are the points with {positive}: {rows}.",
        "Die Stützvektoren sind die Punkte mit {positive}: {rows}.",
    ),
    "support_on_margin": (
        "The support vectors are the points on the margin: {rows}.",
        "Die Stützvektoren sind die Punkte auf dem Rand: {rows}.",
    ),
    "idle": (
        "The {points:point|points} {points} {points:lies|lie} on the margin too, but with {zero} "
        "{points:it is no support vector|they are no support vectors}.",
        "Auch {points} {points:liegt|liegen} auf dem Rand, {points:ist|sind} aber wegen {zero} "
        "{points:kein Stützvektor|keine Stützvektoren}.",
    ),
    "many_idle": (
        "Further points lie on the margin, but with {zero} they are no support vectors.",
        "Weitere Punkte liegen auf dem Rand, sind aber wegen {zero} keine Stützvektoren.",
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
        "every point on the margin counted, even where {zero}",
        "allen Punkten auf dem Rand, auch denen mit {zero}",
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
        "leaving out the points that violate the margin",
        "die Punkte weggelassen, die den Rand verletzen",
    ),
    "picture_support_vector": ("support vector", "Stützvektor"),
    "picture_boundary": ("boundary", "Trenngerade"),
    "picture_margin": ("margin", "Rand"),
    "picture_new_point": ("new point", "neuer Punkt"),
    "picture": ("Points and decision boundary", "Punkte und Trenngerade"),
}
