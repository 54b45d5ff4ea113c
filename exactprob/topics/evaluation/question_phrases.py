"""The sentences that ask this topic's questions."""

PHRASES = {
    "accuracy_alone": ("Find the accuracy.", "Bestimmen Sie die Accuracy."),
    "baseline_alone": (
        "What accuracy is reached by always predicting the largest class?",
        "Welche Accuracy erreicht man, wenn man immer die größte Klasse vorhersagt?",
    ),
    "kappa_alone": ("Find Cohen’s kappa.", "Bestimmen Sie Cohens Kappa."),
    "auc_alone": ("Find the area under the ROC curve.", "Bestimmen Sie die Fläche unter der ROC-Kurve."),
    "auc": (
        "Find the area under the ROC curve for the class {what}.",
        "Bestimmen Sie die Fläche unter der ROC-Kurve für die Klasse {what}.",
    ),
    "roc_alone": ("Give the points of the ROC curve.", "Geben Sie die Punkte der ROC-Kurve an."),
    "roc": (
        "Give the points of the ROC curve for the class {what}.",
        "Geben Sie die Punkte der ROC-Kurve für die Klasse {what} an.",
    ),
    "error_rate_alone": ("Find the error rate.", "Bestimmen Sie die Fehlerrate."),
    "precision_alone": ("Find the precision.", "Bestimmen Sie die Precision."),
    "recall_alone": ("Find the recall.", "Bestimmen Sie den Recall."),
    "specificity_alone": ("Find the specificity.", "Bestimmen Sie die Spezifität."),
    "f1_alone": ("Find the F₁ score.", "Bestimmen Sie das F₁-Maß."),
    "fbeta_alone": ("Find the F score with β = {beta}.", "Bestimmen Sie das F-Maß mit β = {beta}."),
    "fbeta": (
        "Find the F score with β = {beta} for the class {what}.",
        "Bestimmen Sie das F-Maß mit β = {beta} für die Klasse {what}.",
    ),
    "confusion_alone": ("Give the confusion matrix.", "Geben Sie die Konfusionsmatrix an."),
    "precision": (
        "Find the precision for the class {what}.",
        "Bestimmen Sie die Precision für die Klasse {what}.",
    ),
    "recall": ("Find the recall for the class {what}.", "Bestimmen Sie den Recall für die Klasse {what}."),
    "specificity": (
        "Find the specificity for the class {what}.",
        "Bestimmen Sie die Spezifität für die Klasse {what}.",
    ),
    "f1": ("Find the F₁ score for the class {what}.", "Bestimmen Sie das F₁-Maß für die Klasse {what}."),
    "macro": ("Find the macro average of {what}.", "Bestimmen Sie das Makro-Mittel {what}."),
    "micro": ("Find the micro average of {what}.", "Bestimmen Sie das Mikro-Mittel {what}."),
    "weighted": (
        "Find the average of {what}, weighted by class size.",
        "Bestimmen Sie das nach Klassengröße gewichtete Mittel {what}.",
    ),
    "fold_mean": (
        "Find the mean of {what} over the folds.",
        "Bestimmen Sie das Mittel {what} über alle Folds.",
    ),
    "metric": ("{name}", "von {name}"),
    "metric_accuracy": ("the accuracy", "der Accuracy"),
    "metric_precision": ("the precision", "der Precision"),
    "metric_recall": ("the recall", "des Recalls"),
    "metric_specificity": ("the specificity", "der Spezifität"),
    "metric_f1": ("the F₁ score", "des F₁-Maßes"),
    "metric_fbeta": ("the F score with β = {beta}", "des F-Maßes mit β = {beta}"),
    "metric_kappa": ("Cohen’s kappa", "von Cohens Kappa"),
    "metric_error_rate": ("the error rate", "der Fehlerrate"),
    "metric_for": ("{metric} for the class {name}", "{metric} für die Klasse {name}"),
    "fold": ("Which rows are tested in fold {what}?", "Welche Zeilen werden in Fold {what} getestet?"),
}
