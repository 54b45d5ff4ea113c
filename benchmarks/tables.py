"""Reading a CSV file, beside pandas, and at ten times the size."""

from __future__ import annotations

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import process_cost, report

OURS = "import sys; from exactprob.files.tables.reading import read_data; rows = read_data(file=sys.argv[1])"
AS_NUMBERS = "\nfor name in rows.columns: rows.scaled(name)"
PEER = "import sys, pandas; pandas.read_csv(sys.argv[1])"


def main() -> None:
    random = np.random.default_rng(0)
    kinds = {
        "labels": (random.choice(["low", "medium", "high", "very high"], (100_000, 20)), OURS),
        "decimals": (random.normal(0, 5, (100_000, 20)).round(3), OURS + AS_NUMBERS),
    }
    with tempfile.TemporaryDirectory() as folder:
        usual, large = Path(folder, "usual.csv"), Path(folder, "large.csv")
        for kind, (cells, program) in kinds.items():
            pd.DataFrame(cells).add_prefix("x").to_csv(usual, index=False)
            header, _, body = usual.read_bytes().partition(b"\n")
            large.write_bytes(header + b"\n" + body * 10)
            ours, peer = process_cost("-c", program, usual), process_cost("-c", PEER, usual)
            tenfold = process_cost("-c", program, large, repeats=2)
            shown = [f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in (ours, peer, tenfold)]
            time, memory = ours.seconds / peer.seconds, ours.megabytes / peer.megabytes
            result = f"{time:.2f}× the time, {memory:.2f}× the memory"
            work = f"Read 100,000 × 20 {kind}, with start-up"
            report(work, shown[0], f"pandas {shown[1]}", result, "at most 1×", max(time, memory) <= 1)
            time, memory = tenfold.seconds / ours.seconds, tenfold.megabytes / ours.megabytes
            result = f"{time:.1f}× the time, {memory:.1f}× the memory"
            work = f"Read 1,000,000 × 20 {kind}"
            report(work, shown[2], f"a tenth: {shown[0]}", result, "at most 12×", max(time, memory) <= 12)


if __name__ == "__main__":
    main()
