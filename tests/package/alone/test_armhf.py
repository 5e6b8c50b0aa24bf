"""test_armhf.py BUILD: the player for 32-bit Arm, under qemu-user, against that build's player."""

import json
import os
import platform
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import tap
import test_alone
from room import Room

BUILD = Path(sys.argv[1]).resolve()
NATIVE, BUNDLED = BUILD / "app/kinlamp", BUILD / "data/lighthouse/lighthouse.kin"
ARMHF = BUILD / "armhf"
QEMU = ["qemu-arm", "-L", ARMHF / "root"]
DATA = os.environ.get("KINLAMP_TEST_DATA")


class Armhf(test_alone.Alone):
    player = [*QEMU, ARMHF / "build/app/kinlamp"]

    def level(self):
        return shutil.copyfile(Room(NATIVE, self.folder).level, self.folder / "a.kin")

    def native(self, *arguments):
        return subprocess.run([NATIVE, *arguments], cwd=self.folder, capture_output=True,
                              text=True, check=True).stdout

    def compare_shots(self, *arguments):
        self.assertEqual(self.run_player("shot", "-o", "32.ppm", *arguments).stdout,
                         self.native("shot", "-o", "64.ppm", *arguments))
        ours, theirs = ((self.folder / name).read_bytes() for name in ("32.ppm", "64.ppm"))
        self.assertTrue(ours == theirs, arguments)
        return ours

    def test_it_is_32_bit_and_has_no_baker(self):
        self.assertEqual(self.player[-1].read_bytes()[:5], b"\x7fELF\1")
        self.assertEqual(list(ARMHF.glob("build/**/kinlamp-bake")), [])

    def test_it_draws_the_same_bytes(self):
        cases = [("--vga", "--do", "hold forward+jump 2; hold left+turn-right 1; pose"),
                 ("--size=1280x720", "--threads=3", "--do", "sun 18:40; hand-lamp on"),
                 ("--size=641x363", "--tour", "--do", "wait 40; fog 0.05 50 60 70; pose"),
                 ("--size=500x700", "--tour", "--do", "wait 80; filter edge 80; pose")]
        self.assertEqual(len({self.compare_shots(BUNDLED, *case) for case in cases}), len(cases))

    def test_it_describes_a_level_in_the_same_words(self):
        self.assertEqual(json.loads(self.run_player("info", "--json", BUNDLED).stdout),
                         json.loads(self.native("info", "--json", BUNDLED)))

    @unittest.skipUnless(DATA, "KINLAMP_TEST_DATA is not set")
    def test_released_levels_replay_to_the_same_pose_and_frame(self):
        levels = list(Path(DATA).resolve().glob("released/*/*.kin"))
        self.assertTrue(levels)
        for level in levels:
            self.compare_shots(level, "--size=640x360", "--do", "pose",
                               "--replay", level.with_name(f"{level.stem}-walk.txt"))

    def test_the_suites_of_arithmetic_and_input_events(self):
        for name in "data_math", "input_evdev_device":
            subprocess.run([*QEMU, ARMHF / "build/tests/package/alone" / name], check=True)


if platform.freedesktop_os_release()["ID"] != "debian":
    tap.skip_all("the armhf libraries come from Debian's archive")
subprocess.run([Path(__file__).with_name("build_armhf"), ARMHF], check=True)
tap.main(sys.argv[2:])
