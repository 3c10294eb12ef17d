import csv
import json
import os
import random
import shutil
import struct
import unittest
from pathlib import Path

import numpy as np
from harness import ProgramTest, column, files_in
from PIL import Image

DATA = os.environ.get("VANTAGE_DATA")
# The renderer's camera is 5 units away, and a unit there fills 0.54 of the picture's height.
FOCAL_IN_HEIGHTS = 5 * 0.54


def viewpoints(table):
    with table.open() as file:
        rows = [row for row in csv.DictReader(file) if row.get("status", "placed") == "placed"]
    return {Path(row["image"]).stem: [float(row[axis]) for axis in "xyz"] for row in rows}


def optical_axes(table):
    """By name, from quaternions that lead from the world to the camera."""
    w, x, y, z = (np.array(column(table, f"q{part}"), float) for part in "wxyz")
    axes = np.c_[2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)]
    return {Path(name).stem: axis for name, axis in zip(column(table, "image"), axes, strict=True)}


def frames_of(scene):
    top = json.loads((scene / "transforms.json").read_text())
    return {Path(frame["file_path"]).stem: top | frame for frame in top["frames"]}


def camera_directions(scene):
    centres = {name: np.array(frame["transform_matrix"])[:3, 3] for name, frame in frames_of(scene).items()}
    return {name: centre / np.linalg.norm(centre) for name, centre in centres.items()}


def degrees_off(found, truth):
    """After the best rotation, with no reflection."""
    ours, true = (np.array([ways[name] for name in found]) for ways in (found, truth))
    left, _, right = np.linalg.svd(ours.T @ true)
    left[:, 2] *= np.linalg.det(left @ right)
    return np.degrees(np.arccos(np.clip((ours @ left @ right * true).sum(1), -1, 1)))


def colmap_rotations(model):
    """Quaternions by name, from images.bin."""
    data, at, found = (model / "images.bin").read_bytes(), 8, {}
    while at < len(data):
        end = data.index(0, at + 64)
        found[data[at + 64 : end]] = np.array(struct.unpack_from("<4d", data, at + 4))
        at = end + 9 + 24 * struct.unpack_from("<Q", data, end + 1)[0]
    return found


class SceneTest(ProgramTest):
    def solve(self, name, *options):
        self.vantage("run", "--images", name, "--out", f"{name}.result", *options)
        self.vantage("export", "scene", f"{name}.result", "--out", f"{name}.scene", *options)
        return self.folder / f"{name}.result", self.folder / f"{name}.scene"

    def check_with_colmap(self, scene):
        if not shutil.which("colmap"):
            self.skipTest("COLMAP is not installed")
        (self.folder / "moved").mkdir()
        offscreen = self.env | {"QT_QPA_PLATFORM": "offscreen"}
        self.call("colmap", "bundle_adjuster", "--input_path", scene / "sparse/0", "--output_path", "moved",
                  "--BundleAdjustment.max_num_iterations", 15, env=offscreen)  # fmt: skip
        before, after = colmap_rotations(scene / "sparse/0"), colmap_rotations(self.folder / "moved")
        self.assertEqual(before.keys(), after.keys())
        turns = [2 * np.degrees(np.arccos(min(1, abs(before[name] @ after[name])))) for name in before]
        self.assertLess(np.median(turns), 0.5)
        said = self.call("colmap", "model_analyzer", "--path", "moved", env=offscreen).stdout
        self.assertLess(float(said.split("Mean reprojection error:")[1].split("px")[0]), 0.6)

    def test_a_dome_before_a_fixed_wall_gets_true_cameras_and_new_views_join_them(self):
        self.vantage("render", "--dome", "--views", 48, "--width", 400, "--clutter", "--out", "dome")
        truth = viewpoints(self.folder / "dome/truth.csv")
        (self.folder / "more").mkdir()
        for name in sorted(truth)[:2]:
            shutil.move(self.folder / f"dome/{name}.jpg", self.folder / "more")
        (self.folder / "dome/truth.csv").unlink()
        result, scene = self.solve("dome")
        self.assertEqual(json.loads((result / "summary.json").read_text())["verdict"], "reliable")
        found = camera_directions(scene)
        self.assertGreaterEqual(len(found), 44)
        self.assertLess(degrees_off(found, truth).max(), 1.5)
        self.assertLess(max(abs(way[2] - truth[name][2]) for name, way in found.items()), 0.03)
        frame = next(iter(frames_of(scene).values()))
        self.assertAlmostEqual(frame["fl_x"] / frame["h"] / FOCAL_IN_HEIGHTS, 1, delta=0.05)
        # The camera's z points backward, away from the object at the origin, and its y upward.
        matrix = np.array(frame["transform_matrix"])
        self.assertGreater(matrix[:3, 2] @ matrix[:3, 3], 3.9)
        self.assertGreater(matrix[2, 1], 0)

        self.vantage("place", result / "model.vantage", "--images", "more", "--out", "placed")
        self.assertEqual(column(self.folder / "placed/views.csv", "camera"), ["measured"] * 2)
        self.vantage("export", "scene", "placed", "--out", "new")
        self.assertLess(degrees_off(found | camera_directions(self.folder / "new"), truth).max(), 1.5)
        self.check_with_colmap(scene)

    def test_a_turntable_gets_cameras_and_cut_outs_at_any_thread_count(self):
        self.vantage("render", "--views", 24, "--width", 400, "--alpha", "--elevation", 30, "--out", "ring")
        result, scene = self.solve("ring")
        self.assertEqual(set(column(result / "views.csv", "camera")), {"turntable"})
        names, angles = (column(self.folder / "ring/truth.csv", key) for key in ("image", "angle"))
        turns = np.radians(np.array(angles, float))
        ways = np.c_[np.cos(turns) * 0.75**0.5, np.sin(turns) * 0.75**0.5, np.full(24, 0.5)]
        found = camera_directions(scene)
        self.assertEqual(len(found), 24)
        self.assertLess(
            degrees_off(found, {Path(name).stem: way for name, way in zip(names, ways, strict=True)}).max(), 1.5
        )
        self.assertGreater(min(way[2] for way in found.values()), 0.45)
        for frame in frames_of(scene).values():
            self.assertNotIn("mask_path", frame)
            with Image.open(scene / frame["file_path"]) as picture:
                alpha = picture.getchannel("A")
            self.assertEqual((alpha.size, alpha.getpixel((0, 0)), alpha.getpixel((200, 150))), ((400, 300), 0, 255))
        self.assertFalse((scene / "masks").exists())
        self.vantage("export", "scene", result, "--out", "again", "--threads", 1)
        self.assertEqual(files_in(scene / "sparse"), files_in(self.folder / "again/sparse"))

    def test_mask_files_are_exported_and_follow_their_project(self):
        (self.folder / "project/masks").mkdir(parents=True)
        first, second, *rest = sorted(self.render("project/images", width=400).glob("*.jpg"))
        mask = Image.new("L", (400, 300), 255)
        mask.paste(0, (0, 0, 400, 20))
        for file in (second, *rest):
            mask.save(self.folder / f"project/masks/{file.name}.png")
        cut_out = Image.open(second).convert("RGBA")
        cut_out.paste((0, 0, 0, 0), (0, 290, 400, 300))
        cut_out.save(second, "PNG")
        self.vantage("run", "--images", "project", "--out", "result")
        shutil.move(self.folder / "project", self.folder / "moved")
        export = ["export", "scene", "result", "--out", "scene", "--images", "moved"]
        self.vantage(*export)
        scene = self.folder / "scene"
        self.assertEqual([len(os.listdir(scene / name)) for name in ("images", "masks")], [24, 24])
        for name, frame in frames_of(scene).items():
            with Image.open(scene / frame["mask_path"]) as used, Image.open(scene / frame["file_path"]) as picture:
                self.assertEqual(
                    (used.getpixel((200, 5)), used.getpixel((200, 150))), (255 * (name == first.stem), 255)
                )
                self.assertEqual(picture.getpixel((200, 297))[3], 255 * (name != second.stem))
        mask.rotate(180).save(self.folder / f"moved/masks/{second.name}.png")
        self.assert_refused(export, f"{second.name}.png has changed")

    def test_trainers_can_read_the_names_and_find_nothing_stale(self):
        photos = self.render("photos", width=400)
        awkward = {"Föto (1)": "F_to_(1)", os.fsdecode(b"K\xf6ln"): "K_ln", "a_b": "a_b", "a b": None, "写真": None}
        for file, stem in zip(sorted(photos.glob("*.jpg")), awkward, strict=False):
            file.rename(photos / f"{stem}.jpg")
        (photos / "truth.csv").unlink()
        result, scene = self.solve("photos")
        exported = dict(zip(*(column(scene / "names.csv", key) for key in ("image", "name")), strict=True))
        self.assertCountEqual(exported, [file.name for file in photos.glob("*.jpg")])
        self.assertCountEqual(exported.values(), os.listdir(scene / "images"))
        self.assertCountEqual(
            exported.values(), [name.decode("ascii") for name in colmap_rotations(scene / "sparse/0")]
        )
        self.assertCountEqual(exported.values(), [f"{stem}.jpg" for stem in frames_of(scene)])
        for image, name in exported.items():
            self.assertNotIn(" ", name)
            if expected := awkward.get(Path(image).stem, Path(image).stem):
                self.assertEqual(name, f"{expected}.jpg")

        self.assertEqual((scene / "sparse/0/points3D.ply").read_bytes(), (scene / "points.ply").read_bytes())
        (scene / "images_2").mkdir()
        (scene / "sparse/0/frames.bin").write_text("of the earlier cameras")
        (scene / "splat.ply").write_text("trained")
        again = ["export", "scene", result, "--out", scene]
        self.assert_refused(again, f"{scene}/images_2, {scene}/sparse/0/frames.bin")
        (scene / "images_2").rmdir()
        (scene / "sparse/0/frames.bin").unlink()
        self.vantage(*again)
        self.assertEqual((scene / "splat.ply").read_text(), "trained")

    def test_small_pictures_export_no_invented_camera(self):
        self.vantage("run", "--images", self.render("small"), "--out", "result")
        self.assertEqual(set(column(self.folder / "result/views.csv", "camera")), {"none"})
        self.assert_refused(["export", "scene", "result", "--out", "scene"], "has a measured camera")
        self.assertFalse((self.folder / "scene").exists())

    @unittest.skipUnless(DATA, "VANTAGE_DATA is not set")
    def test_a_real_walk_is_reliable_and_exported_with_z_up(self):
        walk = Path(DATA, "walks/ultraman")
        shutil.copytree(walk, self.folder / "walk", ignore=shutil.ignore_patterns("truth.csv"))
        result, scene = self.solve("walk")
        self.assertEqual(json.loads((result / "summary.json").read_text())["verdict"], "reliable")
        cameras = {name: np.array(frame["transform_matrix"])[:3] for name, frame in frames_of(scene).items()}
        truth = optical_axes(walk / "truth.csv")
        self.assertCountEqual(cameras, truth)
        errors = degrees_off({name: -camera[:, 2] for name, camera in cameras.items()}, truth)
        self.assertLess(np.percentile(errors, 90), 1)
        self.assertGreater(np.mean([camera[2, 1] for camera in cameras.values()]), 0)

    @unittest.skipUnless(DATA, "VANTAGE_DATA is not set")
    def test_sparse_real_views_are_never_reliable_and_far_off(self):
        for capture, views, seeds in (("spheres/temple", 40, 4), ("walks/milk_carton", 30, 2)):
            truth = viewpoints(Path(DATA, capture, "truth.csv"))
            for seed in range(seeds):
                images = self.folder / f"{Path(capture).name}{seed}"
                images.mkdir()
                for name in random.Random(seed).sample(sorted(truth), views):
                    shutil.copy(Path(DATA, capture, f"{name}.jpg"), images)
                self.vantage("run", "--images", images, "--out", "result")
                if json.loads((self.folder / "result/summary.json").read_text())["verdict"] == "reliable":
                    errors = degrees_off(viewpoints(self.folder / "result/views.csv"), truth)
                    self.assertLess(np.percentile(errors, 90), 15, images.name)
