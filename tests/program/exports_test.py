import csv
import math
import os
import shutil
import unittest
from pathlib import Path

import numpy as np
from harness import ProgramTest, column, files_in
from PIL import Image

DATA = os.environ.get("VANTAGE_DATA")


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


class Exports(ProgramTest):
    def setUp(self):
        super().setUp()
        self.vantage("render", "--out", "photos", "--views", 18, "--width", 200)
        self.vantage("run", "--images", "photos", "--out", "result")
        self.order = [row["image"] for row in rows(self.folder / "result/views.csv")]

    def test_each_export_follows_the_result_and_changes_no_input(self):
        before = files_in(self.folder / "photos"), files_in(self.folder / "result")
        pairs = self.vantage("export", "pairs", "result").stdout.splitlines()
        self.assertEqual(len(pairs), 18 * 3)
        self.assertIn(f"{self.order[0]} {self.order[-1]}", pairs)

        self.vantage("export", "frames", "result", "--out", "spin", "--first", self.order[5], "--reverse")
        self.assertEqual((self.folder / "spin/frame_002.jpg").read_bytes(), before[0][self.order[4]])

        said = self.vantage("export", "spin", "result", "--out", "shop", "--frames", 6).stdout
        self.assertIn("Wrote 6 frames", said)
        self.assertEqual([row["image"] for row in rows(self.folder / "shop/frames.csv")], self.order[::3])
        self.assertEqual(len(rows(self.folder / "shop/dropped.csv")), 12)
        self.assert_refused(["export", "spin", "result", "--out", "shop", "--frames", 19], "18 sound positions")

        best = self.vantage("export", "best", "result", "--count", 4, "--out", "best").stdout.split()
        self.assertCountEqual([path.name for path in self.folder.glob("best/*.jpg")], best)
        self.assertEqual(len(set(best)), 4)

        for _ in range(2):
            self.vantage("export", "pairs", "result", "--out", "pairs.txt")
            self.vantage("export", "animation", "result", "--out", "spin.gif", "--size", 64, "--as-shot")
        self.assertEqual((self.folder / "spin.gif").read_bytes()[:10], b"GIF89a\x40\0\x30\0")

        (self.folder / "mine.gif").write_bytes(b"GIF89a of the user's")
        self.assert_refused(["export", "animation", "result", "--out", "mine.gif"], "unchanged animation")
        self.assert_refused(["export", "pairs", "result", "--out", "result/views.csv"], "views.csv")
        for folder in ("photos", "result"):
            self.assert_refused(["export", "frames", "result", "--out", folder], folder)
        self.assertEqual((files_in(self.folder / "photos"), files_in(self.folder / "result")), before)

    def test_a_changed_original_is_refused_by_name(self):
        commands = [
            ["inspect", "result"],
            ["export", "pairs", "result"],
            ["export", "best", "result", "--count", 2],
            ["export", "animation", "result", "--out", "out.gif"],
            *(["export", kind, "result", "--out", "out"] for kind in ("spin", "frames", "scene")),
        ]
        file = self.folder / "photos" / self.order[3]
        checked = file.read_bytes()
        shutil.copy(self.folder / "photos" / self.order[9], file)
        for words in commands:
            self.assert_refused(words, f"{file} has changed")
        self.assertFalse(list(self.folder.glob("out*")))
        file.write_bytes(checked)
        self.vantage("inspect", "result")
        Image.open(file).rotate(180).save(file)
        self.assert_refused(["inspect", "result"], f"{file} has changed")
        # An earlier release stored no fingerprints.
        (self.folder / "result/originals.csv").unlink()
        self.vantage("export", "frames", "result", "--out", "out")

    def test_a_changed_video_is_refused(self):
        for number, name in enumerate(self.order):
            shutil.copy(self.folder / "photos" / name, self.folder / f"{number}.jpg")
        encode = ["ffmpeg", "-y", "-i", "%d.jpg", "-c:v", "mjpeg", "-q:v", 2]
        self.call(*encode, "clip.mov")
        self.vantage("run", "--images", "clip.mov", "--out", "filmed")
        self.vantage("export", "frames", "filmed", "--out", "frames")
        self.call(*encode, "-vf", "vflip", "clip.mov")
        self.assert_refused(["export", "frames", "filmed", "--out", "frames"], "clip.mov has changed")

    def test_latin_1_names_work_in_every_export(self):
        photos = self.folder / os.fsdecode(b"K\xf6ln")
        photos.mkdir()
        names = [os.fsdecode(b"F\xf6to%d.jpg" % number) for number in range(18)]
        for name, old in zip(names, self.order, strict=True):
            shutil.copy(self.folder / "photos" / old, photos / name)
        self.vantage("run", "--images", photos, "--out", "result")
        for kind in ("spin", "frames"):
            self.vantage("export", kind, "result", "--out", kind, "--first", names[2])
            self.assertEqual(column(self.folder / kind / "frames.csv", "image")[0], names[2])
        self.vantage("export", "animation", "result", "--out", "spin.gif")
        self.vantage("export", "best", "result", "--count", 18, "--out", "best")
        self.assertCountEqual([path.name for path in self.folder.glob("best/*.jpg")], names)
        self.assertCountEqual(
            set(self.vantage("export", "pairs", "result", errors="surrogateescape").stdout.split()), names
        )
        self.vantage("inspect", "result", "--image", names[2], "--save", "marked")
        self.assertTrue((self.folder / "marked" / f"{names[2]}.jpg").exists())

    def test_place_passes_or_fails_each_picture(self):
        new = self.folder / "new"
        new.mkdir()
        picture = Image.open(self.folder / "photos" / self.order[4])
        picture.point(lambda level: level * 9 // 10).save(new / "sound.png")
        place = ["place", "result/model.vantage", "--out", "placed", "--images"]
        self.assertRegex(self.vantage(*place, "new/sound.png", "--strict").stdout, "^PASS: 1 passed and 0 failed")

        Image.merge("RGB", [picture.getchannel(name) for name in "GBR"]).save(new / "recoloured.png")
        (new / "broken.png").write_text("no picture")
        self.vantage(*place, "new")
        said = self.vantage(*place, "new", "--strict", status=1).stdout
        self.assertRegex(said, "^FAIL: 1 passed and 2 failed.\nFAIL  ")
        self.assertNotIn("Verdict", said)
        self.assertRegex(said, f"FAIL  recoloured.png: wrong colour .*nearest reference {self.order[4]}")
        checks = {row["image"]: row["check"] for row in rows(self.folder / "placed/views.csv")}
        self.assertEqual(checks, {"sound.png": "pass", "recoloured.png": "fail", "broken.png": "fail"})

        listed = self.vantage("inspect", "placed", "--save", "marked").stdout
        self.assertRegex(listed, r"Defects \(1 of 1\):\n.*\n +[\d.]+  colour .* recoloured.png")
        self.assertRegex(listed, "^FAIL: 1 passed and 2 failed")
        self.assertNotIn("  missed  ", listed)
        marked = Image.open(self.folder / "marked/recoloured.png.jpg").getdata()
        self.assertGreater(sum(math.dist(colour, (240, 228, 66)) < 15 for colour in marked), 1000)

    def test_inspect_lists_and_draws_the_worst_error(self):
        worst = {"image": self.order[3], "feature": rows(self.folder / "result/features.csv")[0]["feature"]}
        (self.folder / "result/errors.csv").write_text(
            f"image,feature,kind,x,y,score\n{worst['image']},{worst['feature']},missed,50,60,2\n"
        )
        words = ["inspect", "result", "--image", worst["image"], "--top", 1]
        self.assertRegex(self.vantage(*words).stdout, f"{worst['feature']} +{worst['image']}: visible from here")
        shutil.move(self.folder / "photos", self.folder / "moved")
        self.assert_refused([*words, "--save", "marked"], "--images")
        self.vantage(*words, "--save", "marked", "--images", "moved")
        self.assertTrue((self.folder / "marked" / f"{worst['image']}.jpg").exists())
        self.assertEqual(Image.open(self.folder / "marked/errors.png").height, 183)
        self.assert_refused(["inspect", "moved"], "no summary.json")


class RealExports(ProgramTest):
    @unittest.skipUnless(DATA, "VANTAGE_DATA is not set")
    def test_a_hand_held_carton_keeps_its_colours_in_a_spin(self):
        def tint(file):
            pixels = np.array(Image.open(file), float).reshape(-1, 3)
            mean = pixels[(pixels.max(1) > 40) & (pixels.min(1) < 235)].mean(0)
            return mean / mean.mean()

        photos = Path(DATA, "walks/milk_carton")
        self.vantage("run", "--images", photos, "--out", "result")
        self.vantage("export", "spin", "result", "--out", "spin", "--size", 400)
        pairs = zip(*(column(self.folder / "spin/frames.csv", key) for key in ("frame", "image")), strict=True)
        casts = [np.abs(tint(self.folder / "spin" / frame) - tint(photos / image)).max() for frame, image in pairs]
        self.assertLess(max(casts), 0.12)
