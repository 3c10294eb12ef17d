"""CPU time and peak memory of `gesture train` and `predict`. Usage: gesture_speed.py VANTAGE"""

import subprocess
import sys
import tempfile
from pathlib import Path


def measure(title, command, chunks=()):
    """GNU time measures the program alone, whatever this process holds."""
    timed = ["/usr/bin/time", "-f", f"{title}: %U s of CPU, %e s, %M KiB", *command, "--quiet"]
    with subprocess.Popen(timed, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.stdin.writelines(chunks)
    if process.returncode != 0:
        sys.exit(f"{title} failed")


def main():
    program = sys.argv[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = ["--model", folder / "model"]
        for rows in (10000, 1000, 100):
            make = [program, "run", "--out", folder / "hands", "--set", f"gesture.synthetic={rows}", "--quiet"]
            subprocess.run([*make, "--set", "gesture.size=1"], check=True, stdout=subprocess.DEVNULL)
            train = [program, "gesture", "train", folder / "hands/gesture_train.csv", *model]
            measure(f"train on {7 * rows} rows", train)
        header, *lines = (folder / "hands/gesture_points.csv").read_bytes().splitlines(keepends=True)
        hundred = b"".join(lines[:100])
        for rows in (100, 10**5, 10**6):
            predict = [program, "gesture", "predict", *model]
            measure(f"predict {rows} rows from a pipe", predict, [header, *[hundred] * (rows // 100)])


if __name__ == "__main__":
    main()
