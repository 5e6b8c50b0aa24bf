"""test_editing.py KINLAMP BAKER: saves a level while it is walked in a terminal.

The baker is run through a script, so that a test can hold up full bakes and count them."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from PIL import Image
from room import ppm_pixels
from test_terminal import ALTERNATE_SCREEN, Terminal

ROOM = (Path(__file__).parents[2] / "support/room.map").read_text()
AMBER = ROOM.replace('"worldspawn"', '"worldspawn"\n"_bounce" "1"\n"_dirt" "1"')
BLUE, GREEN = (AMBER.replace("1 0.7 0.4", colour) for colour in ("0.3 0.5 1", "0.3 1 0.3"))
GATED_BAKER = """#!/bin/sh
echo "$$ $*" >>{folder}/bakes
case $* in *--for-cache*) while [ -e {folder}/gate ]; do sleep 0.02; done ;; esac
exec {baker} "$@"
"""
ENTER_SCREEN = b"\33[?1049h"


def is_alive(process):
    try:
        return ") Z" not in Path(f"/proc/{process}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


class Editing(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name in "bin", "maps", "shots", "textures":
            (self.folder / name).mkdir()
        shutil.copy(PLAYER, self.folder / "bin")
        baker = self.folder / "bin/kinlamp-bake"
        baker.write_text(GATED_BAKER.format(folder=self.folder, baker=BAKER))
        baker.chmod(0o755)
        self.gate = self.folder / "gate"
        self.source = self.folder / "maps/a.map"
        self.source.write_text(AMBER)
        Image.new("RGB", (16, 16), "tan").save(self.folder / "textures/wall.png")
        self.terminal = Terminal(self.folder)
        self.addCleanup(self.terminal.close)

    def start(self, commands="", level="maps/a.map", options=""):
        self.terminal.type(f"XDG_CACHE_HOME=$PWD/cache bin/kinlamp {level} --display terminal "
                           f"--do 'show hud off; {commands}' {options}\n")
        self.terminal.wait_for("a picture", self.terminal.picture)

    def shot(self, commands="", options=(), source=None):
        level, picture = self.folder / "shots/a.kin", self.folder / "shots/a.ppm"
        for command in ([BAKER, source or self.source, "-o", level, *options],
                        [PLAYER, "shot", level, "--size=60x30", "--do", commands, "-o", picture]):
            subprocess.run(command, check=True, capture_output=True)
        return ppm_pixels(picture.read_bytes())

    def wait_for_view(self, commands="", keys="", **how):
        """Leaves out the top rows, where a caption may be."""
        terminal, shot = self.terminal, self.shot(commands, **how)
        terminal.wait_for("the shot", lambda: shot.endswith(terminal.picture(top=5) or b"none")
                          or terminal.type(keys))

    def bakes(self):
        lines = (self.folder / "bakes").read_text().splitlines()
        return [(int(line.split()[0]), "--rough" in line) for line in lines]

    def wait_at_gate(self, count):
        self.terminal.wait_for("a full bake", lambda: len(self.bakes()) == count)
        return self.bakes()[-1][0]

    def cached(self):
        return {path: path.read_bytes() for path in (self.folder / "cache/kinlamp").iterdir()}

    def command(self, line):
        for keys in "`", line + "\r":
            self.terminal.type(keys)
            self.terminal.bytes_within(0.2)

    def wait_for_shell(self):
        terminal = self.terminal
        terminal.wait_for("the shell", lambda: ALTERNATE_SCREEN not in terminal.screen.mode)

    def leave(self):
        self.terminal.type("\33")
        self.wait_for_shell()

    def test_a_draft_comes_first_and_only_full_quality_is_cached(self):
        kept = "view light; brightness 3; hand-lamp on"
        self.start(kept)
        self.wait_for_view(kept + "; hold forward 5", keys="w")
        kept += "; hold forward 5"
        before = self.cached()
        self.gate.touch()
        self.source.write_text(BLUE)
        self.assertNotEqual(self.shot(kept, ["--rough"]), self.shot(kept))
        self.wait_for_view(kept, options=["--rough"])
        self.assertEqual(self.cached(), before)
        self.gate.unlink()
        self.wait_for_view(kept)
        self.assertEqual(self.terminal.received.count(ENTER_SCREEN), 1)
        self.leave()
        self.start(kept)
        self.wait_for_view(kept)
        self.assertEqual([is_rough for _, is_rough in self.bakes()], [False, True, False])

    def test_every_way_of_saving_is_seen(self):
        self.start()
        spare = self.source.with_suffix(".tmp")
        spare.write_text(BLUE)
        spare.rename(self.source)
        self.wait_for_view()
        self.source.rename(spare)
        self.terminal.wait_for_text("a.map: No such file")
        with self.source.open("w") as file:
            file.write(GREEN[:999])
            file.flush()
            self.terminal.bytes_within(0.1)
            file.write(GREEN[999:])
        self.wait_for_view()
        for text in (AMBER, GREEN, BLUE) * 5:
            self.source.write_text(text)
            self.terminal.bytes_within(0.01)
        self.wait_for_view()
        shutil.rmtree(self.source.parent)
        self.terminal.wait_for_text("a.map: No such file")
        self.source.parent.mkdir()
        self.source.write_text(GREEN)
        self.wait_for_view()

    def test_a_save_shows_every_warning_and_they_can_be_copied_afterwards(self):
        shutil.rmtree(self.folder / "textures")
        self.start()
        self.assertIn(b"1 warning", re.sub(rb"\x1b\[[\d;]*m", b"", self.terminal.received))
        self.source.write_text(AMBER + '{\n"classname" "info_player_coop"\n"origin" "999 0 0"\n}\n')
        self.terminal.wait_for_text("point file")
        shown = "".join(self.terminal.text().split())
        self.assertRegex(shown, r"2warnings.*leaks.*pointfile.*\.pts.*wall")
        self.leave()
        self.terminal.wait_for("the path", lambda: self.terminal.received.endswith(b"ready>"))
        printed = self.terminal.received.rpartition(b"\33[?1049l")[2].decode()
        self.assertIn("wall", printed)
        self.assertTrue(Path(printed.split("point file ")[1].splitlines()[0]).read_text())

    def test_a_killed_walk_leaves_its_recording(self):
        walk = self.folder / "walk.txt"
        self.start(options="--record walk.txt")
        self.wait_for_view("hold forward 5", keys="w")
        pose = [PLAYER, "shot", self.folder / "shots/a.kin", "-o", self.folder / "shots/b.ppm",
                "--size=60x30", "--replay", walk]
        end = self.shot("hold forward 5")

        def is_saved():
            return walk.exists() and subprocess.run(pose).returncode == 0 and end == ppm_pixels(
                (self.folder / "shots/b.ppm").read_bytes())
        self.terminal.wait_for("the recording", is_saved)
        os.kill(os.tcgetpgrp(self.terminal.master), signal.SIGKILL)
        self.wait_for_shell()
        self.assertTrue(is_saved())

    def test_a_texture_may_appear_and_change(self):
        shutil.rmtree(self.folder / "textures")
        self.start()
        (self.folder / "Textures").mkdir()
        self.terminal.bytes_within(0.1)
        for colour in "red", "blue":
            before = self.shot()
            Image.new("RGB", (16, 16), colour).save(self.folder / "Textures/WALL.png")
            self.assertNotEqual(self.shot(), before)
            self.wait_for_view()

    def test_what_changes_nothing_bakes_nothing(self):
        self.start()
        self.source.write_text(AMBER)
        self.source.with_name(".a.map.swp").write_text("an editor's")
        self.terminal.bytes_within(0.3)
        self.assertEqual(len(self.bakes()), 1)

    def test_a_broken_save_is_shown_and_the_last_good_level_stays(self):
        self.start()
        self.source.write_text("{ \x9d0;title\x7f }")
        self.terminal.wait_for_text("a.map:1:")
        self.assertIn(r"\xc2\x9d0;title\x7f", self.terminal.text())
        self.assertNotIn(b"\x9d", self.terminal.received)
        good = self.folder / "shots/good.map"
        good.write_text(AMBER)
        self.wait_for_view("hold forward 5", keys="w", source=good)
        self.assertIn("a.map:1:", self.terminal.text())
        self.source.write_text(BLUE)
        self.terminal.wait_for("no error", lambda: "a.map:1:" not in self.terminal.text())
        self.wait_for_view("hold forward 5")

    def test_a_new_wall_pushes_the_player_out(self):
        self.start(options="--pose '150 96 46 0 0'")
        self.source.write_text(AMBER.replace("( 176 ", "( 160 ").replace("( 177 ", "( 161 "))
        self.wait_for_view("hold forward 5")

    def test_an_outdated_bake_is_cancelled(self):
        self.start()
        self.gate.touch()
        self.source.write_text(BLUE)
        outdated = self.wait_at_gate(3)
        self.source.write_text(GREEN)
        self.wait_for_view(options=["--rough"])
        self.assertFalse(is_alive(outdated))

    def test_a_bake_is_not_trusted_if_its_source_was_rewritten_meanwhile(self):
        self.start()
        self.gate.touch()
        self.source.write_text(BLUE)
        self.wait_at_gate(3)
        self.source.write_text(BLUE)
        self.wait_at_gate(5)

    def test_no_baker_outlives_the_player(self):
        self.start()
        self.gate.touch()
        self.source.write_text(BLUE)
        baker = self.wait_at_gate(3)
        self.leave()
        self.assertFalse(is_alive(baker))
        self.gate.unlink()

        self.start()
        self.source.write_text(GREEN + '{\n"classname" "light"\n"origin" "99 99 99"\n}\n' * 3000)
        baker = self.wait_at_gate(6)
        self.terminal.wait_for("the real one", lambda: Path(f"/proc/{baker}/exe").samefile(BAKER))
        before = self.cached()
        os.kill(os.tcgetpgrp(self.terminal.master), signal.SIGKILL)
        self.terminal.wait_for("the baker's end", lambda: not is_alive(baker))
        self.assertEqual(self.cached(), before)

    def test_a_save_during_a_suspension_is_seen_after_it(self):
        self.start()
        self.gate.touch()
        self.source.write_text(BLUE)
        baker = self.wait_at_gate(3)
        self.assertEqual(os.getpgid(baker), baker)  # so Ctrl+Z cannot stop it as it starts
        self.terminal.type("\32")
        self.wait_for_shell()
        self.gate.unlink()
        self.source.write_text(GREEN)
        self.terminal.type("fg\n")
        self.wait_for_view()

    def test_another_level_comes_without_giving_up_the_screen(self):
        other = self.source.with_name("b.map")
        other.write_text("{")
        self.start("view flat")
        self.command("map b")
        self.terminal.wait_for_text("b.map:1:")
        self.wait_for_view("view flat")
        other.write_text(BLUE)
        self.command("map b")
        self.terminal.wait_for_text("Full quality")
        self.command("show hud off")
        self.terminal.type("`")
        self.wait_for_view(source=other)
        other.write_text(GREEN)
        self.wait_for_view(source=other)
        self.assertEqual(self.terminal.received.count(ENTER_SCREEN), 1)

    def test_a_kin_file_may_be_written_over(self):
        level = self.folder / "a.kin"
        self.shot()
        shutil.copy(self.folder / "shots/a.kin", level)
        self.start(level="a.kin")
        level.write_bytes(b"")
        self.wait_for_view("hold forward 5", keys="w")
        self.source.write_text(BLUE)
        self.shot()
        shutil.copy(self.folder / "shots/a.kin", level)
        self.wait_for_view("hold forward 5")

    def test_it_works_without_a_cache(self):
        (self.folder / "cache").write_text("a file is in the way")
        self.start()
        self.source.write_text(BLUE)
        self.wait_for_view()


if __name__ == "__main__":
    PLAYER, BAKER = (Path(sys.argv.pop(1)).resolve() for _ in range(2))
    tap.main(sys.argv[1:])
