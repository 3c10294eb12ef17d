"""Times the commands on photographs and prints the figures of docs/speed.md. Build the target floor_benchmark first."""

import argparse
import itertools
import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2

BUILD = Path(__file__).resolve().parents[2] / "build"
RINGS = ["shoe", "squirrel", "temple"]


@dataclass(order=True)
class Cost:
    seconds: float
    cpu: float
    mebibytes: float


def measure(*words):
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    # GNU time reports the peak of the command alone; a child of this process would inherit ours.
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["time", "-f", "%U %S %M", "-o", usage.name, *map(str, words)]
        subprocess.run(timed, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, **quiet)
        user, system, peak = map(float, usage.read().split())
    return Cost(time.perf_counter() - start, user + system, peak / 1024)


def vantage(*words, repeats=5):
    return min(measure(BUILD / "vantage", *words) for _ in range(repeats))


def floor(images):
    lines = subprocess.check_output([BUILD / "tests/benchmarks/floor_benchmark", images], text=True).splitlines()
    return {name: float(seconds) for name, seconds in map(str.split, lines)}


def script_seconds(images):
    """What a user would write: SIFT at 640 pixels and every pair matched. Its ordering is not even counted."""

    def descriptors(file):
        grey = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
        shrink = 640 / max(640, *grey.shape)
        small = cv2.resize(grey, (0, 0), fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return cv2.SIFT_create(nfeatures=1000).detectAndCompute(small, None)[1]

    start = time.perf_counter()
    with ThreadPoolExecutor() as threads:
        found = list(threads.map(descriptors, [file for file in images.iterdir() if file.suffix != ".csv"]))
    for one, other in itertools.combinations(found, 2):
        cv2.batchDistance(one, other, cv2.CV_32F, K=2)
    return time.perf_counter() - start


def colmap_seconds(images, database):
    extraction = ["feature_extractor", "--image_path", images, "--SiftExtraction.use_gpu", 0]
    matching = ["exhaustive_matcher", "--SiftMatching.use_gpu", 0]
    return sum(measure("colmap", *step, "--database_path", database).seconds for step in (extraction, matching))


def peers(data, scratch):
    for name in RINGS:
        images = data / "rings" / name
        ours = vantage("run", "--images", images, "--out", scratch / name).seconds
        script, colmap = script_seconds(images), colmap_seconds(images, scratch / f"{name}.db")
        print(f"{name}: {ours:.3f} s; script {script / ours:.1f}x; COLMAP {colmap / ours:.0f}x")


def shares(data, scratch):
    for name in RINGS:
        images = data / "rings" / name
        one, two = (vantage("run", "--images", images, "--out", scratch / name, "--threads", n) for n in (1, 2))
        parts = floor(images)
        print(f"{name}: {two}; two threads {one.seconds / two.seconds:.2f}x; of one thread's {one.seconds:.3f} s,")
        print("  " + ", ".join(f"{part} {seconds / one.seconds:.0%}" for part, seconds in parts.items()))


def scale(_data, scratch):
    for views in (360, 3600):
        images = scratch / f"views{views}"
        vantage("render", "--views", views, "--width", 320, "--noise", 2, "--out", images, repeats=1)
        print(f"{views} views: {vantage('run', '--images', images, '--out', scratch / 'result', repeats=1)}")


def doubt(_data, scratch):
    """A plain cup, whose order stays in doubt, beside the teapot. Only larger pictures are tried for cameras."""
    for width in (160, 960):
        seconds = []
        for name, options in (("teapot", []), ("cup", ["--cup"])):
            images = scratch / f"{name}{width}"
            vantage("render", *options, "--width", width, "--noise", 2, "--out", images, repeats=1)
            seconds.append(vantage("run", "--images", images, "--out", scratch / "result").seconds)
        print(f"{width} pixels: a ring in doubt takes {seconds[1] / seconds[0]:.1f}x a sound one's {seconds[0]:.2f} s")


def large(_data, scratch):
    """72 files of 24 megapixels, enlarged from a rendering and given the grain that makes real files slow to decode."""
    small, images = scratch / "small", scratch / "large"
    vantage("render", "--views", 72, "--width", 900, "--height", 600, "--out", small, repeats=1)
    images.mkdir()
    for file in small.glob("*.jpg"):
        picture = cv2.resize(cv2.imread(str(file)), (6000, 4000))
        cv2.imwrite(str(images / file.name), cv2.add(picture, cv2.randu(picture.copy(), (0,) * 3, (12,) * 3)))
    one, two = (
        vantage("run", "--images", images, "--out", scratch / "result", "--threads", n, repeats=2) for n in (1, 2)
    )
    print(f"24 megapixels: {two}; on one thread {one.seconds / floor(images)['decode']:.2f}x the decoding")


def commands(data, scratch):
    ring, sphere, result = data / "rings/temple", data / "spheres/temple", scratch / "temple"
    jobs = {
        "run, ring": ["run", "--images", ring, "--out", result],
        "run, sphere": ["run", "--images", sphere, "--out", scratch / "sphere"],
        "place, ring": ["place", result / "model.vantage", "--images", ring, "--out", scratch / "placed"],
        "inspect": ["inspect", result],
        "export pairs": ["export", "pairs", result, "--out", scratch / "pairs.txt"],
        "export frames": ["export", "frames", result, "--out", scratch / "frames"],
    }
    for name, words in jobs.items():
        print(f"{name}: {vantage(*words, repeats=2)}")


def main():
    parts = {part.__name__: part for part in (peers, shares, scale, doubt, large, commands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds rings/shoe, rings/squirrel, rings/temple and spheres/temple")
    parser.add_argument("parts", nargs="+", choices=list(parts))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.parts:
            parts[part](options.data, Path(scratch))


if __name__ == "__main__":
    main()
