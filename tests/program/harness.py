"""Runs the built program as a user would, in a scratch folder with a cache of its own."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VANTAGE_BUILD", SOURCE / "build"))
PROGRAM = BUILD / "vantage"


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def column(table, name):
    with table.open(errors="surrogateescape") as file:
        return [row[name] for row in csv.DictReader(file)]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.env = os.environ | {"VANTAGE_CACHE": str(self.folder / "cache"), "no_proxy": "127.0.0.1"}

    def call(self, *words, status=0, **options):
        options = {"cwd": self.folder, "env": self.env, "text": True, "errors": "replace", "timeout": 300} | options
        done = subprocess.run([str(word) for word in words], capture_output=True, **options)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}{done.stderr}")
        return done

    def vantage(self, *words, **options):
        return self.call(PROGRAM, *words, **options)

    def assert_refused(self, words, cause, **options):
        done = self.vantage(*words, "--quiet", status=2, **options)
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stderr.count("\n"), 1, done.stderr)

    def start(self, *words):
        process = subprocess.Popen(
            [PROGRAM, *words], cwd=self.folder, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def render(self, name, views=24, width=200):
        self.vantage("render", "--out", name, "--views", views, "--width", width)
        return self.folder / name
