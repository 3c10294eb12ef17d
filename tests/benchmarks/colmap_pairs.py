"""Compares COLMAP on the pairs of `vantage export pairs` with COLMAP on all pairs, for each folder of images."""

import argparse
import os
import resource
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "build/vantage"


def cpu_seconds(*words):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([str(word) for word in words], check=True, capture_output=True, env=environment)
    return used() - before


def colmap(command, options):
    return cpu_seconds("colmap", command, *(word for key, value in options.items() for word in (f"--{key}", value)))


def matched_pairs(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT COUNT(*) FROM matches").fetchone()[0]


def registered_images(database, images):
    """The size of the largest model; images.bin starts with its count."""
    models = database.with_suffix("")
    models.mkdir()
    colmap("mapper", {"database_path": database, "image_path": images, "output_path": models})
    return max(int.from_bytes(file.read_bytes()[:8], "little") for file in models.glob("*/images.bin"))


def compare(images, scratch, options):
    ordering = cpu_seconds(PROGRAM, "run", "--images", images, "--out", scratch / "result")
    ordering += cpu_seconds(PROGRAM, "export", "pairs", scratch / "result", "--out", scratch / "pairs.txt")
    full, listed = scratch / "all.db", scratch / "listed.db"
    extraction = {"use_gpu": 0, "max_image_size": options.max_image_size, "max_num_features": options.max_features}
    colmap(
        "feature_extractor",
        {"database_path": full, "image_path": images, "ImageReader.single_camera": 1}
        | {f"SiftExtraction.{key}": value for key, value in extraction.items()},
    )
    shutil.copy(full, listed)
    slow = colmap("exhaustive_matcher", {"database_path": full, "SiftMatching.use_gpu": 0})
    pair_options = {"match_list_path": scratch / "pairs.txt", "match_type": "pairs", "SiftMatching.use_gpu": 0}
    fast = colmap("matches_importer", {"database_path": listed} | pair_options)
    # COLMAP drops a line that it cannot read without a word.
    assert matched_pairs(listed) == len((scratch / "pairs.txt").read_text().splitlines())
    cells = [images.name, f"{matched_pairs(full)} / {matched_pairs(listed)}", f"{slow:.1f} / {fast:.1f}"]
    cells += [f"{slow / fast:.1f}", f"{slow / (fast + ordering):.1f}"]
    cells += [" / ".join(str(registered_images(database, images)) for database in (full, listed))]
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--max-image-size", type=int, default=3200)
    parser.add_argument("--max-features", type=int, default=8192)
    options = parser.parse_args()
    print("| capture | pairs, all / listed | matching, CPU s | times less | with Vantage's time | registered |")
    for images in options.folders:
        with tempfile.TemporaryDirectory() as scratch:
            compare(images, Path(scratch), options)


if __name__ == "__main__":
    main()
