"""Spoils one image at a time of the real ring captures, and prints the figures of docs/errors.md."""

import argparse
import csv
import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np

PROGRAM = Path(__file__).resolve().parents[2] / "build/vantage"
LONGEST_SIDE = 640
KINDS = ["smudge", "cover", "copy in place", "copy moved"]
WHOLE_PICTURE = {
    "blur of 2 pixels": lambda picture: cv2.GaussianBlur(picture, None, 2),
    "blur of 3 pixels": lambda picture: cv2.GaussianBlur(picture, None, 3),
    "channels rotated": lambda picture: np.roll(picture, 1, 2),
    "no colour": lambda picture: cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY),
    "sound, 40% darker": lambda picture: picture * 0.6,
    "sound, a cast of 10%": lambda picture: picture * (0.9, 1, 1.1),
}


def rows(table):
    with table.open() as file:
        return list(csv.DictReader(file))


def run(images, out, *settings):
    words = [PROGRAM, "run", "--images", images, "--out", out, "--set", "capture.report=false", *settings]
    # Status 1 is a failed verdict, which still has a result.
    assert subprocess.run(words, check=False, capture_output=True).returncode <= 1


def scores_in(out):
    return {row["image"]: float(row["error_score"]) for row in rows(out / "views.csv") if row["status"] == "placed"}


def read_ring(folder):
    pictures = [cv2.imread(str(folder / row["image"])) for row in rows(folder / "truth.csv")]
    scale = min(1, LONGEST_SIDE / max(pictures[0].shape))
    return [cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for picture in pictures]


def square_at_a_corner(picture, random):
    """A square an eighth of the shorter side wide, about one of the 30 strongest corners."""
    side = min(picture.shape[:2]) // 8
    corners = cv2.goodFeaturesToTrack(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 30, 0.01, side / 4)
    middle = random.choice(corners)[0, ::-1].astype(int)
    top, left = np.clip(middle - side // 2, 0, np.array(picture.shape[:2]) - side)
    return np.s_[top : top + side, left : left + side]


def spoil(picture, far_side, kind, random):
    source = square_at_a_corner(far_side, random)
    square = source if kind == "copy in place" else square_at_a_corner(picture, random)
    spoiled = picture.copy()
    if kind == "smudge":
        spoiled[square] = cv2.GaussianBlur(picture, None, min(picture.shape[:2]) / 64)[square]
    else:
        spoiled[square] = (110, 130, 180) if kind == "cover" else far_side[source]
    return spoiled, square


def trial(pictures, folder, kind, random):
    """Whether the spoiled image is flagged above all others, and whether its worst defect lies in the fault too."""
    index = random.integers(len(pictures))
    spoiled, (down, across) = spoil(pictures[index], pictures[index - len(pictures) // 3], kind, random)
    file = folder / "images" / f"{index}.ppm"
    cv2.imwrite(str(file), spoiled)
    run(file.parent, folder / "out")
    cv2.imwrite(str(file), pictures[index])
    scores, defects = scores_in(folder / "out"), rows(folder / "out/defects.csv")
    found = scores.get(file.name, 0) >= max(1, *scores.values())
    if not found:
        return False, False
    left, top, right, bottom = (float(defects[0][side]) for side in ("left", "top", "right", "bottom"))
    return True, across.start <= (left + right) / 2 <= across.stop and down.start <= (top + bottom) / 2 <= down.stop


def placed_trials(pictures, folder):
    """A model of every second view, and the views between changed as a whole. Says for each whether it failed."""
    for name in ("training", "new"):
        (folder / name).mkdir()
    for index, picture in enumerate(pictures):
        if index % 2 == 0:
            cv2.imwrite(str(folder / "training" / f"{index}.ppm"), picture)
        else:
            for kind, change in WHOLE_PICTURE.items():
                cv2.imwrite(str(folder / "new" / f"{kind}.{index}.bmp"), change(picture))
    run(folder / "training", folder / "model")
    words = [PROGRAM, "place", folder / "model/model.vantage", "--images", folder / "new", "--out", folder / "placed"]
    subprocess.run(words, check=True, capture_output=True)
    views = rows(folder / "placed/views.csv")
    return {kind: [row["check"] != "pass" for row in views if row["image"].startswith(kind)] for kind in WHOLE_PICTURE}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with rings/, spins/, walks/ and coil-20/")
    parser.add_argument("--trials", type=int, default=8, help="per ring and kind of fault")
    options = parser.parse_args()
    random = np.random.default_rng(1)
    outcomes = {kind: [] for kind in KINDS}
    failures = {kind: [] for kind in WHOLE_PICTURE}
    for ring in sorted(options.data.glob("rings/*/")):
        with tempfile.TemporaryDirectory() as scratch:
            folder, pictures = Path(scratch), read_ring(ring)
            (folder / "images").mkdir()
            for index, picture in enumerate(pictures):
                cv2.imwrite(str(folder / "images" / f"{index}.ppm"), picture)
            for kind in KINDS:
                outcomes[kind] += [trial(pictures, folder, kind, random) for _ in range(options.trials)]
            for kind, failed in placed_trials(pictures, folder).items():
                failures[kind] += failed
    for kind, failed in failures.items():
        print(f"{kind}: {sum(failed)} of {len(failed)} failed")
    for kind, results in outcomes.items():
        found, located = np.sum(results, axis=0)
        print(f"{kind}: of {len(results)}, {found} flagged first and {located} located")

    for pattern, every in (("rings/*/", 1), ("spins/*/", 1), ("walks/*/", 1), ("coil-20", 2)):
        checks = []
        for capture in options.data.glob(pattern):
            with tempfile.TemporaryDirectory() as out:
                run(capture, out, "--set", f"capture.every={every}")
                placed = [row for table in Path(out).rglob("views.csv") for row in rows(table) if row["rank"]]
                checks += [row["check"] for row in placed]
        print(f"{pattern}: of {len(checks)}, {checks.count('fail')} flagged and {checks.count('unchecked')} unchecked")


if __name__ == "__main__":
    main()
