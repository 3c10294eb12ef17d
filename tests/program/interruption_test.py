import resource
import shutil
import signal
import time

from harness import ProgramTest, column, files_in


class Interruption(ProgramTest):
    def stop_when(self, process, condition, how):
        deadline = time.monotonic() + 120
        while process.poll() is None and not condition():
            self.assertLess(time.monotonic(), deadline)
        process.send_signal(how)
        process.wait()

    def test_a_stopped_run_leaves_one_whole_result(self):
        self.render("first", views=12)
        self.render("second", views=16)
        result = self.folder / "result"
        for how in [signal.SIGINT, signal.SIGKILL]:
            self.vantage("run", "--images", "first", "--out", result)
            self.assertEqual(list(self.folder.glob(".*")), [])
            earlier = files_in(result)
            process = self.start("run", "--images", "second", "--out", result)
            self.stop_when(process, lambda: any(self.folder.glob(".*partial")), how)
            # The signal may come too late, and then the new result must be whole.
            if files_in(result) != earlier:
                self.assertEqual(files_in(result).keys(), earlier.keys())
                self.assertEqual(len(column(result / "views.csv", "image")), 16)

    def test_a_full_disk_leaves_the_earlier_result(self):
        words = ["run", "--images", self.render("photos", views=12), "--out", "result"]
        self.vantage(*words)
        earlier = files_in(self.folder)
        self.assert_refused(
            words, "cannot write", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))
        )
        self.assertEqual(files_in(self.folder), earlier)

    def test_a_killed_batch_resumes_and_agrees_with_shards(self):
        first = self.render("captures/a", views=12)
        for name in "bcd":
            shutil.copytree(first, first.with_name(name))
        (self.folder / "captures/e").mkdir()
        (self.folder / "captures/e/broken.jpg").write_text("not a picture")
        batch = ["batch", "captures", "--out"]

        process = self.start(*batch, "resumed", "--threads", "1")
        self.stop_when(process, (self.folder / "resumed/records/b.csv").exists, signal.SIGKILL)
        finished = self.folder / "resumed/captures/a/views.csv"
        written = finished.stat().st_mtime_ns
        self.vantage(*batch, "resumed", status=1)
        self.assertEqual(finished.stat().st_mtime_ns, written)
        self.assertEqual(column(self.folder / "resumed/batch.csv", "capture"), list("eabcd"))
        self.assertEqual(column(self.folder / "resumed/batch.csv", "placed"), ["", "12", "12", "12", "12"])

        shards = [self.start(*batch, "sharded", "--shard", shard) for shard in ["1/2", "2/2"]]
        self.assertEqual([shard.wait(120) for shard in shards], [1, 0])
        self.vantage(*batch, "sharded", "--merge", status=1)
        for name in ["batch.csv", "index.html"]:
            self.assertEqual(*((self.folder / out / name).read_text() for out in ["resumed", "sharded"]))
