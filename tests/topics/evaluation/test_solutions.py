from fractions import Fraction

import pytest
from click.testing import CliRunner
from support import lines, solved

import exactprob as ep
from exactprob.cli import commands
from exactprob.topics.evaluation.phrases import PHRASES

MATRIX = "actual/predicted  ill  well\nill  8  2\nwell  4  36"
SCREENING = ep.Evaluation(confusion=MATRIX)
NEVER = ep.Evaluation(confusion="actual/predicted a b\na 3 0\nb 1 0")
ROWS = "x,y\nu,P\nu,Q\nv,Q\nv,P\nu,P\nv,Q\n"


def bayes(**keys):
    return ep.NaiveBayes(data=ROWS, target="y", **keys)


def test_f1_is_worked_from_precision_and_recall():
    assert lines(SCREENING.solve("f1(ill)"))[-8:] == [
        "With ill as the positive class, TP = 8, FP = 4, FN = 2 and TN = 36.",
        "precision(ill) = TP / (TP + FP) right among those predicted ill",
        "= 8 / (8 + 4) = 8/12 = 2/3 ≈ 0.667",
        "recall(ill) = TP / (TP + FN) found among the actual ill",
        "= 8 / (8 + 2) = 8/10 = 4/5 = 0.8",
        "F₁(ill) = 2 × precision(ill) × recall(ill)/(precision(ill) + recall(ill)) harmonic mean",
        "= (2 × 2/3 × 4/5)/(2/3 + 4/5) from above",
        "= 8/11 ≈ 0.727",
    ]


def test_a_matrix_reads_the_same_either_way_round_and_in_any_order():
    turned = ep.Evaluation(
        confusion="Predicted \\ Actual | Well | Ill | Σ\nill | 4 | 8 | 12\nwell | 36 | 2 | 38"
    )
    for query in ("precision(ill)", "recall(ill)", "kappa", "baseline", "auc"):
        assert turned.solve(query).value == SCREENING.solve(query).value
    assert turned.solve("confusion").value == (
        ("predicted/actual", "ill", "well"),
        ("ill", 8, 4),
        ("well", 2, 36),
    )


def test_probabilities_and_arithmetic_work_beside_the_metrics():
    solution = SCREENING.solve("recall(ill) - P(predicted = ill | actual = ill)")
    assert solution.verify() and solution.value == 0
    model = ep.Evaluation(classifier=bayes(), folds=2)
    assert model.solve("P(y = P | x = u)").value == Fraction(2, 3)
    mixed = model.solve("baseline + P(y = P | x = u)")
    assert mixed.verify() and mixed.value == Fraction(7, 6)


def test_zero_over_zero_is_undefined_with_its_reason():
    for query in ("precision(b)", "macro(precision)"):
        solution = NEVER.solve(query)
        assert solution.value is None
        assert "nothing is predicted as b, so its precision is 0/0" in " ".join(lines(solution))
    assert NEVER.solve("f1(b)").value == 0


def test_rows_without_a_prediction_are_left_out_and_case_is_no_new_class():
    solution = ep.Evaluation(data="actual predicted\nYes yes\nNo ?\nNo yes\nNo no").solve("accuracy")
    assert solution.value == Fraction(2, 3)
    assert lines(solution)[0] == "1 row lacks a value for predicted and is left out."


def test_ties_go_to_the_first_class_and_are_counted():
    # Without rows 5 and 6, each value has one P and one Q.
    solution = ep.Evaluation(classifier=bayes(), folds=3).solve("confusion")
    assert solution.value[1:] == (("P", 2, 1), ("Q", 2, 1))
    assert "For 2 examples, classes tie" in " ".join(lines(solution))
    assert "A tie goes to the first class in the order P, Q." in " ".join(lines(solution))


@pytest.mark.parametrize(
    ("data", "query", "rests_on_a_tie"),
    [
        (ROWS, "accuracy", True),
        (ROWS, "confusion", True),
        (ROWS, "1 - fold_mean(accuracy)", True),
        (ROWS, "baseline", False),
        (ROWS, "auc(P)", False),
        (ROWS, "fold(1)", False),
        ("x y\nu P\nv Q\nu P\nv Q\nw P\nv Q", "accuracy", True),  # every class scores 0 for w
        ("x y\nu P\nv Q\nu P\nv Q\nu P\nv Q", "accuracy", False),
    ],
)
def test_a_derivation_says_whether_it_rests_on_the_rule_for_ties(data, query, rests_on_a_tie):
    model = ep.Evaluation(classifier=ep.NaiveBayes(data=data, target="y"), folds=3)
    assert model.solve(query)._worked.derivation.broke_tie is rests_on_a_tie


def test_a_class_without_training_rows_does_not_win_a_tie_at_zero():
    model = ep.Evaluation(
        classifier=ep.NaiveBayes(data="x y\nu P\nv Q\nv Q", target="y"), folds="leave-one-out"
    )
    assert model.solve("accuracy").value == Fraction(2, 3)


def test_a_test_file_may_spell_differently_and_hold_a_new_class(tmp_path):
    (tmp_path / "test.csv").write_text("y;x;note\nyes;u;a\nno;u;b\nmaybe;v;c\n?;v;d\n")
    classifier = ep.NaiveBayes(data="x y\nu Yes\nu Yes\nv No", target="y", smoothing=1)
    model = ep.Evaluation(classifier=classifier, test=tmp_path / "test.csv")
    assert model.solve("confusion").value[1:] == (("Yes", 1, 0, 0), ("No", 1, 0, 0), ("maybe", 0, 1, 0))
    (tmp_path / "test.csv").write_text("y,z\nYes,u\n")
    with pytest.raises(ep.InputError, match="the test rows have no column x"):
        ep.Evaluation(classifier=classifier, test=tmp_path / "test.csv")


def test_a_shuffle_stays_the_same_for_good():
    # numpy.random.RandomState(0).permutation(6) is 5 2 1 3 0 4.
    assert ep.Evaluation(classifier=bayes(), folds=2, shuffle=0).solve("fold(1)").value == ("2", "3", "6")


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ("folds = 2\nshuffle = 0", "Fold 1 is rows 2, 3 and 6. Fold 2 is rows 1, 4 and 5."),
        ("folds = 2\nstratified = true", "Fold 1 takes the first rows of each class"),
        ("folds = 4", "The folds up to number 2 get one row more"),
        ("folds = 3", "A tie goes to the first class in the order P, Q."),
    ],
)
def test_the_question_sheet_says_enough_to_work_the_folds_by_hand(keys, needed, tmp_path):
    problem = (
        f'[naive_bayes]\ntarget = "y"\ndata = """{ROWS}"""\n[evaluation]\n{keys}\n[questions]\na = "accuracy"'
    )
    (tmp_path / "p.toml").write_text(problem, "utf-8")
    sheet = CliRunner().invoke(commands, ["solve", str(tmp_path / "p.toml"), "--show", "questions"]).output
    assert needed in " ".join(sheet.split())
    assert "predicted" not in sheet


def test_a_support_vector_machine_is_cross_validated():
    machine = ep.SVM(data="x y\n0 a\n5 b\n1 a\n6 b\n2 a\n3 b", target="y", positive="b")
    # Without the last fold the boundary is at 3, where a tie goes to a. The other folds are right.
    assert ep.Evaluation(classifier=machine, folds=3).solve("accuracy").value == Fraction(5, 6)
    # The held-out decision values are -5, -3 and -1/2 for a, and 5, 7 and 0 for b.
    assert ep.Evaluation(classifier=machine, folds=3).solve("auc(b)").value == 1


@pytest.mark.parametrize(
    ("model", "query", "answer", "verdict", "mistake"),
    [
        (SCREENING, "precision(ill)", "TP/(TP+FP) = 8/12 = 0.67", "correct", None),
        (SCREENING, "macro(recall)", "macro(recall) = (8/10 + 36/40)/2 = 0.85", "correct", None),
        (SCREENING, "precision(ill)", "8/10", "wrong", "precision-recall-swapped"),
        (SCREENING, "precision(ill)", "36/38", "wrong", "positive-class-swapped"),
        (SCREENING, "f1(ill)", "11/15", "wrong", "arithmetic-for-harmonic"),
        (SCREENING, "fbeta(ill, 2)", "3/4", "wrong", "beta-not-squared"),
        (SCREENING, "macro(recall)", "44/50", "wrong", "average-confused"),
        (SCREENING, "baseline", "1/2", "wrong", "uniform-baseline"),
        (NEVER, "precision(b)", "undefined", "correct", None),
        (NEVER, "macro(precision)", "3/8", "other-convention", None),
        (NEVER, "f1(b)", "undefined", "other-convention", None),
    ],
)
def test_marking(model, query, answer, verdict, mistake):
    mark = model.solve(query).check(answer)
    assert mark.verdict == verdict
    assert mistake is None or mistake in mark.mistakes


@pytest.mark.parametrize(
    ("keys", "query", "message"),
    [
        ({}, "accuracy", "there is nothing to evaluate"),
        ({"confusion": "A/B x y\nx 1 2\ny 3 4"}, "accuracy", "Write actual/predicted"),
        ({"confusion": "actual/predicted x z\nx 1 2\ny 3 4"}, "accuracy", "Name the classes alike"),
        ({"confusion": MATRIX, "folds": 3}, "accuracy", "folds needs a classifier"),
        ({"confusion": MATRIX}, "precision", "needs one class, as in precision\\(ill\\)"),
        ({"confusion": MATRIX}, "recall(il)", 'Did you mean "ill"'),
        ({"confusion": MATRIX}, "fbeta(ill)", "needs one class, and β"),
        ({"confusion": MATRIX}, "macro(accuracy)", "unknown metric for macro"),
        ({"confusion": MATRIX}, "fold_mean(accuracy)", "there are no folds"),
        ({"data": "actual predicted\nyes 1\nno 0"}, "accuracy", "Name the classes alike"),
        ({"data": "actual s\na 1\nb 0", "scores": "s"}, "auc", "Add positive"),
        ({"data": "actual s\na 1\nb 0", "scores": "s", "positive": "a"}, "accuracy", "Add threshold"),
        ({"classifier": SCREENING, "folds": 2}, "accuracy", "only a classifier"),
        ({"classifier": bayes(), "folds": 7}, "accuracy", "from 2 to 6"),
        ({"classifier": bayes(), "folds": 2, "shuffle": True}, "accuracy", "shuffle takes a seed"),
        ({"classifier": bayes(), "folds": 2}, "fold(3)", "from 1 to 2"),
    ],
)
def test_bad_input_is_explained(keys, query, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Evaluation(**keys).solve(query)


def test_a_problem_prints_in_german():
    text = f'[notation]\nlanguage = "de"\n[evaluation]\nconfusion = """{MATRIX}"""\n[questions]\na = "kappa"'
    assert lines(solved(text)["a"])[0] == "tatsächlich \\ vorhergesagt ill well Σ"
    assert all(len(forms) == 2 for forms in PHRASES.values())
