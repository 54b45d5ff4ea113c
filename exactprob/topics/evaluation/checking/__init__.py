"""The parts of the second route. None of them uses a confusion matrix or a ranking of a trial."""
