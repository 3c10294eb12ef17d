"""Gesture accuracy on held-out people, beside an SVM. Usage: gesture_accuracy.py VANTAGE DATA [SET...]

DATA holds hands/hagrid, hands/openhand and hands/uci.
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

FINGERS = np.array(["thumb", "index", "middle", "ring", "pinky"])


def load(path):
    with path.open() as file:
        header, *rows = csv.reader(file)
    return header, np.array(rows)


def as_table(header, rows):
    return "\n".join(",".join(row) for row in [header, *rows]) + "\n"


class Model:
    def __init__(self, program, folder, header, rows):
        self.command = [program, "gesture"]
        self.file = Path(folder) / "model"
        self.call(["train", "-"], header, rows)

    def call(self, words, header, rows):
        command = [*self.command, *words, "--model", self.file]
        return subprocess.run(command, input=as_table(header, rows), capture_output=True, text=True, check=True).stdout

    def predict(self, header, rows, *options):
        answers = list(csv.DictReader(self.call(["predict", *options], header, rows).splitlines()))
        return {key: np.array([answer[key] for answer in answers]) for key in answers[0]}


def summary_features(points):
    """The number of markers, and their mean, deviation, least and greatest value on each axis."""
    count = np.isfinite(points[:, :, :1]).sum(1)
    return np.hstack([count, *(measure(points, 1) for measure in (np.nanmean, np.nanstd, np.nanmin, np.nanmax))])


def svm_by_user(points, labels, users):
    """Accuracy per held-out user, at the best of three penalties as judged on those same users."""
    features = summary_features(points)
    machines = [make_pipeline(StandardScaler(), SVC(C=penalty)) for penalty in (0.1, 1, 10)]
    scores = [cross_val_score(svm, features, labels, groups=users, cv=LeaveOneGroupOut()) for svm in machines]
    return max(scores, key=np.mean)


def markers(program, folder, data):
    """Leaves out one user at a time."""
    header, rows = load(data / "Postures.csv")
    labels, users = rows[:, 0], rows[:, 1]
    ours = []
    for user in np.unique(users):
        test = users == user
        answers = Model(program, folder, header, rows[~test]).predict(header[2:], rows[test, 2:])
        ours.append(np.mean(answers["label"] == labels[test]))
    points = np.where(rows == "?", "nan", rows)[:, 2:].astype(float).reshape(len(rows), -1, 3)
    centred = points - np.nanmean(points, 1, keepdims=True)
    normalised = centred / np.sqrt(np.nanmean(centred**2, (1, 2), keepdims=True))
    for name, scores in (
        ("vantage", ours),
        ("SVM on the glove's coordinates", svm_by_user(points, labels, users)),
        ("SVM without origin and scale", svm_by_user(normalised.round(9), labels, users)),
    ):
        print(f"uci {name}: {np.mean(scores):.4f}, by user {np.round(scores, 3)}")


def shuffled(coordinates, seen, random):
    """The header and rows of the wrist and `seen` random fingertips, and the names of those."""
    points = coordinates.reshape(len(coordinates), 6, -1)
    order = random.random((len(points), 5)).argsort(1)[:, :seen]
    tips = np.take_along_axis(points[:, 1:], order[:, :, None], 1)
    names = ["wrist", *(f"p{i + 1}" for i in range(seen))]
    header = [f"{name}_{axis}" for name in names for axis in "xyz"[: points.shape[2]]]
    return header, np.hstack([points[:, :1], tips]).reshape(len(points), -1), FINGERS[order]


def score_fold(model, rows, idle, random):
    scores = {}
    for case, seen, options in (("five", 5, []), ("four", 4, []), ("four in sequence", 4, ["--sequence"])):
        header, points, names = shuffled(rows[:, 2:], seen, random)
        answers = model.predict(header, points, *options)
        found = np.column_stack([answers[f"p{i + 1}"] for i in range(seen)])
        scores[f"{case}: class"] = np.mean(answers["label"] == rows[:, 0])
        scores[f"{case}: its mean probability"] = answers["probability"].astype(float).mean()
        scores[f"{case}: all fingers"] = np.mean((found == names).all(1))
        scores[f"{case}: their mean probability"] = answers["assignment_probability"].astype(float).mean()
        scores[f"{case}: unknown"] = np.mean(answers["unknown"] == "1")
    if idle.exists():
        scores["idle hands: unknown"] = np.mean(
            model.predict(*shuffled(load(idle)[1], 5, random)[:2])["unknown"] == "1"
        )
    return scores


def fingertips(program, folder, data):
    """Up to three folds, by subject."""
    header, rows = load(data / "fingertips.csv")
    random = np.random.default_rng(1)
    folds = np.unique(rows[:, 1], return_inverse=True)[1] % 3
    scores = []
    for fold in np.unique(folds):
        model = Model(program, folder, header, rows[folds != fold])
        scores.append(score_fold(model, rows[folds == fold], data / "no_gesture.csv", random))
    for key in scores[0]:
        print(f"{data.name} {key} {np.mean([score[key] for score in scores]):.3f}")


def main():
    program, data, *names = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        for name in names or ["hagrid", "openhand", "uci"]:
            (markers if name == "uci" else fingertips)(program, folder, Path(data) / "hands" / name)


if __name__ == "__main__":
    main()
