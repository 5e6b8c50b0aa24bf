"""test_outputs.py KINLAMP BAKER: no command harms a file that is not its own."""

import os
import random
import shutil
import stat
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from PIL import Image
from quake_files import entity, room, texture, wad

KINLAMP, BAKER = (Path(name).resolve() for name in sys.argv[1:3])
WALLS = room((128, 128, 96), "picture")
ENTITIES = entity("info_player_start", origin="32 64 24") + entity("light", origin="64 64 64")
SEALED = entity("worldspawn", *WALLS, wad="t.wad") + ENTITIES
LEAKY = entity("worldspawn", *WALLS[:5], wad="t.wad") + ENTITIES
WALK = "--do", "hold forward 0.2; quit"
TINY = "--size", "16x16"
NOBODY = 65534


def files():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


class Outputs(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        os.environ["XDG_CACHE_HOME"] = f"{folder.name}/cache"
        Path("room.map").write_text(SEALED)
        Path("t.wad").write_bytes(wad([texture("wall", 16, 16, [3])]))
        Image.new("RGB", (16, 16), "tan").save("Picture.PNG")

    def run_program(self, *arguments, program=KINLAMP, **more):
        return subprocess.run([program, *arguments], stdin=subprocess.DEVNULL, text=True,
                              capture_output=True, start_new_session=True, timeout=120, **more)

    def succeed(self, *arguments):
        done = self.run_program(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def refuse(self, cause, *arguments, **more):
        before = files()
        done = self.run_program(*arguments, **more)
        errors = [line for line in done.stderr.splitlines() if "warning: " not in line]
        self.assertIn(done.returncode, (1, 2), arguments)
        self.assertEqual(len(errors), 1, done.stderr)
        self.assertIn(cause, errors[0])
        self.assertEqual(files(), before, arguments)

    def test_each_writer_replaces_only_its_own_kind_or_an_empty_file(self):
        self.succeed("bake", "room.map", "-o", "level.kin")
        writers = {"a.kin": ["bake", "room.map", "-o"], "a.txt": ["level.kin", *WALK, "--record"]}
        writers |= {f"a.{ending}": ["shot", "level.kin", *TINY, "-o"]
                    for ending in ("png", "ppm", "pcx")}
        own = {}
        for name, command in writers.items():
            self.succeed(*command, name)
            own[name] = Path(name).read_bytes()
        others = [SEALED.encode(), Path("t.wad").read_bytes(), random.Random(1).randbytes(99),
                  b"\n\n\n", b"kinlamp replays are text\n"]
        for name, command in writers.items():
            for older in [*own.values(), *others, b"", own[name][:20]]:
                Path(name).write_bytes(older)
                if own[name].startswith(older):
                    self.succeed(*command, name)
                    self.assertEqual(Path(name).read_bytes(), own[name])
                else:
                    self.refuse("is not a", *command, name)

    def test_no_input_is_replaced_by_any_path_or_link(self):
        Image.effect_noise((17, 17), 40).save("heights.png")
        self.succeed("room.map", *WALK, "--record", "walk.txt")
        Path("sub").mkdir()
        for victim, command in [
            ("Picture.PNG", ["shot", "room.map", *TINY, "-o"]),
            ("heights.png", ["shot", "heights.png", *TINY, "-o"]),
            ("walk.txt", ["room.map", "--replay", "walk.txt", "--do", "quit", "--record"]),
        ]:
            soft, hard = (f"{name}{Path(victim).suffix}" for name in ("soft", "hard"))
            os.symlink(victim, soft)
            os.link(victim, hard)
            shutil.rmtree("cache")  # so that the first is a fresh bake, and the rest are cached
            for name in victim, f"sub/../{victim}", Path(victim).resolve(), soft, hard:
                self.refuse("reads that file", *command, name)
            os.remove(soft)
            os.remove(hard)

    def test_a_series_stops_at_an_input(self):
        Path("room.map").write_text(SEALED.replace("picture", "frame0"))
        os.rename("Picture.PNG", "frame0.png")
        self.refuse("reads that file", "shot", "room.map", "--frames=2", "-o", "frame%d.png")

    def test_slips_with_a_source(self):
        self.refuse("reads that file", "room.map", "--record", "room.map", "--do", "quit")
        self.refuse("reads that file", "room.map", "--record", "t.wad", "--do", "quit")
        self.refuse("not a replay", "--record", "room.map")
        self.refuse("not a baked level", "room.map", "-o", "t.wad", program=BAKER)

    def test_a_failed_start_keeps_the_older_recording(self):
        self.succeed("room.map", *WALK, "--record", "walk.txt")
        record = "room.map", "--record", "walk.txt"
        self.refuse("bogus", *record, "--do", "hold back 1; bogus")
        self.refuse("terminal", *record, "--display", "terminal")
        self.refuse("none.txt", *record, "--replay", "none.txt")
        older = Path("walk.txt").read_text()
        self.assertIn("no screen", self.succeed(*record, *TINY).stderr)
        self.assertEqual(Path("walk.txt").read_text(), older)

    def test_a_file_keeps_its_mode_and_a_link_stays_a_link(self):
        os.symlink("real.kin", "link.kin")
        for mode in None, 0o600, 0o664:
            if mode:
                os.chmod("real.kin", mode)
            self.succeed("bake", "room.map", "-o", "link.kin")
            self.assertTrue(Path("link.kin").is_symlink())
            self.assertIn(mode, (None, stat.S_IMODE(os.stat("real.kin").st_mode)))
        os.symlink("loop.kin", "loop.kin")
        self.refuse("symbolic links", "bake", "room.map", "-o", "loop.kin")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_a_file_keeps_its_owner(self):
        Path("a.kin").touch()
        os.chown("a.kin", NOBODY, NOBODY)
        self.succeed("bake", "room.map", "-o", "a.kin")
        self.assertEqual((os.stat("a.kin").st_uid, os.stat("a.kin").st_gid), (NOBODY, NOBODY))

    def test_a_read_only_file_is_kept(self):
        self.succeed("bake", "room.map", "-o", "a.kin")
        self.succeed("shot", "a.kin", *TINY, "-o", "a.png")
        os.chmod("a.png", 0o444)
        os.chmod(".", 0o777)
        self.refuse("Permission denied", "shot", "a.kin", *TINY, "-o", "a.png",
                    program=shutil.copy(KINLAMP, "./"), user=None if os.geteuid() else NOBODY)

    def test_a_point_file_replaces_only_one_of_ours(self):
        Path("room.map").write_text(LEAKY)
        self.assertIn(" scan.pts\n", self.succeed("bake", "room.map", "-o", "scan.kin").stderr)
        ours = Path("scan.pts").read_text()
        Path("scan.pts").write_text(ours + "1 2 3\n")
        self.succeed("bake", "room.map", "-o", "scan.kin")
        self.assertEqual(Path("scan.pts").read_text(), ours)
        for cloud in ours.lstrip(), "1 2 3 4 5 6\n", "my notes":
            Path("scan.pts").write_text(cloud)
            done = self.succeed("bake", "room.map", "-o", "scan.kin")
            self.assertIn(" scan.kin.pts\n", done.stderr)
            self.assertEqual(Path("scan.pts").read_text(), cloud)
            self.assertEqual(Path("scan.kin.pts").read_text(), ours)


tap.main(sys.argv[3:])
