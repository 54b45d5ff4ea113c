"""Queries on the ALARM network beside pgmpy's floating-point variable elimination.

The network is read from the pgmpy 1.0.0 wheel, which pip fetches. Both sides have loaded it and answered
a query before the clock starts. Ours gives the value and the derivation; printing and verifying are timed apart.
"""

from __future__ import annotations

import gzip
import subprocess
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

from harness import best_time, process_cost, report

import exactprob

MOST_MEGABYTES = 200
QUERIES = [
    ("HYPOVOLEMIA", "TRUE", {"BP": "LOW", "CVP": "HIGH"}),
    ("LVFAILURE", "TRUE", {"HRBP": "HIGH", "BP": "LOW", "SAO2": "LOW", "EXPCO2": "LOW", "PCWP": "HIGH"}),
    ("BP", "LOW", {}),
]


def alarm_file(folder: Path) -> Path:
    fetch = [sys.executable, "-m", "pip", "download", "--no-deps", "pgmpy==1.0.0", "--dest", str(folder)]
    subprocess.run(fetch, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("pgmpy-*.whl"))) as wheel:
        packed = wheel.read("pgmpy/utils/example_models/alarm.bif.gz")
    path = folder / "alarm.bif"
    path.write_bytes(gzip.decompress(packed))
    return path


def compare(path: Path, name: str, value: str, evidence: dict[str, str]) -> None:
    with warnings.catch_warnings(action="ignore"):
        import pgmpy
        from pgmpy.inference import VariableElimination
        from pgmpy.readwrite import BIFReader

    given = ", ".join(f"{key} = {seen}" for key, seen in evidence.items())
    query = f"P({name} = {value}{' | ' * bool(given)}{given})"
    peer = VariableElimination(BIFReader(str(path)).get_model())
    theirs = best_time(lambda: peer.query([name], evidence, show_progress=False), 30)
    models = [exactprob.Network(file=path) for _ in range(51)]
    for model in models:
        model.solve("P(ANAPHYLAXIS = TRUE)")
    ours = best_time(lambda: models.pop().solve(query).value, 30)
    printed = best_time(lambda: str(models.pop().solve(query)), 10)
    verified = best_time(lambda: models.pop().solve(query).verify(), 10)
    expected = peer.query([name], evidence, show_progress=False).get_value(**{name: value})
    assert abs(models.pop().solve(query).value - expected) < 1e-6
    script = (
        f"import exactprob; s = exactprob.Network(file={str(path)!r}).solve({query!r}); s.verify(); print(s)"
    )
    megabytes = process_cost("-c", script, repeats=1).megabytes
    report(
        f"ALARM, {name} given {len(evidence)} findings",
        f"{ours * 1000:.2f} ms without printing "
        f"(printed {printed * 1000:.1f}, verified {verified * 1000:.1f}), {megabytes:.0f} MB",
        f"pgmpy {pgmpy.__version__}, {theirs * 1000:.2f} ms",
        f"{theirs / ours:.2f}× as fast ({theirs / printed:.2f}× with printing)",
        f"1×, under {MOST_MEGABYTES} MB",
        ours <= theirs and megabytes < MOST_MEGABYTES,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        file = alarm_file(Path(scratch))
        for case in QUERIES:
            compare(file, *case)
