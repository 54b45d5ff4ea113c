from exactprob.topics.evaluation.trials import cross_validation, stated
from exactprob.topics.evaluation.trials.confusion import Confusion
from exactprob.topics.naive_bayes.predicting import clear_winners
from exactprob.topics.naive_bayes.topic import NaiveBayesTopic


def break_the_four_counts(monkeypatch):
    count = Confusion.against_rest

    def swapped(self, name):
        right = count(self, name)
        return {**right, "FP": right["FN"], "FN": right["FP"]}

    monkeypatch.setattr(Confusion, "against_rest", swapped)


def break_the_weights_of_rows(monkeypatch):
    count = stated.counted
    monkeypatch.setattr(stated, "counted", lambda keys, weights: count(keys))


def break_the_order_of_scores(monkeypatch):
    rank = stated.ranked
    monkeypatch.setattr(stated, "ranked", lambda *arguments: rank(*arguments)[::-1])


def break_the_stratification(monkeypatch):
    assign = cross_validation.assigned
    monkeypatch.setattr(
        cross_validation, "assigned", lambda classes, count, *_: assign(classes, count, False, None)
    )


def break_the_holding_out_of_predictions(monkeypatch):
    predict = clear_winners.clear_winners
    monkeypatch.setattr(
        clear_winners, "clear_winners", lambda model, cases, folds: predict(model, cases, None)
    )


def break_the_holding_out_of_scores(monkeypatch):
    score = NaiveBayesTopic.confidence
    monkeypatch.setattr(
        NaiveBayesTopic, "confidence", lambda self, label, rows, folds: score(self, label, rows)
    )
