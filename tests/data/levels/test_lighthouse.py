#!/usr/bin/env python3
"""The bundled level. Usage: test_lighthouse.py KINLAMP WAD BUILD_FOLDER"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

KINLAMP, WAD, BUILD = (Path(argument).resolve() for argument in sys.argv[1:4])
SOURCE = Path(__file__).resolve().parents[3] / "data/levels/lighthouse.map"
EYE = 46
YARD, HALL, CELLAR, TOWER = 0, 48, -96, 64


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True)


class Lighthouse(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def walk(self, x, y, floor, yaw):
        """Where four seconds of walking lead, as x, y and the floor's height."""
        result = run(KINLAMP, "shot", "-o", self.folder / "a.ppm", "--size", "32x20",
                     "--pose", f"{x} {y} {floor + EYE} {yaw} 0", "--do", "hold forward 4; pose")
        x, y, z = (round(float(word)) for word in result.stdout.split()[:3])
        return x, y, z - EYE

    def test_stairs_ramp_and_door_lead_where_they_should(self):
        self.assertEqual(self.walk(-248, 0, YARD, 90)[2], HALL)
        self.assertEqual(self.walk(408, 0, YARD, 90)[2], TOWER)
        self.assertEqual(self.walk(-120, 400, HALL, 0), (80, 400, HALL))
        self.assertEqual(self.walk(48, 400, HALL, 90), (48, 720, CELLAR))
        self.assertEqual(self.walk(48, 720, CELLAR, 270), (48, 368, HALL))

    def test_an_installation_finds_its_level_and_its_baker_wherever_it_is(self):
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.folder)
        (player,) = (path for path in self.folder.rglob("kinlamp") if path.is_file())
        self.assertIs(json.loads(run(player, "info", "--json").stdout)["sealed"], True)

        (bundled,) = self.folder.rglob("lighthouse.kin")
        again = self.folder / "again.kin"
        self.assertEqual(run(player, "bake", SOURCE, "-o", again, "--wad-path", WAD.parent).stderr,
                         "")
        self.assertEqual(again.read_bytes(), bundled.read_bytes())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
