"""Prints the figures of docs/sphere.md: the error on each capture with known cameras, and the cost against a ring."""

import argparse
import csv
import json
import tempfile
from pathlib import Path

import numpy as np
from photographs import vantage


def viewpoints(file):
    with file.open() as lines:
        rows = [row for row in csv.DictReader(lines) if row.get("status", "placed") == "placed"]
    return {row["image"]: [float(row[axis]) for axis in "xyz"] for row in rows}


def degrees_off(result, images):
    """After the best rotation or reflection. A view that was left out counts as 90 degrees off."""
    truth, placed = viewpoints(images / "truth.csv"), viewpoints(result / "views.csv")
    true = np.array(list(truth.values()))
    found = np.array([placed.get(image, [0, 0, 0]) for image in truth])
    left, _, right = np.linalg.svd(found.T @ true)
    return np.degrees(np.arccos(np.clip((found @ left @ right * true).sum(1), -1, 1)))


def report(images, result):
    cost = vantage("run", "--images", images, "--out", result, repeats=1)
    summary, errors = json.loads((result / "summary.json").read_text()), degrees_off(result, images)
    print(
        f"{images.name}: {len(errors)} views, {summary['space']}, {summary['verdict']}, "
        f"median {np.median(errors):.1f}, {np.mean(errors < 15):.0%} within 15; "
        f"{1000 * cost.cpu / len(errors):.1f} ms of CPU per image, {cost.mebibytes:.0f} MiB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds rings/temple and spheres/*, each with truth.csv")
    parser.add_argument("--domes", type=int, nargs="*", default=[], help="also render domes with this many views")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, ring = Path(folder), options.data / "rings/temple"
        cost = vantage("run", "--images", ring, "--out", scratch / "result", repeats=2)
        print(f"temple ring: {1000 * cost.cpu / len(list(ring.glob('*.png'))):.1f} ms of CPU per image")
        for truth in sorted(options.data.glob("spheres/*/truth.csv")):
            report(truth.parent, scratch / "result")
        for views in options.domes:
            vantage("render", "--dome", "--views", views, "--width", 240, "--out", scratch / f"dome{views}", repeats=1)
            report(scratch / f"dome{views}", scratch / "result")


if __name__ == "__main__":
    main()
