PHRASES = {
    # Tables
    "actual": ("actual", "tatsächlich"),
    "predicted": ("predicted", "vorhergesagt"),
    "class": ("class", "Klasse"),
    "row": ("row", "Zeile"),
    "rows": ("rows", "Zeilen"),
    "fold": ("fold", "Fold"),
    "all": ("all", "alle"),
    "accuracy": ("accuracy", "Accuracy"),
    "tied": ("{label} (tie)", "{label} (Gleichstand)"),
    "actual_down": (
        "In the confusion matrix above, each row is an actual class and each column a predicted one.",
        "In der Konfusionsmatrix oben steht jede Zeile für eine tatsächliche Klasse und jede Spalte für "
        "eine vorhergesagte.",
    ),
    "predicted_down": (
        "In the confusion matrix above, each row is a predicted class and each column an actual one.",
        "In der Konfusionsmatrix oben steht jede Zeile für eine vorhergesagte Klasse und jede Spalte für "
        "eine tatsächliche.",
    ),
    "matrix_not_shown": (
        "With {count} classes, the confusion matrix is too large to print.",
        "Mit {count} Klassen ist die Konfusionsmatrix zu groß zum Abdrucken.",
    ),
    # Where the predictions come from
    "rule": (
        "An example is predicted as {label} when its {score} is at least {least}.",
        "Ein Beispiel wird als {label} vorhergesagt, wenn {score} mindestens {least} ist.",
    ),
    "test_rows": (
        "The classifier is tested on other examples.",
        "Der Klassifikator wird an anderen Beispielen getestet.",
    ),
    "tested": (
        "The trained model classifies the {count} test {count:example|examples}.",
        "Das trainierte Modell klassifiziert {count} {count:Testbeispiel|Testbeispiele}.",
    ),
    "leave_one_out": (
        "Leave-one-out: each of the {count} examples is classified by a model trained on all the others.",
        "Leave-one-out: Jedes der {count} Beispiele wird von einem Modell klassifiziert, das auf allen "
        "anderen trainiert ist.",
    ),
    "folds": (
        "The {rows} rows are split, {order}, into {kind}. Each fold is classified by a model trained on "
        "the other rows.",
        "Die {rows} Zeilen werden {order} in {kind} geteilt. Jeder Fold wird von einem Modell "
        "klassifiziert, das auf den übrigen Zeilen trainiert ist.",
    ),
    "plain": ("{count} folds", "{count} Folds"),
    "stratified": (
        "{count} stratified folds, which share out each class evenly",
        "{count} stratifizierte Folds mit möglichst gleichen Klassenanteilen",
    ),
    "stratified_rule": (
        "Fold 1 takes the first rows of each class, fold 2 the next, and so on. Where a class does not "
        "divide evenly, the folds take turns at getting one row more.",
        "Fold 1 erhält die ersten Zeilen jeder Klasse, Fold 2 die nächsten und so weiter. Geht eine Klasse "
        "nicht auf, erhalten die Folds reihum eine Zeile mehr.",
    ),
    "larger_folds": (
        "The folds up to number {count} get one row more than the others.",
        "Die Folds bis Nummer {count} erhalten eine Zeile mehr als die übrigen.",
    ),
    "in_order": ("in their order", "in ihrer Reihenfolge"),
    "shuffled": ("shuffled with seed {seed}", "mit dem Seed {seed} gemischt und"),
    "confined": (
        "All rows of {classes} lie in one fold{classes:| each}, so they meet a model that has never seen "
        "their class. Stratified folds spread each class out.",
        "Alle Zeilen von {classes} liegen in {classes:|je }einem Fold und treffen so auf ein Modell, das "
        "ihre Klasse nie gesehen hat. Stratifizierte Folds verteilen jede Klasse.",
    ),
    "alone": (
        "There is only one row {classes:of|each of} {classes}, so it meets a model that has never seen its class.",
        "Von {classes} gibt es nur {classes:|je }eine Zeile; sie trifft auf ein Modell, das ihre Klasse "
        "nie gesehen hat.",
    ),
    "first_row": (
        "With {x} for its features, test example {row} has:",
        "Mit seinen Merkmalen {x} ergibt Testbeispiel {row}:",
    ),
    "first_held_out": (
        "Row {row}, with the features {x}, meets a model that is trained on {count} other {count:row|rows}:",
        "Zeile {row} mit den Merkmalen {x} trifft auf ein Modell aus {count} anderen {count:Zeile|Zeilen}:",
    ),
    "other_rows": ("The others follow in the same way.", "Die übrigen ergeben sich ebenso."),
    "ties": (
        "For {count} {count:example|examples}, classes tie for the highest score.",
        "Bei {count} {count:Beispiel|Beispielen} gibt es einen Gleichstand.",
    ),
    "all_zero": (
        "For {count} {count:example|examples}, all classes tie with the score 0.",
        "Bei {count} {count:Beispiel|Beispielen} liegen alle Klassen mit dem Wert 0 gleichauf.",
    ),
    "tie_rule": (
        "A tie goes to the first class in the order {order}.",
        "Bei Gleichstand gewinnt die erste Klasse in der Reihenfolge {order}.",
    ),
    "positive": ("The positive class is {label}.", "Die positive Klasse ist {label}."),
    "fold_table": (
        "The table gives each fold’s class shares and its accuracy.",
        "Die Tabelle nennt für jeden Fold die Klassenanteile und die Accuracy.",
    ),
    "by_posterior": (
        "An example’s score is its posterior for {label}.",
        "Der Wert eines Beispiels ist sein Posterior für {label}.",
    ),
    "by_decision": (
        "An example’s score is its decision value, with the sign that favours {label}.",
        "Der Wert eines Beispiels ist sein Entscheidungswert, mit dem Vorzeichen, das für {label} spricht.",
    ),
    "repeated": (
        "For testing, each row is written out as often as {column} says, and the copies are numbered in order.",
        "Zum Testen wird jede Zeile so oft ausgeschrieben, wie {column} angibt, und fortlaufend nummeriert.",
    ),
    "pooled": (
        "The confusion matrix pools the predictions of all folds.",
        "Die Konfusionsmatrix fasst die Vorhersagen aller Folds zusammen.",
    ),
    "share": ("{own} of {every} {label}", "{own} von {every} {label}"),
    "fold_shares": (
        "Of each class, fold {fold} takes its share: {shares}.",
        "Von jeder Klasse erhält Fold {fold} seinen Anteil: {shares}.",
    ),
    "fold_rows": (
        "Fold {fold} is {count:row|rows} {rows}.",
        "Fold {fold} besteht aus {count:Zeile|den Zeilen} {rows}.",
    ),
    # Reasons
    "four_counts": (
        "With {label} as the positive class, {counts}.",
        "Mit {label} als positiver Klasse ist {counts}.",
    ),
    "diagonal": ("right predictions, out of all", "richtige Vorhersagen unter allen"),
    "off_diagonal": ("wrong predictions, out of all", "falsche Vorhersagen unter allen"),
    "always": ("always predict the largest class, {label}", "immer die größte Klasse {label} vorhersagen"),
    "always_tied": (
        "always predict a largest class, say {label}",
        "immer eine größte Klasse vorhersagen, etwa {label}",
    ),
    "observed": ("observed agreement", "beobachtete Übereinstimmung"),
    "by_chance": ("agreement by chance, from the margins", "zufällige Übereinstimmung, aus den Randsummen"),
    "kappa": ("Cohen’s kappa", "Cohens Kappa"),
    "precision": ("right among those predicted {label}", "richtig unter den als {label} vorhergesagten"),
    "recall": ("found among the actual {label}", "gefunden unter den tatsächlichen {label}"),
    "specificity": (
        "rejected among those that are not {label}",
        "abgelehnt unter denen, die nicht {label} sind",
    ),
    "sensitivity": ("found among the actual {label}", "gefunden unter den tatsächlichen {label}"),
    "npv": ("right among those not predicted {label}", "richtig unter den nicht als {label} vorhergesagten"),
    "fpr": (
        "false alarms among those that are not {label}",
        "Fehlalarme unter denen, die nicht {label} sind",
    ),
    "fnr": ("missed among the actual {label}", "übersehen unter den tatsächlichen {label}"),
    "tp": ("actually {label}, and predicted so", "tatsächlich {label} und so vorhergesagt"),
    "fp": ("predicted {label}, but actually not", "als {label} vorhergesagt, aber tatsächlich nicht"),
    "fn": ("actually {label}, but not predicted so", "tatsächlich {label}, aber nicht so vorhergesagt"),
    "tn": ("neither actually {label} nor predicted so", "weder tatsächlich {label} noch so vorhergesagt"),
    "harmonic": ("harmonic mean", "harmonisches Mittel"),
    "harmonic_beta": ("weighted harmonic mean, {beta}", "gewichtetes harmonisches Mittel, {beta}"),
    "in_counts": ("the harmonic mean, written in counts", "das harmonische Mittel in Anzahlen"),
    "macro": ("mean over the classes", "Mittel über die Klassen"),
    "micro": ("counts summed over the classes", "Anzahlen über die Klassen summiert"),
    "weighted": (
        "each class weighted by its size",
        "jede Klasse mit ihrer Größe gewichtet",
    ),
    "fold_mean": ("mean over the folds", "Mittel über die Folds"),
    # Why there is no value
    "no_FP_TP": (
        "nothing is predicted as {label}, so its {metric} is 0/0",
        "nichts wird als {label} vorhergesagt, also ergibt {metric} 0/0",
    ),
    "no_FN_TN": (
        "everything is predicted as {label}, so its {metric} is 0/0",
        "alles wird als {label} vorhergesagt, also ergibt {metric} 0/0",
    ),
    "no_FN_TP": (
        "no example is actually {label}, so its {metric} is 0/0",
        "kein Beispiel ist tatsächlich {label}, also ergibt {metric} 0/0",
    ),
    "no_FP_TN": (
        "every example is actually {label}, so its {metric} is 0/0",
        "jedes Beispiel ist tatsächlich {label}, also ergibt {metric} 0/0",
    ),
    "no_f": (
        "{label} neither occurs nor is predicted, so its F-score is 0/0",
        "{label} kommt weder vor noch wird es vorhergesagt, also ist das F-Maß 0/0",
    ),
    "no_kappa": (
        "only one class occurs and is predicted, so kappa is 0/0",
        "nur eine Klasse kommt vor und wird vorhergesagt, also ist Kappa 0/0",
    ),
    "in_fold": ("in fold {fold}, {reason}", "Fold {fold}: {reason}"),
    # ROC
    "sizes": (
        "There are {positives} positive and {negatives} negative examples for the class {label}.",
        "Für die Klasse {label} gibt es {positives} positive und {negatives} negative Beispiele.",
    ),
    "thresholds": (
        "Each threshold predicts {label} for the examples that score at least as high.",
        "Jede Schwelle sagt {label} für die Beispiele vorher, deren Wert mindestens so hoch ist.",
    ),
    "one_point": (
        "Predictions without scores give one point of the ROC curve, which is joined to its two ends.",
        "Vorhersagen ohne Scores ergeben einen Punkt der ROC-Kurve, der mit ihren beiden Enden verbunden wird.",
    ),
    "threshold": ("threshold", "Schwelle"),
    "above_all": ("above all", "über allen"),
    "called_positive": ("called positive", "als positiv gilt"),
    "nobody": ("none", "keine"),
    "as_predicted": ("as predicted", "wie vorhergesagt"),
    "everybody": ("all", "alle"),
    "points": (
        "The ROC curve joins the points (FPR, TPR) of the table above.",
        "Die ROC-Kurve verbindet die Punkte (FPR, TPR) der Tabelle oben.",
    ),
    "many_points": (
        "The ROC curve has {count} points, one per threshold, which are too many to print.",
        "Die ROC-Kurve hat {count} Punkte, einen je Schwelle; das sind zu viele zum Abdrucken.",
    ),
    "area": ("width times height under each stretch", "Breite mal Höhe unter jedem Abschnitt"),
    "pairs": (
        "The area is the share of pairs of a positive and a negative example in which the positive one scores "
        "higher, with ties counting half. Pairs in that order: {right}; tied: {tied}.",
        "Die Fläche ist der Anteil der Paare aus einem positiven und einem negativen Beispiel, in denen das "
        "positive höher liegt; Gleichstände zählen halb. Paare in dieser Reihenfolge: {right}; gleichauf: {tied}.",
    ),
    "share_of_pairs": ("share of all pairs", "Anteil an allen Paaren"),
    # Mistakes
    "arithmetic": (
        "taking the arithmetic mean of precision and recall instead of the harmonic",
        "das arithmetische statt des harmonischen Mittels von Precision und Recall genommen",
    ),
    "without_two": (
        "leaving the factor 2 out of the harmonic mean",
        "den Faktor 2 im harmonischen Mittel weggelassen",
    ),
    "guessing": (
        "guessing at random instead of always predicting the largest class",
        "zufällig geraten, statt immer die größte Klasse vorherzusagen",
    ),
    "not_divided": (
        "subtracting the agreement by chance without dividing by what is left",
        "die zufällige Übereinstimmung abgezogen, aber nicht durch den Rest geteilt",
    ),
    "area_above": ("taking the area above the curve", "die Fläche über der Kurve genommen"),
    # Conventions
    "mean_of_folds": (
        "the mean over the folds instead of their pooled predictions",
        "dem Mittel über die Folds statt ihrer zusammengefassten Vorhersagen",
    ),
    "training_majority": (
        "the largest class of the training examples, {label}",
        "der größten Klasse der Trainingsbeispiele, {label}",
    ),
    "harmonic_only": (
        "the F-score taken from precision and recall, which gives 0/0",
        "dem F-Maß aus Precision und Recall, das 0/0 ergibt",
    ),
    "as_zero": ("0/0 counted as 0, as in scikit-learn", "0/0 als 0 gezählt, wie in scikit-learn"),
    "f_of_means": (
        "the harmonic mean of {precision} and {recall}",
        "dem harmonischen Mittel von {precision} und {recall}",
    ),
    "picture_fold": ("fold {number}", "Fold {number}"),
    "picture_row": ("row", "Zeile"),
    "picture_tested": ("test", "Test"),
    "picture_trained": ("training", "Training"),
    "picture_false_positive_rate": ("false positive rate", "Falsch-positiv-Rate"),
    "picture_true_positive_rate": ("true positive rate", "Richtig-positiv-Rate"),
    "picture_folds": ("Rows tested in each fold", "Testzeilen jedes Folds"),
    "picture_roc": ("ROC curve", "ROC-Kurve"),
}
