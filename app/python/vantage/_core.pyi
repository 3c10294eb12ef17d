from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Path: TypeAlias = str | PathLike[str]
_Images: TypeAlias = _Path | ArrayLike | Iterable[_Path | ArrayLike]
_Settings: TypeAlias = Mapping[str, object] | None

__version__: str

class InputError(ValueError): ...

def set_threads(count: int) -> None: ...

class Model:
    @staticmethod
    def load(path: _Path) -> Model: ...
    def save(self, path: _Path) -> None: ...

class Result:
    @property
    def verdict(self) -> Literal["reliable", "ambiguous", "failed"]: ...
    @property
    def reasons(self) -> list[tuple[str, str]]:
        """A code and a sentence each."""
    @property
    def space(self) -> Literal["circle", "sphere"]: ...
    @property
    def closed(self) -> bool: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def statuses(self) -> list[str]: ...
    @property
    def views(self) -> NDArray[np.void]:
        """index, placed, passed, angle, viewpoint, cell, row, confidence, uncertainty and error_score."""
    @property
    def features(self) -> NDArray[np.float64]:
        """features x 4: a normal and a threshold."""
    @property
    def matrix(self) -> NDArray[np.bool_]:
        """views x features: the detections."""
    @property
    def detections(self) -> NDArray[np.void]:
        """view, feature, x and y, for each True of the matrix."""
    @property
    def errors(self) -> NDArray[np.void]:
        """view, feature, spurious, misplaced (if neither, missed), x, y and score, the surest first."""
    @property
    def poses(self) -> NDArray[np.float64]:
        """views x 3 x 4: from the world to a camera with x right, y down and z forward; NaN if there is none."""
    @property
    def intrinsics(self) -> NDArray[np.float64]:
        """views x 3 x 3, in pixels from the picture's top left corner."""
    @property
    def distortions(self) -> NDArray[np.float64]:
        """Each view's radial coefficient, OpenCV's k1."""
    @property
    def points(self) -> NDArray[np.float64]: ...
    @property
    def point_colours(self) -> NDArray[np.uint8]: ...
    @property
    def model(self) -> Model: ...

def run(images: _Images, settings: _Settings = None) -> Result: ...
def place(model: Model, images: _Images, settings: _Settings = None) -> Result: ...

class Fit:
    @property
    def viewpoints(self) -> NDArray[np.float64]: ...
    @property
    def features(self) -> NDArray[np.float64]: ...
    @property
    def cells(self) -> NDArray[np.int32]: ...
    @property
    def matrix(self) -> NDArray[np.bool_]:
        """What the model says that each view sees."""
    @property
    def hamming(self) -> int: ...

class Check:
    @property
    def realisable(self) -> bool: ...
    @property
    def witness(self) -> Fit | None: ...
    @property
    def conflict_views(self) -> list[int]: ...
    @property
    def conflict_features(self) -> list[int]: ...
    def __bool__(self) -> bool: ...

def fit(matrix: ArrayLike, space: Literal["circle", "sphere"] = "circle", settings: _Settings = None) -> Fit: ...
def check(matrix: ArrayLike, central: bool = False) -> Check: ...

class Gesture:
    @property
    def label(self) -> str | None: ...
    @property
    def probability(self) -> float: ...
    @property
    def unknown(self) -> bool: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def assignment_probability(self) -> float: ...
    @property
    def status(self) -> Literal["ok", "no_points", "too_few_points"]: ...

class GestureModel:
    @staticmethod
    def train(
        hands: ArrayLike,
        labels: Iterable[object],
        names: Sequence[str] = ...,
        subjects: Iterable[object] | None = None,
        settings: _Settings = None,
    ) -> GestureModel: ...
    @staticmethod
    def train_on_table(path: _Path, settings: _Settings = None) -> GestureModel: ...
    @staticmethod
    def load(path: _Path) -> GestureModel: ...
    def save(self, path: _Path) -> None: ...
    @property
    def labels(self) -> list[str]: ...
    def predict(self, points: ArrayLike, names: Sequence[str] = ...) -> Gesture: ...

class GestureTracker:
    def __init__(self, model: GestureModel) -> None: ...
    def predict(self, points: ArrayLike, names: Sequence[str] = ...) -> Gesture: ...
