"""`reproduce coil` on a small rendered folder that is named as COIL-100 is."""

from harness import ProgramTest, column, files_in


class CoilTest(ProgramTest):
    def coil_folder(self, name, objects):
        folder = self.folder / name
        folder.mkdir(parents=True)
        for number in objects:
            source = self.folder / f"rendered{number}"
            self.vantage("render", "--out", source, "--views", 36, "--width", 128, "--png", "--set", f"seed={number}")
            truth = source / "truth.csv"
            for image, angle in zip(column(truth, "image"), column(truth, "angle"), strict=True):
                (source / image).rename(folder / f"obj{number}__{round(float(angle))}.png")
        return folder

    def test_compares_the_methods_and_draws_the_figures(self):
        changes = "coil.changes=even: capture.measure_angles=false,blind: features.contrast_threshold=1"
        settings = ["--images", self.coil_folder("coil", [2, 4]), "--set", "capture.every=1", "--set", changes]
        self.vantage("reproduce", "coil", "--out", "out", *settings)
        out = self.folder / "out"

        self.assertEqual(column(out / "coil_objects.csv", "object"), ["2", "4"])
        self.assertEqual(column(out / "coil_objects.csv", "default in order"), ["36", "36"])
        self.assertEqual(column(out / "coil_methods.csv", "method"), ["paper", "default"])
        paper, default = map(float, column(out / "coil_methods.csv", "degrees off"))
        self.assertLess(default, min(3, paper))
        self.assertEqual(column(out / "coil_changes.csv", "method"), ["default", "even", "blind"])
        self.assertEqual(column(out / "coil_changes.csv", "% placed"), ["100.0", "100.0", "0.0"])
        self.assertEqual(column(out / "coil_changes.csv", "exact objects"), ["2", "2", "0"])

        pictures = [
            f"coil_{kind}_{method}.jpg" for kind in ("feature", "order_obj4") for method in ("default", "paper")
        ]
        self.assertEqual(sorted(path.name for path in out.glob("*.jpg")), pictures)
        self.assertEqual((out / "index.html").read_text().count("data:image/jpeg"), len(pictures))

        first = files_in(out)
        self.vantage("reproduce", "coil", "--out", "out", *settings, "--threads", 1)
        self.assertEqual(files_in(out), first)

    def test_refuses_what_it_cannot_run(self):
        command = ["reproduce", "coil", "--out", "out"]
        self.assert_refused(command, "datasets pull coil-20")
        self.assert_refused([*command, "--images", self.render("plain", 6)], "not a COIL-style folder")
        command += ["--images", self.coil_folder("coil", [1])]
        self.assert_refused([*command, "--set", "coil.changes=order.unevenness=0"], "is not like")
        self.assert_refused([*command, "--set", "coil.changes=typo: order.uneven=0"], "order.uneven")
        self.assert_refused([*command, "--set", "capture.objects=7"], "object 7")
        self.assert_refused([*command, "--set", "capture.every=18"], "at least 3")
        self.assertFalse((self.folder / "out").exists())
