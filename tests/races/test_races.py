"""test_races.py BUILD: the thread pool, the renderer's jobs and the reloader under ThreadSanitizer.

The baker and the bundled level are those of BUILD."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
SANITIZED = BUILD / "races"
PLAYER, BUNDLED = SANITIZED / "app/kinlamp", BUILD / "data/lighthouse/lighthouse.kin"
# Before LLVM 18, ThreadSanitizer cannot start if addresses are as random as some kernels make them.
FIXED_ADDRESSES = ["setarch", "--addr-no-randomize"]


class Races(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_and_read_reports(self, *command):
        """Reports go to files, since a walk's standard error is its terminal. The guardian starts
        a thread after a fork, which ThreadSanitizer has to be told to allow."""
        options = f"log_path={self.folder}/report atexit_sleep_ms=0 die_after_fork=0"
        done = subprocess.run([*FIXED_ADDRESSES, *command], cwd=self.folder,
                              env=os.environ | {"TSAN_OPTIONS": options}, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return done, "".join(path.read_text() for path in self.folder.glob("report.*"))

    def assert_clean(self, *command):
        done, reports = self.run_and_read_reports(*command)
        self.assertFalse(reports, "\n" + reports)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_a_race_between_jobs_is_reported(self):
        _, reports = self.run_and_read_reports(SANITIZED / "tests/package/alone/racy")
        self.assertRegex(reports, r"(?s)data race.*write_unguarded")

    def test_the_pool(self):
        """One case counts the sleeping threads, to which ThreadSanitizer adds its own."""
        done, reports = self.run_and_read_reports(
            SANITIZED / "tests/package/alone/app_linux_threads")
        self.assertFalse(reports, "\n" + reports)
        self.assertRegex(done.stdout, r"Checks: [1-9]")
        failures = set(re.findall(r":[EF]:all:(\w+)", done.stdout))
        self.assertLessEqual(failures, {"idle_workers_fall_asleep"}, done.stdout)

    def test_frames_on_four_threads(self):
        changes = "hand-lamp on; fog 0.05 50 60 70; filter edge 80; sun 18:40"
        for options in (["--vga"], ["--size=640x360", "--cpu=scalar"],
                        ["--size=640x360", "--do", changes]):
            self.assert_clean(PLAYER, "shot", BUNDLED, "--threads=4", "--tour", "--frames=12",
                              "--rate=1", "-o", "%d.ppm", *options)

    def test_walks_with_saves(self):
        self.assert_clean(sys.executable, HERE.parent / "app/linux/test_editing.py", PLAYER,
                          BUILD / "app/kinlamp-bake")


subprocess.run([*FIXED_ADDRESSES, HERE / "build", SANITIZED], check=True)
tap.main(sys.argv[2:])
