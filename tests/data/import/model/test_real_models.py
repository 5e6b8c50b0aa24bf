#!/usr/bin/env python3
"""Other people's models, through the real programs. Usage: test_real_models.py KINLAMP"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap

KINLAMP = Path(sys.argv[1]).resolve()
DATA = Path(os.environ.get("KINLAMP_TEST_DATA", "/nonexistent"), "levels/models")
ASSIMP = Path("/usr/share/assimp/models")
ENDINGS = {".obj", ".gltf", ".glb", ".ply", ".stl", ".fbx", ".mdl"}

# Those of assimp-testmodels that must be refused, and what the error then says.
REFUSED = {
    "points and lines are not drawn": [
        "manT.mdl", "number_formats.obj", "point_cloud.obj", "testline.obj", "testpoints.obj",
        "issue623.ply", "points.ply", "pond.0.ply", "BoxWithInfinites.glb",
        "SceneWithoutNodes.gltf", "Mesh_PrimitiveMode_0[0-37-9].gltf",
        "Mesh_PrimitiveMode_10.gltf"],
    "sequence file": ["*0[1-9].mdl"],
    "the file is empty": ["empty.*"],
    "cannot read the model": [
        "transparentTest.fbx", "AllIndicesOutOfRange.gltf", "MissingBin/*", "RecursiveNodes/*",
        "SchemaFailures/*", "NoScene.gltf", "issue_3269/*", "wrongTypes/*", "malformed.obj",
        "glTF/BoxTextured-glTF-Binary/*"],
}

# The foot of a flight of stairs, and the height of the floor at its head in the file's own units.
STAIRS = [("cube2/ot.obj", "338 -452 2158 270 0", 544, 4),
          ("cube2/complex.obj", "-394 64 2190 90 0", 562, 4),
          ("godot/zdm2/zdm2.glb", "320 83 -69 270 0", -1.916, 32)]


def models_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in ENDINGS)


class Models(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def shot(self, level: Path, *options: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [KINLAMP, "shot", level, "--size", "160x100", "-o", self.folder / "a.ppm", *options],
            capture_output=True, text=True, errors="replace",
            env={**os.environ, "XDG_CACHE_HOME": str(self.folder)})

    def picture(self, level: Path, *options: str) -> bytes:
        done = self.shot(level, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return (self.folder / "a.ppm").read_bytes()

    def eye(self, level: Path, commands: str) -> list[float]:
        return list(map(float, self.shot(level, "--do", commands + "; pose").stdout.split()))

    def assert_opens(self, level: Path) -> None:
        """The start is on firm ground. An object, which stands on the origin, is in view."""
        seen = self.picture(level)
        start, later = self.eye(level, "wait 0"), self.eye(level, "wait 2")
        self.assertAlmostEqual(start[2], later[2], delta=18)
        if abs(start[2] - 46) < 0.01 and start[0] < 0 and start[1] < 0:
            self.assertNotEqual(seen, self.picture(level, "--do", "show objects off"))

    @unittest.skipUnless(ASSIMP.exists(), "needs assimp-testmodels")
    def test_assimps_models_open_or_are_refused_in_one_line(self) -> None:
        for level in models_in(ASSIMP):
            causes = [cause for cause, names in REFUSED.items() if any(map(level.match, names))]
            with self.subTest(level):
                if not causes:
                    self.assert_opens(level)
                    continue
                done = self.shot(level)
                self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1), done.stderr)
                self.assertIn(causes[0], done.stderr)

    @unittest.skipUnless(DATA.exists(), "needs $KINLAMP_TEST_DATA")
    def test_real_models_open_and_their_stairs_can_be_climbed(self) -> None:
        for level in [*models_in(DATA), DATA / "heightmap/heightmap.png"]:
            with self.subTest(level):
                self.assert_opens(level)
        for name, foot, head, scale in STAIRS:
            with self.subTest(name):
                eye = self.eye(DATA / name, f"goto {foot}; wait 0.5; hold forward 1.5; wait 0.5")
                self.assertAlmostEqual(eye[2] - 46, head * scale, delta=0.1)

    def test_the_cache_follows_the_options_and_every_file(self) -> None:
        level, material = self.folder / "a.obj", self.folder / "a.mtl"
        level.write_text("mtllib A.MTL\nusemtl m\nv 0 0 0\nv 2 0 0\nv 0 2 1\nf 1 2 3\n")
        pictures = [self.picture(level)]
        for colour in "1 0 0", "0 1 0.5":
            material.write_text(f"newmtl m\nKd {colour}\n")
            pictures.append(self.picture(level))
        pictures += [self.picture(level, "--up", "z"), self.picture(level, "--scale", "10")]
        self.assertEqual(len(set(pictures)), 5)
        self.assertEqual(self.picture(level), pictures[2])

    def test_bad_options_and_height_maps_are_refused(self) -> None:
        level = self.folder / "a.png"
        level.write_text("not a picture")
        for options, status, cause in (([], 1, "not an image"), (["--up", "w"], 2, "x, y or z"),
                                       (["--scale", "-1"], 2, "a number")):
            done = self.shot(level, *options)
            self.assertEqual(done.returncode, status)
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    tap.main()
