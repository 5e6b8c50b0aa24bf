"""test_alone.py KINLAMP: a player that was built with no baker, as on a 32-bit machine."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from room import ppm_pixels

TESTS = Path(__file__).resolve().parents[2]
sys.path.append(str(TESTS / "app/linux"))
from test_terminal import Terminal  # noqa: E402

STORED_LEVELS = sorted(TESTS.glob("**/*.kin"))
HOW_TO_BAKE = "`kinlamp bake SOURCE -o LEVEL.kin` on a 64-bit x86 or Arm machine"


class Alone(unittest.TestCase):
    player = []  # the command that starts it

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def level(self):
        if not STORED_LEVELS:
            self.skipTest("there is no stored level")
        return shutil.copyfile(STORED_LEVELS[0], self.folder / "a.kin")

    def run_player(self, *arguments, status=0):
        done = subprocess.run([*self.player, *arguments], cwd=self.folder, capture_output=True,
                              stdin=subprocess.DEVNULL, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refusal(self, *arguments):
        said = self.run_player(*arguments, status=1).stderr
        self.assertRegex(said, r"\Akinlamp: .*\n\Z")
        return said

    def test_given_a_source_it_says_how_to_get_a_kin_file(self):
        source = TESTS / "support/room.map"
        for arguments in [source], ["info", source], ["bake", source, "-o", "a.kin"]:
            self.assertIn(HOW_TO_BAKE, self.refusal(*arguments))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_keys_walk_a_kin_file_in_a_terminal(self):
        level = self.level()

        def shot(commands):
            self.run_player("shot", level, "--size=60x30", "--do", commands, "-o", "a.ppm")
            return ppm_pixels((self.folder / "a.ppm").read_bytes())
        still = "show hud off; view flat"
        start = shot(still)
        terminal = Terminal(self.folder)
        self.addCleanup(terminal.close)
        terminal.type(shlex.join([*map(str, self.player), "a.kin", "--display", "terminal",
                                  "--do", still, "--record", "walk.txt"]) + "\n")
        terminal.wait_for("the first view", lambda: terminal.picture() == start)
        terminal.wait_for("another", lambda: terminal.picture() not in (start, None)
                          or terminal.type("w"))
        terminal.type("\33")
        terminal.wait_for_text("ready>")
        terminal.wait_for("the recording", (self.folder / "walk.txt").exists)
        first, last = (self.run_player("shot", level, "-o", "a.ppm", "--do", "pose", *more).stdout
                       for more in ([], ["--replay", "walk.txt"]))
        self.assertNotEqual(first.split()[:2], last.split()[:2])

    def test_a_file_may_be_dated_after_2038(self):
        level = self.level()
        os.utime(level, (2**31 + 1, 2**31 + 1))
        self.run_player("info", level)

    def test_a_file_of_over_4_gb_is_refused_for_its_size(self):
        level = self.level()
        os.truncate(level, 2**32 + level.stat().st_size)
        self.assertIn("larger than the limit", self.refusal("info", level))


if __name__ == "__main__":
    Alone.player = [Path(sys.argv[1]).resolve()]
    tap.main()
