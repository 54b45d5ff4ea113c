"""Naive Bayes from CSV files to an accuracy, beside scikit-learn.

Times are taken inside this process, so the peers' slow imports do not count against them. Each side reads a
training file and a test file of the stated size. Ours also derives and verifies the answer.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import best_time, process_cost, report

FEATURES = 20
CLASSES = np.array(["alpha", "beta", "gamma"])


def write(path: Path, columns: dict[str, list[str]]) -> None:
    lines = map(",".join, zip(*columns.values(), strict=True))
    path.write_text("\n".join([",".join(columns), *lines, ""]), "utf-8")


def categories(random: np.random.Generator, classes: np.ndarray) -> dict[str, list[str]]:
    values = np.array(["red", "green", "blue", "yellow", "white"], dtype=object)
    leaning = (random.random(len(classes)) < 0.15 for _ in range(FEATURES))
    codes = (np.where(leans, classes, random.integers(0, 5, len(classes))) for leans in leaning)
    return {f"f{index}": values[column].tolist() for index, column in enumerate(codes)}


def numbers(random: np.random.Generator, classes: np.ndarray) -> dict[str, list[str]]:
    return {
        f"f{index}": [f"{x:.3f}" for x in random.normal(10 + classes, 4).tolist()]
        for index in range(FEATURES)
    }


def documents(random: np.random.Generator, classes: np.ndarray) -> dict[str, list[str]]:
    """200 words each, from 20,000 with Zipf's frequencies."""
    words, shares = np.array([f"w{rank}" for rank in range(20_002)], dtype=object), 1 / np.arange(1, 20_001)
    ranks = random.choice(20_000, (len(classes), 200), p=shares / shares.sum())
    ranks += classes[:, None] * (random.random(ranks.shape) < 0.05)
    return {"text": list(map(" ".join, words[ranks].tolist()))}


KINDS = {
    "categorical": (categories, "smoothing = 1"),
    "gaussian": (numbers, f'variance = "population"\ngaussian = {[f"f{i}" for i in range(FEATURES)]}'),
    "words": (documents, 'smoothing = 1\nwords = "text"'),
}


def make(folder: Path, kind: str, rows: int, evaluation: str = 'test = "test.csv"') -> Path:
    folder = folder / f"{kind}{rows}"
    folder.mkdir()
    random, (features, keys) = np.random.default_rng(rows), KINDS[kind]
    for name in ("train.csv", "test.csv"):
        classes = random.integers(0, len(CLASSES), rows)
        write(folder / name, {**features(random, classes), "y": CLASSES[classes].tolist()})
    (folder / "problem.toml").write_text(
        f'[naive_bayes]\ntarget = "y"\nfile = "train.csv"\n{keys}\n[evaluation]\n{evaluation}\n'
        '[questions]\na = "accuracy"\n'
    )
    return folder


def ours(folder: Path) -> float:
    import exactprob

    solution = exactprob.load(folder / "problem.toml").solve()["a"]
    solution.verify()
    return float(solution.value)


def peer(folder: Path, kind: str) -> float:
    import pandas as pd
    from sklearn import naive_bayes

    train, test = pd.read_csv(folder / "train.csv"), pd.read_csv(folder / "test.csv")
    known, wanted = train.pop("y"), test.pop("y")
    if kind == "gaussian":
        return naive_bayes.GaussianNB().fit(train, known).score(test, wanted)
    if kind == "words":
        from sklearn.feature_extraction.text import CountVectorizer

        encoder, model, train, test = CountVectorizer(), naive_bayes.MultinomialNB(), train.text, test.text
    else:
        from sklearn.preprocessing import OrdinalEncoder

        encoder, model = OrdinalEncoder(), naive_bayes.CategoricalNB()
    return model.fit(encoder.fit_transform(train), known).score(encoder.transform(test), wanted)


def peer_leaving_one_out(folder: Path) -> float:
    import pandas as pd
    from sklearn.model_selection import LeaveOneOut, cross_val_score
    from sklearn.naive_bayes import CategoricalNB
    from sklearn.preprocessing import OrdinalEncoder

    rows = pd.read_csv(folder / "train.csv")
    classes = rows.pop("y").to_numpy()
    return cross_val_score(
        CategoricalNB(), OrdinalEncoder().fit_transform(rows), classes, cv=LeaveOneOut()
    ).mean()


def race(
    work: str, folder: Path, theirs: Callable[[], float], name: str, factor: float, repeats: int
) -> None:
    accuracies: list[float] = []
    peer_time = best_time(lambda: accuracies.append(theirs()), repeats)
    assert abs(ours(folder) - accuracies[0]) < 1e-9, f"{work}: the accuracies differ"
    own_time = best_time(lambda: ours(folder), 5 if repeats == 1 else repeats)
    ratio = peer_time / own_time
    report(
        work,
        f"{own_time:.3f} s",
        f"{name}: {peer_time:.2f} s",
        f"{ratio:.1f}× as fast",
        f"{factor}×",
        ratio >= factor,
    )


def memory(folder: Path) -> None:
    own = peak(folder)
    theirs = process_cost(__file__, folder, "categorical", repeats=1).megabytes
    report(
        "The same, peak memory of a process",
        f"{own:.0f} MB",
        f"{theirs:.0f} MB",
        f"{own / theirs:.2f}×",
        "below 1×",
        own < theirs,
    )


def peak(folder: Path) -> float:
    return process_cost("-m", "exactprob", "solve", folder / "problem.toml", repeats=1).megabytes


def growth(work: str, small: Path, large: Path) -> None:
    time = best_time(lambda: ours(large), 2) / best_time(lambda: ours(small), 3)
    space = peak(large) / peak(small)
    result = f"{time:.1f}× the time, {space:.1f}× the peak memory of a process"
    report(f"Ten times the rows, {work}", result, "", "", "12×", max(time, space) <= 12)


def ties(rows: int = 3_000) -> None:
    """Few distinct rows in balanced classes, so that a large share of the predictions are ties."""
    from exactprob import NaiveBayes
    from exactprob.topics.naive_bayes.predicting.cases import Cases
    from exactprob.topics.naive_bayes.predicting.predictions import exact_winners
    from exactprob.topics.shared.model import topic_of

    random = np.random.default_rng(0)
    table = random.integers(0, 2, (rows // 2, 6))
    table = np.vstack([table, table[:, ::-1]])
    data = {
        **{f"f{index}": table[:, index].tolist() for index in range(6)},
        "y": ["a"] * (rows // 2) + ["b"] * (rows // 2),
    }
    topic = topic_of(NaiveBayes(data=data, target="y", smoothing=1))
    predicted = topic.predict(topic.rows)
    cases = Cases(topic.model.roles, topic.model.domains, topic.rows)
    exact = [winners for _, winners in exact_winners(topic.model, cases, range(rows))]
    tied, differing = sum(len(winners) > 1 for winners in exact), sum(map(tuple.__ne__, predicted, exact))
    report(
        f"{rows:,} rows with {tied} ties",
        "floats first",
        "all in integers",
        f"{differing} differ",
        "0",
        not differing,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        large = {kind: make(root, kind, 10_000 if kind == "words" else 100_000) for kind in KINDS}
        for kind, work, name, factor in (
            ("categorical", "100,000 rows × 20 categories", "pandas, OrdinalEncoder, CategoricalNB", 4),
            ("words", "10,000 documents of 200 words", "CountVectorizer, MultinomialNB", 1),
            ("gaussian", "100,000 rows × 20 numbers", "pandas, GaussianNB", 0.5),
        ):
            race(work, large[kind], lambda kind=kind: peer(large[kind], kind), name, factor, 2)
            if kind == "categorical":
                memory(large[kind])
        few = make(root, "categorical", 1_000, 'folds = "leave-one-out"')
        race("Leave-one-out, 1,000 rows × 20", few, lambda: peer_leaving_one_out(few), "scikit-learn", 100, 1)
        for kind in KINDS:
            growth(kind, make(root, kind, 1_000 if kind == "words" else 10_000), large[kind])
        ties()


if __name__ == "__main__":
    if sys.argv[1:]:
        peer(Path(sys.argv[1]), sys.argv[2])
    else:
        main()
