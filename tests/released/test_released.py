"""test_released.py KINLAMP: what each release stored still opens, whole, and replays to its pose.

The folders beside this script are joined by those in $KINLAMP_TEST_DATA/released.
"""

import json
import lzma
import os
import statistics
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from PIL import Image

KINLAMP = Path(sys.argv[1]).resolve()
OWN = Path(__file__).resolve().with_name("0.1.0")
DATA = os.environ.get("KINLAMP_TEST_DATA")
LIKENESS = 0.9  # a better renderer may change the pixels, but not what is shown


def likeness(first, second):
    pictures = (Image.open(path).convert("RGB").resize((40, 22), Image.BOX)
                for path in (first, second))
    return statistics.correlation(*(list(picture.tobytes()) for picture in pictures))


def item_sizes(level):
    """By tag, read as docs/kin-format.md says."""
    data = level.read_bytes()
    count, = struct.unpack_from("<I", data, 8)
    return dict(struct.unpack_from("<4sI", data, 16 + 16 * i) for i in range(count))


class Release:
    """The cases for one folder of stored files."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        os.environ.update(XDG_CACHE_HOME=folder.name, XDG_CONFIG_HOME=folder.name)

    def kinlamp(self, *arguments, status=0):
        done = subprocess.run([KINLAMP, *arguments], stdin=subprocess.DEVNULL, text=True,
                              capture_output=True, start_new_session=True)
        self.assertEqual(done.returncode, status, done.stderr)
        self.said = done.stderr
        return done.stdout

    def levels(self):
        for packed in self.stored.glob("*.kin.xz"):
            Path(packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
        levels = sorted([*self.stored.glob("*.kin"), *Path().glob("*.kin")])
        self.assertGreaterEqual(len(levels), 2)
        return [(level, f"{self.stored / level.stem}-") for level in levels]

    def assert_shows(self, picture, *arguments):
        printed = self.kinlamp("shot", *arguments, "-o", "shot.png",
                               "--size", "%dx%d" % Image.open(picture).size)
        self.assertEqual(self.said, "")
        self.assertGreater(likeness("shot.png", picture), LIKENESS, picture)
        return printed

    def test_each_level_opens_whole(self):
        self.kinlamp("bake", OWN / "source.map", "-o", "today.KIN")
        known = item_sizes(Path("today.KIN"))
        for level, prefix in self.levels():
            for tag, size in item_sizes(level).items():
                self.assertLessEqual(size, known[tag], tag)
            info = json.loads(self.kinlamp("info", level, "--json"))
            stored = json.loads(Path(prefix + "info.json").read_text())
            self.assertEqual({name: info[name] for name in stored}, stored)
            self.assert_shows(prefix + "start.png", level)
            self.assertLess(likeness("shot.png", prefix + "end.png"), LIKENESS)

    def test_each_replay_ends_at_its_pose(self):
        for level, prefix in self.levels():
            pose = self.assert_shows(prefix + "end.png", level, "--replay", prefix + "walk.txt",
                                     "--do", "pose")
            self.assertEqual(pose, Path(prefix + "pose.txt").read_text())

    def test_a_replay_is_refused_in_another_stored_level(self):
        (level, _), (_, prefix), *_ = self.levels()
        self.kinlamp("shot", level, "--replay", prefix + "walk.txt", "-o", "a.png", status=1)
        self.assertIn("another level", self.said)

    def test_a_replay_of_a_source_outlasts_the_baker(self):
        """Another hash in its heading stands for a baker that orders the solids differently."""
        heading, rest = (self.stored / "source-walk.txt").read_text().split("\n", 1)
        for text in heading, "kinlamp replay 1 12345":
            Path("walk.txt").write_text(f"{text}\n{rest}")
            printed = self.kinlamp("shot", self.source, "--replay", "walk.txt", "--do", "pose",
                                   "--size=16x16", "-o", "a.png")
            self.assertEqual(printed.splitlines()[-1] + "\n",
                             (self.stored / "source-pose.txt").read_text())
        self.assertIn("walk.txt: the level is baked differently", self.said)

    def test_the_settings_load_and_take_effect(self):
        level, _ = self.levels()[0]
        Path("kinlamp").mkdir()
        Path("kinlamp/settings.ini").write_bytes((self.stored / "settings.ini").read_bytes())
        self.kinlamp(level, "--size=64x36")  # with no screen, it writes a picture
        self.assertNotIn("settings", self.said)
        self.kinlamp("shot", level, "--size=64x36", "--fov=100", "--do=brightness 2", "-o", "a.png")
        self.assertEqual(Path("kinlamp-1.png").read_bytes(), Path("a.png").read_bytes())


class Own(Release, unittest.TestCase):
    stored, source = OWN, OWN / "source.map"

    def test_a_new_replay_knows_its_source_however_that_is_saved_or_baked(self):
        text = self.source.read_text()
        Path("a.map").write_text(text)
        self.kinlamp("a.map", "--record", "walk.txt", "--do", "hold forward 0.3; quit")
        *start, _, source_hash, rest = Path("walk.txt").read_text().split(None, 5)
        Path("walk.txt").write_text(f"{' '.join(start)} 12345 {source_hash}\n{rest}")
        replay = "--replay", "walk.txt", "--size=16x16", "-o", "a.png"
        Path("b.map").write_text("\ufeff" + text.replace("\n", " \r\n"))
        self.kinlamp("bake", "b.map", "-o", "b.kin")
        self.kinlamp("shot", "b.kin", *replay)
        self.assertEqual(self.said, "")
        Path("a.map").write_text(text.replace("176", "160"))
        self.kinlamp("shot", "a.map", *replay, status=1)
        self.assertIn("another level", self.said)


@unittest.skipUnless(DATA, "KINLAMP_TEST_DATA is not set")
class Shared(Release, unittest.TestCase):
    stored = Path(DATA or ".").resolve() / "released/b7892e1"
    source = Path(DATA or ".").resolve() / "levels/librequake/lq1/maps/src/dm/lqdm11.map"


tap.main(sys.argv[2:])
