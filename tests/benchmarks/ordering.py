"""Orders every COIL object at several spacings, and the real captures, and prints the figures of docs/results.md."""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

PROGRAM = Path(__file__).resolve().parents[2] / "build/vantage"


def run(images, out, every=1):
    words = [PROGRAM, "run", "--images", images, "--out", out, "--set", f"capture.every={every}"]
    done = subprocess.run([*words, "--set", "capture.report=false"], capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def places_off(result):
    """The farthest that a view is from its true place, at the best turn and flip. COIL's names give the truth."""
    with (result / "views.csv").open() as table:
        rows = list(csv.DictReader(table))
    if any(row["status"] != "placed" for row in rows):
        return len(rows)
    numbers = [int(Path(row["image"]).stem.split("__")[1]) for row in rows]
    truth, count = [sorted(numbers).index(number) for number in numbers], len(rows)
    return min(
        max(
            min(shift, count - shift)
            for shift in ((way * true - rank - turn) % count for rank, true in enumerate(truth))
        )
        for way in (1, -1)
        for turn in range(count)
    )


def coil(data, scratch):
    for every in (1, 2, 4, 6):
        for name in ("coil-20", "coil-100"):
            run(data / name, scratch / str(every) / name, every)
        results = sorted((scratch / str(every)).glob("*/obj*"))
        off = {result: places_off(result) for result in results}
        sure = {r for r in results if json.loads((r / "summary.json").read_text())["verdict"] == "reliable"}
        exact = [result for result in results if off[result] == 0]
        print(
            f"{72 // every} views: {len(exact)} of {len(results)} exact, {mean(r in sure for r in exact):.0%} of them",
            f"reliable; {sum(off[r] > 2 for r in sure)} of {len(sure)} reliable ones over two places off",
        )
        print("  not exact:", *(f"{r.parent.name}/{r.name}" for r in results if off[r] > 0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds coil-20, coil-100 and rings/*, each ring with a truth.csv")
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        coil(data, Path(scratch))
        for ring in sorted(data.glob("rings/*/")):
            lines = run(ring, Path(scratch) / ring.name).splitlines()
            print(ring.name, *(line for line in lines if line.startswith(("Verdict", "Against"))))


if __name__ == "__main__":
    main()
