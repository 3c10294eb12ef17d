"""`import vantage` against planted truth. It needs nothing but NumPy, so it also tests an installed wheel."""

import ast
import tempfile
import threading
import time
import unittest
from pathlib import Path

import numpy as np
import vantage

FINGERS = ["thumb", "index", "middle", "ring", "pinky"]


def photograph(degrees, side=320):
    """A spotted ball on black, through a lens of focal length 1.5 sides, from 4 radii away and 20 degrees above."""
    random = np.random.default_rng(1)
    spots = random.normal(size=(900, 3))
    spots /= np.linalg.norm(spots, axis=1, keepdims=True)
    colours = random.uniform(30, 255, (900, 3)) * [1, 0.8, 0.4]
    turn, tilt = np.radians([degrees, 20])
    back = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
    right = np.array([-np.sin(turn), np.cos(turn), 0])
    y, x = (np.mgrid[:side, :side] + 0.5 - side / 2) / (1.5 * side)
    rays = x[..., None] * right + y[..., None] * np.cross(right, back) - back
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    along = rays @ (4 * back)
    hit = along**2 > 15
    surface = 4 * back - (along[hit] + np.sqrt(along[hit] ** 2 - 15))[:, None] * rays[hit]
    facing = spots @ back > 0
    picture = np.zeros((side, side, 3), np.uint8)
    picture[hit] = colours[facing][(surface.astype("f") @ spots[facing].T.astype("f")).argmax(1)]
    return picture


def turn_errors(found, truth):
    """Degrees, after the best rotation and reflection."""
    options = [np.exp(1j * np.radians(found - sign * truth)) for sign in (1, -1)]
    best = max(options, key=lambda offsets: abs(offsets.mean()))
    return np.abs(np.angle(best / best.mean(), deg=True))


def visible(fit):
    return fit.viewpoints @ fit.features[:, :3].T > fit.features[:, 3]


class ModuleTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.random = np.random.default_rng(2)

    def assert_refused(self, cause, call, *arguments):
        with self.assertRaisesRegex(vantage.InputError, cause):
            call(*arguments)


class PhotographsTest(ModuleTest):
    @classmethod
    def setUpClass(cls):
        cls.truth = np.random.default_rng(3).permutation(np.arange(0, 360, 15))
        cls.pictures = [photograph(degrees) for degrees in cls.truth]
        cls.result = vantage.run([*cls.pictures, np.zeros((320, 320), np.uint8)])

    def test_arrays_are_ordered_and_a_blank_one_is_left_out(self):
        result, views = self.result, self.result.views
        self.assertEqual((result.verdict, result.space, result.closed), ("reliable", "circle", True))
        self.assertLess(turn_errors(views["angle"][:24], self.truth[views["index"][:24]]).max(), 3)
        self.assertEqual((views["index"][24], views["placed"][24], result.statuses[24]), (24, False, "no_features"))
        self.assertTrue(np.isnan(views["angle"][24]))
        expected = views["viewpoint"][:24] @ result.features[:, :3].T > result.features[:, 3]
        self.assertGreater(expected[result.matrix[:24]].mean(), 0.7)
        np.testing.assert_array_equal(
            result.matrix[result.errors["view"], result.errors["feature"]],
            result.errors["spurious"] | result.errors["misplaced"],
        )
        self.assertEqual(len(result.detections), result.matrix.sum())
        self.assertTrue(result.matrix[result.detections["view"], result.detections["feature"]].all())

    def test_the_cameras_project_the_points_onto_the_ball(self):
        result = self.result
        self.assertTrue(np.isnan(result.poses[24]).all())
        for pose, intrinsics in zip(result.poses[:24], result.intrinsics, strict=False):
            pixels = np.c_[result.points, np.ones(len(result.points))] @ (intrinsics @ pose).T
            radii = np.linalg.norm(pixels[:, :2] / pixels[:, 2:] - 160, axis=1)
            self.assertAlmostEqual(np.quantile(radii, 0.97), 480 / np.sqrt(15), delta=6)
        red, _, blue = result.point_colours.mean(0)
        self.assertGreater(red, 1.5 * blue)

    def test_files_give_the_same_as_their_pixels(self):
        for i, picture in enumerate(self.pictures):
            (self.folder / f"{i:02}.ppm").write_bytes(b"P6 320 320 255\n" + picture.tobytes())
        expected = vantage.run(np.stack(self.pictures)).views
        for images in (self.folder, sorted(self.folder.iterdir())):
            np.testing.assert_array_equal(vantage.run(images).views, expected)

    def test_a_saved_model_places_new_pictures_of_any_type(self):
        self.result.model.save(self.folder / "model")
        model, picture = vantage.Model.load(self.folder / "model"), photograph(97)
        views = self.result.views[:24]
        for image in (picture, picture / 255, np.asfortranarray(picture.astype(np.uint16) * 257)):
            angles = np.r_[views["angle"], vantage.place(model, image).views["angle"]]
            self.assertLess(turn_errors(angles, np.r_[self.truth[views["index"]], 97])[-1], 4)

    def test_a_dim_picture_is_placed_at_the_scale_of_its_capture(self):
        def dimmed(picture, share):
            return (picture * (257 * share)).astype(np.uint16)

        pictures = [dimmed(picture, 0.26) for picture in self.pictures]
        vantage.run(pictures).model.save(self.folder / "model")
        darker = dimmed(self.pictures[0], 0.249)
        placed = vantage.place(
            vantage.Model.load(self.folder / "model"), [darker, (darker / 257).round().astype(np.uint8)]
        )
        self.assertEqual(placed.views["error_score"][0], placed.views["error_score"][1])
        self.assertTrue(placed.views["passed"].all())

    def test_bad_input_is_an_exception(self):
        (self.folder / "note").write_text("mine")
        self.assert_refused("absent", vantage.run, self.folder / "absent")
        self.assert_refused("image 1 is neither", vantage.run, [self.pictures[0], np.zeros((9, 9), int)])
        self.assert_refused("image 0 is neither", vantage.run, [None])
        self.assert_refused("0 images", vantage.run, [])
        self.assert_refused("capture.spaec", vantage.run, self.pictures, {"capture.spaec": "circle"})
        self.assert_refused("note", self.result.model.save, self.folder / "note")
        self.assert_refused("note", vantage.Model.load, self.folder / "note")

    def test_other_threads_run_meanwhile(self):
        worker, ticks = threading.Thread(target=vantage.run, args=(self.pictures,)), 0
        worker.start()
        while worker.is_alive():
            time.sleep(0.001)
            ticks += 1
        self.assertGreater(ticks, 10)


class MatricesTest(ModuleTest):
    def test_fit_removes_noise(self):
        angles = self.random.uniform(0, 7, (100, 1)) - self.random.uniform(0, 7, 131)
        clean = np.cos(angles) > 0.5
        noisy = clean ^ (self.random.random(clean.shape) < 0.05)
        fit = vantage.fit(np.where(noisy, 1, -1).T.copy().T, settings={"fit.effort": 2})
        np.testing.assert_array_equal(visible(fit), fit.matrix)
        self.assertEqual(fit.hamming, (fit.matrix != noisy).sum())
        self.assertLess((fit.matrix != clean).mean(), 0.01)
        self.assertTrue(vantage.fit(noisy, "sphere").viewpoints[:, 2].any())

    def test_check_gives_a_witness_or_a_conflict(self):
        star = np.array([[1, 1, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]])
        no, yes = vantage.check(star), vantage.check(star[1:])
        self.assertEqual((bool(no), no.conflict_views, no.conflict_features), (False, [0, 1, 2, 3], [0, 1, 2]))
        np.testing.assert_array_equal(visible(yes.witness), star[1:])
        cells = vantage.check(star[[1, 2, 1, 3]]).witness.cells
        self.assertEqual((len(set(cells)), cells[0]), (3, cells[2]))
        self.assertFalse(vantage.check([[0, 0, 0], *np.eye(3)], central=True))

    def test_bad_input_is_an_exception(self):
        for matrix, cause in (([[1, 0.5]], "not a sign"), ([["a"]], "not a sign"), ([1, 0], "views x features")):
            self.assert_refused(cause, vantage.check, matrix)
        self.assert_refused("'torus'", vantage.fit, [[1]], "torus")


class GesturesTest(ModuleTest):
    def hands(self, points):
        shapes = np.random.default_rng(4).uniform(1, 4, (3, points, 2)) * (np.arange(points) > 0)[:, None]
        return np.tile(shapes, (20, 1, 1)) + self.random.normal(0, 0.03, (60, points, 2)), ["a", "b", "c"] * 20

    def test_shuffled_fingertips_are_named(self):
        vantage.GestureModel.train(*self.hands(6), ["wrist", *FINGERS]).save(self.folder / "model")
        model = vantage.GestureModel.load(self.folder / "model")
        for hand, label in zip(*self.hands(6), strict=True):
            order = self.random.permutation(5)
            for answerer in (model, vantage.GestureTracker(model)):
                answer = answerer.predict(50 * hand[[0, *order + 1]] + 7, ["wrist"])
                self.assertEqual((answer.label, answer.names), (label, ["wrist", *(FINGERS[i] for i in order)]))
        nothing = model.predict(np.full((6, 2), np.nan), ["wrist"])
        self.assertEqual((nothing.label, nothing.status, nothing.unknown), (None, "no_points", True))

    def test_arrays_of_landmarks_train_the_same_model_as_their_table(self):
        hands, labels = self.hands(21)
        header = ",".join(["label", *(f"{axis}{i}" for i in range(21) for axis in "xy")])
        rows = (",".join([label, *map(str, hand.ravel())]) for hand, label in zip(hands, labels, strict=True))
        (self.folder / "t.csv").write_text("\n".join([header, *rows]))
        model = vantage.GestureModel.train(hands, labels)
        model.save(self.folder / "array")
        vantage.GestureModel.train_on_table(self.folder / "t.csv").save(self.folder / "table")
        self.assertTrue((self.folder / "array").read_bytes() == (self.folder / "table").read_bytes())
        self.assertEqual([model.predict(hand).label for hand in self.hands(21)[0]], labels)

    def test_bad_input_is_an_exception(self):
        hands, labels = self.hands(6)
        model = vantage.GestureModel.train(hands, labels, ["wrist", *FINGERS])
        self.assert_refused("59 labels for 60", vantage.GestureModel.train, hands, labels[1:])
        self.assert_refused("too few rows", vantage.GestureModel.train, hands[:6], labels[:6])
        self.assert_refused("no point 'toe'", model.predict, hands[0], ["toe"])
        self.assert_refused("comes twice", model.predict, hands[0], ["ring", "ring"])
        self.assert_refused("the limit is 12", model.predict, np.ones((14, 2)))
        self.assert_refused("points x 2 or 3", model.predict, hands[0].ravel())
        self.assert_refused("infinite", model.predict, hands[0] + np.inf)


class StubsTest(unittest.TestCase):
    def test_the_stubs_name_what_the_module_has(self):
        def declared(scope):
            return {node.name: node for node in scope.body if getattr(node, "name", "_")[0] != "_"}

        def public(thing):
            return {name for name in vars(thing) if name[0] != "_"}

        stubs = declared(ast.parse(Path(vantage.__file__).with_name("_core.pyi").read_text()))
        self.assertEqual(set(stubs), public(vantage))
        for name, node in stubs.items():
            if isinstance(node, ast.ClassDef):
                self.assertEqual(set(declared(node)), public(getattr(vantage, name)), name)
