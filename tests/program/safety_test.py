import shutil

from harness import ProgramTest, column, files_in


class Safety(ProgramTest):
    def test_no_command_replaces_its_inputs_or_another_kind_of_output(self):
        self.vantage("run", "--images", self.render("photos", views=12), "--out", "result")
        self.vantage("export", "frames", "result", "--out", "spin")
        self.vantage("export", "best", "result", "--count", 12, "--out", "best")
        self.vantage("run", "--set", "gesture.synthetic=20", "--out", "hands")
        for _ in range(2):
            self.vantage("export", "pairs", "result", "--out", "pairs.txt")
        with (self.folder / "pairs.txt").open("a") as pairs:
            pairs.write("a.jpg b.jpg\n")
        names = column(self.folder / "result/views.csv", "image")
        (self.folder / "note.txt").write_text(f"{names[0]} is the front\n")
        (self.folder / "links").mkdir()
        for name in names:
            (self.folder / "links" / name).symlink_to(self.folder / "best" / name)
        table = next((self.folder / "hands").glob("*train*.csv"))
        self.vantage("export", "animation", "result", "--out", "spin.gif", "--size", 32)
        shutil.copytree(self.folder / "links", self.folder / "more", symlinks=True)
        (self.folder / "more" / names[0]).unlink()
        (self.folder / "more" / names[0]).symlink_to(self.folder / "spin.gif")
        # With fingerprints, that link would be refused sooner, as a changed original.
        (self.folder / "result/originals.csv").unlink()

        before = files_in(self.folder)
        for words, cause in [
            (["run", "--images", "links", "--out", "best"], "`export best`"),
            (["export", "best", "result", "--images", "links", "--count", 1, "--out", "best"], "its input"),
            (["run", "--images", "photos", "--out", "spin"], "`export frames`"),
            (["run", "--images", "photos", "--out", "hands"], "`run (gestures)`"),
            (["export", "animation", "result", "--images", "more", "--out", "spin.gif"], "is an input"),
            (["render", "--out", "result"], "`run`"),
            (["gesture", "train", table, "--model", "result/model.vantage"], "gesture model"),
            (["export", "pairs", "result", "--out", "note.txt"], "pair list"),
            (["export", "pairs", "result", "--out", "pairs.txt"], "pair list"),
        ]:
            self.assert_refused(words, cause)
        self.assertEqual(files_in(self.folder), before)
