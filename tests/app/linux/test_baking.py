#!/usr/bin/env python3
"""Bakes and caches through the real programs. Usage: test_baking.py KINLAMP BAKER WAD"""

import contextlib
import json
import os
import pty
import resource
import shutil
import stat
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import tap

PLAYER, BAKER, WAD = (Path(argument).resolve() for argument in sys.argv[1:4])
OLDER = b"KIN\x1a older"
LAMP = '{\n"classname" "light"\n"origin" "8 8 64"\n}\n'
LEVEL = (
    """{
"classname" "worldspawn"
"wad" "wads/stone.wad"
{
( 0 0 -8 ) ( 0 1 -8 ) ( 0 0 -7 ) brick 0 0 0 1 1
( 0 0 -8 ) ( 0 0 -7 ) ( 1 0 -8 ) brick 0 0 0 1 1
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) brick 0 0 0 1 1
( 64 0 0 ) ( 0 64 0 ) ( 0 0 -64 ) brick 0 0 0 1 1
}
}
{
"classname" "info_player_start"
"origin" "8 8 24"
}
"""
    + LAMP
)


def written(folder):
    """All but the point file, which is there because the level leaks."""
    return [path for path in folder.glob("*") if path.suffix != ".pts"]


def limit_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))


class Workspace(unittest.TestCase):
    """A level, its WAD, and copies of the programs that a test may tamper with."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        for name in ("bin", "wads", "maps", "out", "tmp"):
            (self.folder / name).mkdir()
        self.player = shutil.copy(PLAYER, self.folder / "bin")
        self.baker = Path(shutil.copy(BAKER, self.folder / "bin"))
        self.wad = Path(shutil.copy(WAD, self.folder / "wads/stone.wad"))
        self.source = self.folder / "maps/a.map"
        self.source.write_text(LEVEL)
        self.output = self.folder / "out/a.kin"
        self.cache = self.folder / "cache"

    def kinlamp(self, *arguments, **options):
        environment = {"XDG_CACHE_HOME": str(self.cache), "TMPDIR": str(self.folder / "tmp")}
        return subprocess.run(
            [self.player, *arguments],
            env={**os.environ, **environment},
            cwd=self.folder,
            check=False,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )

    def succeeds(self, *arguments):
        result = self.kinlamp(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def fails(self, cause, *arguments, **options):
        result = self.kinlamp(*arguments, **options)
        self.assertEqual(result.returncode, 1, result.stderr)
        lines = [line for line in result.stderr.splitlines() if b"warning: " not in line]
        self.assertEqual(len(lines), 1, result.stderr)
        self.assertRegex(lines[0].decode(), "^kinlamp: .*" + cause)


class Baking(Workspace):
    def test_the_bytes_do_not_depend_on_threads(self):
        self.succeeds("bake", self.source, "-o", self.output, "--threads", "1")
        self.succeeds("bake", self.source, "-o", "three.kin", "--threads", "3")
        self.assertEqual(self.output.read_bytes(), (self.folder / "three.kin").read_bytes())

    def test_a_bad_source_leaves_the_older_output_whole(self):
        self.output.write_bytes(OLDER)
        for text, cause in (("", "empty"), (LEVEL[:99], "cut off"), ("{ \x7f }", r"\\x7f")):
            self.source.write_text(text)
            self.fails(cause, "bake", self.source, "-o", self.output)
        self.fails("No such file", "bake", "absent.map", "-o", self.output)
        self.assertEqual([path.read_bytes() for path in written(self.output.parent)], [OLDER])

    def test_a_failed_write_leaves_the_older_output_whole(self):
        self.output.write_bytes(OLDER)
        self.fails("too large", "bake", self.source, "-o", self.output, preexec_fn=limit_size)
        self.assertEqual([path.read_bytes() for path in written(self.output.parent)], [OLDER])

    def test_a_limit_on_file_sizes_names_the_source(self):
        self.fails("a.map: .*too large", "info", self.source, preexec_fn=limit_size)

    def test_a_full_disk_is_named(self):
        self.output.symlink_to("/dev/full")
        self.fails("No space left", "bake", self.source, "-o", self.output)

    def test_a_bake_killed_as_it_writes_leaves_a_whole_output_and_nothing_else(self):
        def is_writing(process):
            with contextlib.suppress(OSError):
                return any(Path(os.readlink(file)).parent == self.output.parent
                           for file in Path(f"/proc/{process.pid}/fd").iterdir())

        self.succeeds("bake", self.source, "-o", "new.kin")
        for kill in subprocess.Popen.terminate, subprocess.Popen.kill:
            self.output.write_bytes(OLDER)
            command = [self.baker, self.source, "-o", self.output]
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as baker:
                while baker.poll() is None and not is_writing(baker):
                    time.sleep(0.0002)
                kill(baker)
            for path in written(self.output.parent):
                self.assertIn(path.read_bytes(), (OLDER, (self.folder / "new.kin").read_bytes()))
            if kill is subprocess.Popen.terminate:
                self.assertEqual(written(self.output.parent), [self.output])

    def test_outputs_that_cannot_be_are_refused(self):
        self.fails("No such file", "bake", self.source, "-o", "absent/a.kin")
        self.output.mkdir()
        self.fails("directory", "bake", self.source, "-o", self.output)
        (self.folder / "link.kin").symlink_to(self.source)
        self.fails("reads that file", "bake", self.source, "-o", "link.kin")
        self.assertEqual(self.source.read_text(), LEVEL)

    def test_a_pipe_or_link_is_written_through(self):
        os.mkfifo(self.folder / "pipe.kin")
        with subprocess.Popen(["timeout", "60", "cp", self.folder / "pipe.kin", self.output]):
            self.succeeds("bake", self.source, "-o", "pipe.kin")
        self.assertTrue(stat.S_ISFIFO((self.folder / "pipe.kin").stat().st_mode))
        piped = self.output.read_bytes()
        self.output.write_bytes(OLDER)
        (self.folder / "link.kin").symlink_to(self.output)
        self.succeeds("bake", self.source, "-o", "link.kin")
        self.assertEqual(self.output.read_bytes(), piped)

    def test_progress_is_shown_on_a_terminal_alone(self):
        self.assertNotIn(b"%", self.succeeds("bake", self.source, "-o", self.output).stderr)
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        self.kinlamp("bake", self.source, "-o", self.output, stderr=terminal)
        os.close(terminal)
        self.assertRegex(os.read(master, 4096), rb"baking .*\d+%")

    def test_a_dead_or_missing_baker_is_one_line(self):
        self.baker.write_text("#!/bin/sh\nkill -KILL $$\n")
        self.fails("the baker died", "info", self.source)
        self.baker.unlink()
        self.fails("no kinlamp-bake", "info", self.source)

    def test_a_bad_kin_file_is_one_line(self):
        self.succeeds("bake", self.source, "-o", self.output)
        whole = self.output.read_bytes()
        self.succeeds("info", shutil.copy(self.output, self.folder / "renamed"))
        garbled = whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:]
        for data, cause in ((b"", "empty"), (whole[:-1], "cut off"), (garbled, "garbled")):
            self.output.write_bytes(data)
            self.fails(cause, "info", self.output)
        self.fails("No such file", "info", "absent.kin")


class Caching(Workspace):
    def entries(self):
        return {(path, (path.stat().st_ino, path.stat().st_size))
                for path in written(self.cache / "kinlamp")}

    def bakes(self, *arguments):
        before = self.entries()
        self.succeeds("info", *(arguments or [self.source]))
        return self.entries() != before

    def assert_bakes_once(self, *arguments):
        self.assertTrue(self.bakes(*arguments))
        self.assertFalse(self.bakes(*arguments))

    def test_what_changes_nothing_bakes_nothing(self):
        self.assert_bakes_once()
        self.source.write_text(LEVEL)
        self.wad.touch()
        (self.folder / "maps/other.map").write_text(LEVEL)
        self.assertFalse(self.bakes("maps/../maps/a.map", "--threads", "1"))

    def test_an_edit_shows_even_if_size_and_date_are_kept(self):
        def lamps():
            return json.loads(self.succeeds("info", self.source, "--json").stdout)["lamps"]

        self.source.write_text(LEVEL + " " * len(LAMP))
        before, status = lamps(), self.source.stat()
        self.source.write_text(LEVEL + LAMP)
        os.utime(self.source, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.assertEqual(lamps(), before + 1)
        self.assertEqual(len(self.entries()), 1)

    def test_files_that_change_go_or_come_bake_it_again(self):
        self.assert_bakes_once()
        self.wad.write_bytes(WAD.read_bytes() + b"x")
        self.assert_bakes_once()
        self.wad.unlink()
        self.assert_bakes_once()
        shutil.copy(WAD, self.folder / "maps/STONE.WAD")
        self.assert_bakes_once()
        (self.folder / "Gfx").mkdir()
        (self.folder / "Gfx/palette.lmp").write_bytes(bytes(range(256)) * 3)
        self.assert_bakes_once()

    def test_other_options_or_another_baker_bake_it_again(self):
        self.wad.unlink()
        self.assert_bakes_once()
        self.assert_bakes_once(self.source, "--wad-path", "out")
        (self.folder / "out/.a.map.swp").write_text("an editor's")
        self.assertFalse(self.bakes(self.source, "--wad-path", "out"))
        shutil.copy(WAD, self.folder / "out/any.wad")
        self.assert_bakes_once(self.source, "--wad-path", "out")
        self.baker.write_bytes(BAKER.read_bytes() + b"x")
        self.assert_bakes_once()

    def test_a_damaged_entry_is_baked_again(self):
        self.assert_bakes_once()
        ((entry, _),) = self.entries()
        entry.write_bytes(entry.read_bytes()[:-100])
        self.assert_bakes_once()

    def test_a_failed_write_leaves_the_older_entry_whole(self):
        self.assert_bakes_once()
        self.source.write_text(LEVEL + LAMP)
        self.fails("too large", "info", self.source, preexec_fn=limit_size)
        self.source.write_text(LEVEL)
        self.assertFalse(self.bakes())
        self.assertEqual(len(self.entries()), 1)

    def test_several_bakes_at_once_agree(self):
        with ThreadPoolExecutor(4) as pool:
            results = pool.map(lambda _: self.succeeds("info", self.source).stdout, range(4))
        self.assertEqual(len(set(results)), 1)
        self.assertFalse(self.bakes())
        self.assertEqual(len(self.entries()), 1)

    def test_it_works_without_a_cache(self):
        self.cache.write_text("a file is in the way")
        self.assertIn(b"cannot be cached", self.succeeds("info", self.source).stderr)
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_it_goes_on_when_the_disk_is_full(self):
        expected = self.succeeds("info", self.source).stdout
        ((entry, _),) = self.entries()
        entry.unlink()
        entry.symlink_to("/dev/full")
        result = self.succeeds("info", self.source)
        self.assertRegex(result.stderr, b"cannot be cached: No space left")
        self.assertEqual(result.stdout, expected)

    def open_copies(self, *names):
        for name in names:
            path = self.source.with_name(name)
            if not path.exists():
                path.write_text(LEVEL)
            self.succeeds("info", path)
        return sorted(path.name.split("-")[0] for path in (self.cache / "kinlamp").iterdir())

    def test_an_entry_goes_with_its_source_and_other_files_stay(self):
        self.open_copies("a.map", "b.map")
        (self.cache / "kinlamp/mine.kin").write_text("the user's")
        self.source.unlink()
        self.assertEqual(self.open_copies("c.map"), ["b.map"] * 2 + ["c.map"] * 2 + ["mine.kin"])

    def test_a_full_cache_drops_what_was_used_longest_ago(self):
        self.open_copies("a.map")
        ((entry, (_, size)),) = self.entries()
        fitting = (2 << 20) // size
        names = [f"{i:02}.map" for i in range(fitting - 1)]
        with mock.patch.dict(os.environ, KINLAMP_CACHE_MB="2"):
            self.open_copies(*names, "a.map")
            self.assertEqual(len(self.entries()), fitting)
            self.assertEqual(set(self.open_copies("zz.map")), {*names[1:], "a.map", "zz.map"})
        with mock.patch.dict(os.environ, KINLAMP_CACHE_MB="2G"):
            self.source.write_text(LEVEL + LAMP)
            said = self.succeeds("info", self.source).stderr
            self.assertIn(b"KINLAMP_CACHE_MB is not a whole number", said)
            self.assertNotIn(b"XDG_CACHE_HOME", said)


class Warnings(Workspace):
    def test_they_are_the_same_from_a_bake_the_cache_and_a_kin_file(self):
        self.wad.unlink()
        baked = self.succeeds("bake", self.source, "-o", self.output)
        fresh, cached, stored = (self.succeeds("info", level, "--json")
                                 for level in (self.source, "maps/a.map", self.output))
        warnings = json.loads(stored.stdout)["warnings"]
        self.assertEqual(len(warnings), 3)
        self.assertRegex(warnings[-1], "^a.map: the level leaks")
        self.assertEqual({fresh.stdout, cached.stdout}, {stored.stdout})
        self.assertEqual(fresh.stderr, cached.stderr)
        for result in baked, cached:
            *lines, advice = result.stderr.decode().splitlines()
            self.assertEqual(lines, [f"kinlamp: warning: {warning}" for warning in warnings])
            self.assertTrue(Path(advice.split(" point file ")[1]).read_text())
        text = self.succeeds("info", self.output).stdout.decode()
        self.assertTrue(all(warning in text for warning in warnings))

    def test_info_on_a_terminal_shows_each_once_and_names_the_point_file(self):
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        said = self.kinlamp("info", self.source, stdout=terminal).stderr.decode()
        os.close(terminal)
        self.assertEqual((os.read(master, 4096).decode() + said).count("the level leaks"), 1)
        self.assertTrue(Path(said.partition(" point file ")[2].strip()).is_file(), said)

    def test_they_are_escaped_and_none_is_cut(self):
        names = [f"\x1b[2J{i}{'x' * 200}.wad" for i in range(60)]
        self.source.write_text(LEVEL.replace("wads/stone.wad", ";".join(names)))
        result = self.succeeds("info", self.source, "--json")
        self.assertNotIn(b"\x1b", result.stdout + result.stderr)
        warnings = "".join(json.loads(result.stdout)["warnings"])
        for name in names:
            self.assertIn(name, warnings)
            self.assertIn(name.replace("\x1b", r"\x1b"), result.stderr.decode())


if __name__ == "__main__":
    tap.main(sys.argv[4:])
