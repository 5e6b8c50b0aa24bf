"""Freedoom's levels. Usage: test_freedoom.py BUILD; with $EVERY_LEVEL set, all 100 are baked."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

import dsda
import tap
from doom_files import Level, level_lumps, level_names, lumps_of

BUILD = Path(sys.argv[1]).resolve()
HANDFUL = {"freedoom1": ["E1M1", "E3M7"], "freedoom2": ["MAP01", "MAP20"], "freedm": ["MAP02"]}
WIDTH, HEIGHT = 640, 360

# The WAD, the level after the exit, and the CRC of the lines in which the walk was recorded.
WALKS = {"E1M1": ("freedoom1", "E1M2", 0x0ACF03EF), "MAP01": ("freedoom2", "MAP02", 0x7C08AD66)}


def wad_path(name):
    return dsda.WADS / f"{name}.wad"


def detail(frame, right, down):
    """Differences of brightness between near pixels, in the rows above dsda-doom's pistol."""
    def grey(x, y):
        return sum(frame[3 * ((y + down) * WIDTH + x + right):][:3]) ** 0.5

    frame = memoryview(frame)
    return [grey(x, y) - grey(x + step_x, y + 2 - step_x) for y in range(4, 2 * HEIGHT // 3, 3)
            for x in range(4, WIDTH - 8, 3) for step_x in (0, 2)]


class Freedoom(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)

    def succeed(self, command, wad, level, *more):
        words = [BUILD / "app/kinlamp", command, wad_path(wad), "--map", level, *more]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True,
                              env=os.environ | {"XDG_CACHE_HOME": str(self.folder)})
        self.assertEqual(done.returncode, 0, done.stderr)
        self.warnings = done.stderr.splitlines()
        return done.stdout

    def test_no_pixel_is_unpainted_in_a_turn_at_each_thing(self):
        for wad, handful in HANDFUL.items():
            lumps = lumps_of(wad_path(wad))
            for level in level_names(lumps) if os.environ.get("EVERY_LEVEL") else handful:
                with self.subTest(wad=wad, level=level):
                    (self.folder / "views.txt").write_text("".join(
                        f"{x} {y} {z} {yaw} 0\n" for x, y, z in Level(lumps, level).eyes()
                        for yaw in range(7, 360, 90)))
                    info = json.loads(self.succeed("info", wad, level, "--json"))
                    self.assertTrue(info["sealed"])
                    for views in [], ["--views", "views.txt"]:
                        result = self.succeed("bench", wad, level, "--json", "--size", "160x120",
                                              "--fov", dsda.FOV, "--threads", "1", *views)
                        self.assertEqual(json.loads(result)["unpainted"], 0)

    def test_a_level_warns_only_of_what_it_loses(self):
        self.succeed("bake", "freedoom1", "E1M1", "-o", "a.kin")
        self.assertEqual(self.warnings, [])
        lines = Level(lumps_of(wad_path("freedoom2")), "MAP01").lines
        scrolling = [number for number, line in enumerate(lines) if line[3] == 48]
        self.succeed("bake", "freedoom2", "MAP01", "-o", "a.kin")
        self.assertEqual(len(self.warnings), 1)
        self.assertRegex(self.warnings[0],
                         f"linedef {scrolling[0]}: line type 48 .*{len(scrolling)} times")

    def test_recorded_walks_reach_the_exits(self):
        for level, (wad, after, crc) in WALKS.items():
            with self.subTest(level):
                if zlib.crc32(dict(level_lumps(lumps_of(wad_path(wad)), level))["LINEDEFS"]) != crc:
                    self.skipTest("the walk was recorded in Freedoom 0.12.1")
                shot = ["--size", "64x48", "-o", "a.ppm", "--do", "pose"]
                walk = Path(__file__).resolve().with_name(f"{level}.walk")
                self.assertEqual(self.succeed("shot", wad, level, *shot, "--replay", walk),
                                 self.succeed("shot", wad, after, *shot))

    @unittest.skipUnless(dsda.PROGRAM, "dsda-doom is not installed")
    def test_start_frames_line_up_with_dsda_dooms(self):
        for wad, level in [("freedoom1", "E1M1"), ("freedoom1", "E2M1"), ("freedoom1", "E3M7"),
                           ("freedoom2", "MAP01"), ("freedoom2", "MAP13")]:
            with self.subTest(level):
                theirs = detail(dsda.start_frame(BUILD, wad_path(wad), level, WIDTH, HEIGHT), 0, 0)
                self.succeed("shot", wad, level, "--size", f"{WIDTH}x{HEIGHT}", "--fov", dsda.FOV,
                             "-o", "a.ppm")
                ours = (self.folder / "a.ppm").read_bytes()[-3 * WIDTH * HEIGHT:]
                # dsda-doom looks through the corner of a pixel, and kinlamp through its middle.
                near, far = (max(statistics.correlation(theirs, detail(ours, *shift))
                                 for shift in shifts)
                             for shifts in ([(0, 0), (-1, 0), (0, -1), (-1, -1)],
                                            [(2, 0), (-3, 0), (0, 2), (0, -3)]))
                print(f"{level}: correlation {near:.2f}; two pixels aside, {far:.2f}")
                self.assertGreater(near, max(0.35, 1.25 * far))


if not all(wad_path(wad).exists() for wad in HANDFUL):
    tap.skip_all("needs freedoom and freedm")
tap.main(sys.argv[2:])
