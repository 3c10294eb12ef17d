"""Videos, project folders and batches, through the program."""

import os
import shutil

import numpy as np
import tifffile
from harness import PROGRAM, SOURCE, ProgramTest, column, files_in
from PIL import Image

# Shows the batch's index in a frame as wide as a small phone, and prints what a reader would see.
PHONE = """<iframe src="batch/index.html" width="320" height="2000" onload="
  const page = this.contentDocument, pictures = [...page.images];
  pictures.forEach(picture => picture.loading = 'eager');
  const colours = new Set([...page.querySelectorAll('.verdict')].map(word => getComputedStyle(word).backgroundColor));
  pictures[0].onload = () => document.title = `width ${page.documentElement.scrollWidth}, ${colours.size} colours`;
  pictures[0].src += '?';
"></iframe>"""


class Inputs(ProgramTest):
    def film(self, photos, clip):
        """The rendered pictures in their true order, each for three frames."""
        names, angles = (column(photos / "truth.csv", name) for name in ("image", "angle"))
        for rank, (_, name) in enumerate(sorted(zip(map(float, angles), names, strict=True))):
            shutil.copy(photos / name, self.folder / f"still{rank}.jpg")
        self.call("ffmpeg", "-framerate", 10, "-i", "still%d.jpg", "-r", 30, "-preset", "ultrafast", clip)

    def test_a_video_is_ordered_and_every_export_works_from_it(self):
        self.film(self.render("photos"), "clip.mp4")
        self.vantage("run", "--images", "clip.mp4", "--out", "result")
        tenths = [int(float(time) * 10 + 0.01) for time in column(self.folder / "result/views.csv", "seconds")]
        self.assertEqual(sorted(tenths), list(range(24)))
        self.assertIn({(b - a) % 24 for a, b in zip(tenths, tenths[1:], strict=False)}, [{1}, {23}])

        (self.folder / "moved").mkdir()
        shutil.move(self.folder / "clip.mp4", self.folder / "moved")
        self.assert_refused(["export", "frames", "result", "--out", "frames"], "clip.mp4 is missing")
        moved = ["result", "--images", "moved/clip.mp4"]
        self.vantage("export", "frames", *moved, "--out", "frames")
        self.vantage("export", "animation", *moved, "--out", "spin.gif", "--size", 64)
        self.vantage("inspect", *moved, "--save", "marked")
        pairs = self.vantage("export", "pairs", *moved, "--copy-to", "copies").stdout
        self.assertEqual(set(pairs.split()), files_in(self.folder / "copies").keys() - {".vantage-result"})
        best = self.vantage("export", "best", *moved, "--count", 1, "--out", "best").stdout.strip()
        self.vantage("place", "result/model.vantage", "--images", f"best/{best}", "--out", "placed")
        angles = dict(
            zip(*(column(self.folder / "result/views.csv", name) for name in ("image", "angle")), strict=True)
        )
        (angle,) = column(self.folder / "placed/views.csv", "angle")
        self.assertLess(abs((float(angle) - float(angles[best]) + 180) % 360 - 180), 3)

    def test_dim_16_bit_pictures_keep_one_scale_in_every_later_reading(self):
        (self.folder / "deep").mkdir()
        for i, photo in enumerate(sorted(self.render("photos").glob("*.jpg"))):
            pixels = np.array(Image.open(photo), float)
            # Every other picture fits 14 bits.
            pixels *= (15000, 17500)[i % 2] / np.quantile(pixels, 0.99)
            tifffile.imwrite(self.folder / f"deep/{i}.tif", pixels.clip(0, (16000, 18000)[i % 2]).astype(np.uint16))
        self.vantage("run", "--images", "deep", "--out", "result")
        self.vantage("place", "result/model.vantage", "--images", "deep", "--out", "placed")
        for result in ("result", "placed"):
            self.vantage("export", "frames", result, "--out", "frames", "--size", 100)
            frames = column(self.folder / "frames/frames.csv", "frame")
            brightest = [np.quantile(Image.open(self.folder / "frames" / frame), 0.99) for frame in frames]
            self.assertEqual(len(frames), 24)
            np.testing.assert_allclose(brightest, 63, atol=10)

    def test_the_program_links_neither_ffmpeg_nor_libheif(self):
        self.assertNotRegex(self.call("ldd", PROGRAM).stdout, "libavcodec|libheif")

    def test_an_untidy_project_runs_and_its_pairs_suit_colmap(self):
        photos = self.render("project/images", views=12)
        names = set(column(photos / "truth.csv", "image"))
        (self.folder / "project/truth.csv").write_text("sku,colour\n17,red\n")
        os.mkfifo(photos / "x.jpg")
        self.assertIn("truth.csv", self.vantage("run", "--images", "project", "--out", "result").stderr)
        self.assertEqual(set(self.vantage("export", "pairs", "result").stdout.split()), names)

    def test_a_short_object_of_a_coil_folder_fails_alone(self):
        (self.folder / "coil").mkdir()
        for view, photo in enumerate(self.render("photos", views=12).glob("*.jpg")):
            for number in [2] if view else [1, 2]:
                shutil.copy(photo, self.folder / f"coil/obj{number}__{view}.jpg")
        self.assertIn("obj1: Left out", self.vantage("run", "--images", "coil", "--out", "result", status=1).stdout)
        self.assertEqual(column(self.folder / "result/obj2/views.csv", "status"), ["placed"] * 12)

    def test_a_capture_that_lost_most_files_sets_the_status_of_a_batch_and_shows_on_a_phone(self):
        photos = self.render("captures/client/a", views=12)
        self.vantage("batch", "captures", "--out", "batch")
        self.assertEqual(column(self.folder / "batch/batch.csv", "reasons"), [""])
        self.assertIn('href="../../../index.html"', (self.folder / "batch/captures/client/a/report.html").read_text())
        self.assertIn("captures/client/a/thumbnail.jpg", (self.folder / "batch/index.html").read_text())
        for number in range(20):
            (photos / f"{number}.jpg").touch()
        self.vantage("batch", "captures", "--out", "batch", status=1)

        (self.folder / "captures" / ("<i>long_name" * 9)).mkdir()
        self.vantage("batch", "captures", "--out", "batch", status=1)
        (self.folder / "phone.html").write_text(PHONE)
        flags = (
            "headless no-sandbox disable-background-networking allow-file-access-from-files virtual-time-budget=5000"
        )
        page = self.call(
            "chromium", *(f"--{flag}" for flag in flags.split()), "--user-data-dir=profile", "--dump-dom", "phone.html"
        )
        self.assertIn("<title>width 320, 2 colours</title>", page.stdout)

    def test_the_tasks_of_any_slurm_array_share_out_the_work(self):
        for job, (tasks, step) in enumerate([([0, 1, 2], 1), ([2, 5, 8], 3), ([7, 2, 3], 1)]):
            shards = []
            for task in [*tasks, tasks[0]]:
                array = {"JOB_ID": job, "TASK_ID": task, "TASK_MIN": min(tasks), "TASK_MAX": max(tasks)}
                array |= {"TASK_COUNT": len(tasks), "TASK_STEP": step}
                env = (
                    self.env | {f"SLURM_ARRAY_{key}": str(value) for key, value in array.items()} | {"VANTAGE": "echo"}
                )
                shards.append(self.call("bash", SOURCE / "scripts/slurm/batch.sbatch", env=env).stdout.split()[2])
            self.assertEqual(shards, ["1/3", "2/3", "3/3", "1/3"])
