"""The presets against the programs themselves, on random data."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from support import needs

from exactprob import NaiveBayes
from exactprob.files.notices import InputWarning

WEKA = Path("/usr/share/java/weka.jar")  # where Debian puts it
IN_CI = bool(os.environ.get("CI"))


def output(*command, folder=None):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


needs_weka = pytest.mark.skipif(not (IN_CI or WEKA.exists()), reason="Weka is not installed")


def arff(path, attributes, rows):
    header = "".join(f"@attribute {name} {kind}\n" for name, kind in attributes.items())
    path.write_text(f"@relation r\n{header}@data\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    return path


def weka_posteriors(path):
    """Each training row's posterior, to the three places that Weka prints."""
    command = ("java", "-cp", WEKA, "weka.classifiers.bayes.NaiveBayes", "-t", path, "-T", path)
    printed = output(*command, "-p", "0", "-distribution")
    lines = re.findall(r"(?m)^ +\d+ .* (\S+,\S+) *$", printed)
    return [[float(share.strip("*")) for share in line.split(",")] for line in lines]


@needs_weka
def test_categories_agree_with_weka(tmp_path):
    random = Random(0)
    rows = [[random.choice("abc?"), random.choice("uv"), random.choice("ppqr")] for _ in range(30)]
    path = arff(tmp_path / "r.arff", {"f": "{a,b,c,unseen}", "g": "{u,v}", "y": "{p,q,r}"}, rows)
    ours = NaiveBayes(file=path, target="y", convention="weka").predict_proba(path)
    theirs = weka_posteriors(path)
    assert len(theirs) == 30
    for own, expected in zip(ours, theirs, strict=True):
        assert [float(own[name]) for name in "pqr"] == pytest.approx(expected, abs=0.00051)


@needs_weka
def test_a_number_that_is_constant_in_a_class_is_classified_as_weka_does(tmp_path):
    rows = [*[(4, 1, "car")] * 4, (2, 1, "other"), (6, 1, "other"), (8, 1, "other"), (3, 1, "other")]
    path = arff(tmp_path / "r.arff", {"wheels": "numeric", "seats": "numeric", "y": "{car,other}"}, rows)
    model = NaiveBayes(file=path, target="y", convention="weka")
    assert model.predict(path) == ["car" if car > other else "other" for car, other in weka_posteriors(path)]
    solution = model.solve("classify(wheels = 4)")
    assert solution.value == ("car",) and solution.verify() and "Weka" in str(solution)


def has_e1071():
    command = ("Rscript", "-e", "library(e1071)")
    return bool(shutil.which("Rscript")) and subprocess.run(command, capture_output=True).returncode == 0


@needs("Rscript")
@pytest.mark.parametrize("laplace", [0, 1])
def test_categories_numbers_and_gaps_agree_with_r(laplace, tmp_path):
    if not (IN_CI or has_e1071()):
        pytest.skip("R has no package e1071")
    random = Random(laplace)
    rows = [(random.choice(["a", "b", "c", "NA"]), random.choice([*range(30), "NA"]), y) for y in "pq" * 30]
    rows = [row for row in rows if row[:2] != ("NA", "NA")]
    (tmp_path / "r.csv").write_text("f,x,y\n" + "".join("{},{},{}\n".format(*row) for row in rows))
    script = (
        f"d <- read.csv('r.csv', stringsAsFactors = TRUE); m <- e1071::naiveBayes(y ~ ., d, laplace = {laplace});"
        "cat(format(predict(m, d, type = 'raw')[, 'p'], digits = 15))"
    )
    theirs = list(map(float, output("Rscript", "-e", script, folder=tmp_path).split()))
    model = NaiveBayes(file=tmp_path / "r.csv", target="y", convention="r", smoothing=laplace, gaussian=["x"])
    assert [float(row["p"]) for row in model.predict_proba(tmp_path / "r.csv")] == pytest.approx(
        theirs, rel=1e-9
    )


def test_numbers_are_categories_under_the_r_preset_only_with_a_warning():
    with pytest.warns(InputWarning, match="each number of x counts as a category"):
        NaiveBayes(data="x y\n1 p\n1 q\n2 p\n2 q", target="y", convention="r")
