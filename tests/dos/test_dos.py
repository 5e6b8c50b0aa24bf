"""test_dos.py BUILD LIBRARY [CASE]...: KINLAMP.EXE in DOSBox, against that build's Linux program.

LIBRARY is `own` for our C library on our DPMI host, or `djgpp` for DJGPP's C library on CWSDPMI."""

import json
import lzma
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageGrab

import tap
from installation import DosInstallation, declared_functions, defined_symbols
from room import Room, shows_with_text, wait_for

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "app/dos/emulator"))
from dosbox import Drive  # noqa: E402

BUILD = Path(sys.argv[1]).resolve()
HAS_DJGPP_LIBC = {"own": False, "djgpp": True}[sys.argv[2]]
DOS = BUILD / ("dos-djgpp" if HAS_DJGPP_LIBC else "dos")
BUNDLED = BUILD / "data/lighthouse/lighthouse.kin"
DATA = Path(os.environ["KINLAMP_TEST_DATA"]) if os.environ.get("KINLAMP_TEST_DATA") else None
DJGPP = DATA and DATA.resolve() / "community/djgpp"
FAST = 400000  # instructions a millisecond
CHANGES = ["", "lamp all 35 100 40 10; door all 50", "lamp all 0; lamp porch 180; view light",
           "sun 18:40; door all 100; glass all 30"]


def linux(*arguments):
    return subprocess.run([BUILD / "app/kinlamp", *arguments], capture_output=True, text=True,
                          check=True).stdout


def dos(*arguments, megabytes=8, launcher=()):
    """As app/dos/run does it, once it has built."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    return subprocess.run(
        [*launcher, sys.executable, ROOT / "app/dos/emulator/dosbox.py", DOS, BUNDLED, *arguments],
        env=environment | {"CYCLES": str(FAST), "MEMORY": str(megabytes)},
        capture_output=True, text=True, timeout=120)


def side_by_side(function, cases):
    """DOSBox spends much of a short run asleep."""
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(function, cases))


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="kinlamp test "))
        self.addCleanup(shutil.rmtree, self.folder)

    def succeed(self, *arguments, **settings):
        done = dos(*arguments, **settings)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def drive(self, program="app/dos/KINLAMP.EXE"):
        drive = Drive(Path(tempfile.mkdtemp(dir=self.folder)), DOS)
        shutil.copy(DOS / program, drive.folder / "KINLAMP.EXE")
        shutil.copy(DOS / "tests/dos/PROBE.COM", drive.folder)
        shutil.copy(BUNDLED, drive.folder / "LIGHTHSE.KIN")
        return drive

    def start(self, drive, commands, environment, card="vgaonly", cycles=FAST, megabytes=8):
        dosbox = drive.start(["PROBE >BEFORE", *commands], environment, cycles=cycles,
                             megabytes=megabytes, card=card)
        self.addCleanup(dosbox.wait)
        self.addCleanup(dosbox.kill)
        return dosbox

    def assert_restored(self, drive):
        before = (drive.folder / "BEFORE").read_bytes()
        self.assertEqual(before[:2], b"\x03\x36")  # text, and a square wave
        self.assertEqual((drive.folder / "AFTER").read_bytes(), before)

    def launch(self, drive, line, **settings):
        """Runs a command line as DOS would give it, and checks the PC afterwards."""
        self.start(drive, [f"LAUNCH {line}", "PROBE >AFTER", "exit"], {"SDL_VIDEODRIVER": "dummy"},
                   **settings).wait(60)
        self.assert_restored(drive)
        return drive


class SameAsLinux(Case):
    def compare_shots(self, numbered):
        """A shot on DOS is read back from video memory and the DAC, and a PCX keeps every index."""
        number, arguments = numbered
        ours, theirs = (self.folder / f"{number} {name}.pcx" for name in ("dos", "linux"))
        self.succeed("shot", "-o", ours, *arguments)
        linux("shot", "-o", theirs, "--vga", *arguments)
        self.assertEqual(ours.read_bytes(), theirs.read_bytes(), arguments)
        return ours.read_bytes()

    def compare_benches(self, *arguments, megabytes=8):
        ours = json.loads(self.succeed("bench", "--json", *arguments, megabytes=megabytes))
        theirs = json.loads(linux("bench", "--json", "--vga", *arguments))
        for name in ("hash", "frames", "unpainted", "width", "height"):
            self.assertEqual(ours[name], theirs[name], (name, arguments))
        self.assertEqual(ours["passes"], 1)
        return ours["hash"]

    def test_video_memory_and_the_dac(self):
        walks = ["hold forward 2", "hold turn-left 0.2; hold forward+run 2.5; hold look-up 0.2"]
        cases = [["--do", f"{walk}; {change}"] for change in CHANGES for walk in walks]
        cases += [["--size", "161x99"], ["--do", "brightness 4"]]
        self.assertEqual(len(set(side_by_side(self.compare_shots, enumerate(cases)))), len(cases))

    def test_every_picture_format_and_vesa(self):
        def compare(case):
            name, size = case
            ours, theirs = self.folder / name, self.folder / f"{name}.png"
            self.succeed("shot", f"--output={ours}", *size, megabytes=16)
            linux("shot", "-o", theirs, *size)
            with Image.open(ours) as our, Image.open(theirs) as their:
                six_bits = their.convert("RGB").point(lambda level: level & 0xFC | level >> 6)
                self.assertEqual(our.convert("RGB").tobytes(), six_bits.tobytes(), name)
        side_by_side(compare, [("a.png", ["--vga"]), ("a.ppm", ["--vga"]),
                               ("a.pcx", ["--size", "640x480"]), ("b.pcx", ["--size", "501x333"])])

    def test_hash_of_a_turn_in_changed_light(self):
        x, y, z = linux("shot", "--vga", "-o", self.folder / "a.ppm", "--do", "pose").split()[:3]
        views = self.folder / "a turn.txt"
        views.write_text("".join(f"{x} {y} {z} {i * 11} {i * 3 - 48}\n" for i in range(33)))
        hashes = side_by_side(lambda change: self.compare_benches("--views", views, "--do", change),
                              CHANGES)
        self.assertEqual(len(set(hashes)), len(CHANGES))

    @unittest.skipUnless(DATA, "KINLAMP_TEST_DATA is not set")
    def test_a_real_level_in_16_mb_and_baked_small_in_8(self):
        source = next(DATA.glob("levels/librequake/**/lq_e0m1.map"))
        views = self.folder / "views.txt"
        views.write_text("".join((DATA / "views/lq_e0m1.txt").read_text().splitlines(True)[::8]))

        def compare(case):
            megabytes, options = case
            level = self.folder / f"{megabytes}.kin"
            linux("bake", source, "-o", level, *options)
            self.compare_benches(level, "--views", views, "--do", CHANGES[1], megabytes=megabytes)
        side_by_side(compare, [(16, []), (8, ["--small"])])

    def test_a_replay_ends_at_the_same_pose_and_frame(self):
        ours, theirs = self.folder / "from dos.txt", self.folder / "from linux.txt"
        walk = ("--do", "hold forward+jump 2; hold left+turn-right 1.5; lamp all 60; sun 17:30; "
                "hold back+run 1; pose; quit", "--record")
        self.assertEqual(self.succeed(*walk, ours), linux(*walk, theirs))
        self.assertEqual(ours.read_bytes(), theirs.read_bytes())
        self.compare_shots((0, ["--replay", theirs]))

    def test_what_a_release_stored_opens_and_replays_to_its_pose(self):
        stored = ROOT / "tests/released/0.1.0"
        levels = [(self.folder / packed.stem, stored) for packed in stored.glob("*.kin.xz")]
        for level, _ in levels:
            level.write_bytes(lzma.decompress((stored / f"{level.name}.xz").read_bytes()))
        self.assertEqual(len(levels), 2)
        self.compare_stored(levels)

    @unittest.skipUnless(DATA, "KINLAMP_TEST_DATA is not set")
    def test_real_levels_that_a_release_stored(self):
        levels = [(level, level.parent) for level in DATA.glob("released/*/*.kin")]
        self.assertTrue(levels)
        self.compare_stored(levels)

    def compare_stored(self, levels):
        def compare(case):
            level, folder = case
            ours, theirs = (self.folder / f"{level.stem} {name}.pcx" for name in ("dos", "linux"))
            walk = level, "--vga", "--replay", folder / f"{level.stem}-walk.txt", "--do", "pose"
            self.assertEqual(self.succeed("shot", *walk, "-o", ours, megabytes=32),
                             (folder / f"{level.stem}-pose.txt").read_text())
            linux("shot", *walk, "-o", theirs)
            self.assertEqual(ours.read_bytes(), theirs.read_bytes(), level)
        side_by_side(compare, levels)

    def test_a_recording_may_go_to_a_pipe(self):
        walk = "--record", "/dev/stdout", "--do", "hold forward 0.2; quit"
        self.assertEqual(self.succeed(*walk), linux(*walk))

    def test_text(self):
        cases = [("info",), ("info", "--json"), ("--version",), ("--help",)]
        side_by_side(lambda case: self.assertEqual(self.succeed(*case), linux(*case)), cases)


class Refusals(Case):
    def test_each_is_one_line_with_the_cause(self):
        cut = self.folder / "cut off.kin"
        cut.write_bytes(BUNDLED.read_bytes()[:5000])
        shot = ("shot", "-o", self.folder / "a.png")

        def refuse(case):
            status, pattern, arguments, megabytes = case
            done = dos(*arguments, megabytes=megabytes)
            self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
            self.assertRegex(done.stderr, rf"\Akinlamp: .*{pattern}.*\n\Z")
        side_by_side(refuse, [
            (1, "not here.kin: cannot read it: No such file", ("info", "not here.kin"), 8),
            (1, "cut off.kin: the file is cut off", ("info", cut), 8),
            (1, "room.map: .*bake it on Linux", ("info", ROOT / "tests/support/room.map"), 8),
            (1, "1024x768 at most", (*shot, "--size", "1920x1080"), 8),
            (2, "'--fast' is not an option", ("bench", "--fast"), 8),
            (2, "--fov: expected DEGREES", ("bench", "--fov"), 8),
        ])
        self.assertEqual(list(self.folder.iterdir()), [cut])

    def test_only_an_older_result_is_replaced(self):
        walk = self.folder / "walk.txt"
        linux("--record", walk, "--do", "hold forward 0.2; quit")
        (self.folder / "link.txt").symlink_to(walk)
        for name in "room.map", "notes.png", "frame-0.png":
            (self.folder / name).write_text("{ a level }")
        before = {path: path.read_bytes() for path in self.folder.iterdir()}

        def refuse(arguments):
            done = dos(*arguments)
            self.assertNotEqual(done.returncode, 0, arguments)
            self.assertRegex(done.stderr, r"kinlamp: .*(cannot write it|bogus).*\n\Z")
        side_by_side(refuse, [
            ("--record", self.folder / "room.map"),
            ("--record", walk, "--do", "bogus"),
            ("--record", walk, "--replay", self.folder / "link.txt"),
            ("shot", "-o", self.folder / "notes.png"),
            ("shot", "-o", self.folder / "frame-%d.png", "--replay", walk),
        ])
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)
        walk.chmod(0o600)
        self.succeed("--record", walk, "--do", "hold back 0.3")
        self.assertNotEqual(walk.read_bytes(), before[walk])
        self.assertEqual(walk.stat().st_mode & 0o777, 0o600)

    def test_a_read_only_file_is_refused_before_the_walk(self):
        walk = self.folder / "walk.txt"
        walk.write_text("kinlamp replay 1 1\n")
        walk.chmod(0o444)
        as_any_user = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override"]
        done = dos("--record", walk, "--do", "pose", launcher=as_any_user)
        self.assertIn("cannot write it: Permission denied", done.stderr)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertEqual(walk.read_text(), "kinlamp replay 1 1\n")

    def test_too_little_memory_and_nowhere_to_swap(self):
        drive = self.drive()
        host = ["CWSDPMI -p -s-"] if (drive.folder / "CWSDPMI.EXE").exists() else []
        self.start(drive, [*host, "LAUNCH shot -o A.PCX", "exit"], {"SDL_VIDEODRIVER": "dummy"},
                   megabytes=3).wait(60)
        self.assertEqual(drive.status(), 1)
        self.assertRegex(drive.text("STDERR"), r"\Akinlamp: not enough memory: it needs at least "
                                               r"\d+ KB, and \d+ KB are free.*\n\Z")

    def test_the_pc_is_restored_after_each(self):
        def refuse(case):
            line, card, cause = case
            drive = self.launch(self.drive(), line, card=card)
            self.assertEqual(drive.status(), 1)
            self.assertIn(cause, drive.text("STDERR"))
        side_by_side(refuse, [("shot -o NOWHERE\\A.PCX", "vgaonly", "cannot write it"),
                              ("--size 640x480", "vgaonly", "no VESA mode"),
                              ("bench", "ega", "it takes a VGA")])


class Platform(Case):
    def exercise(self, line, **settings):
        return self.launch(self.drive("tests/dos/EXERCISE.EXE"), line, **settings)

    def test_the_pc_is_restored_after_a_crash(self):
        drives = side_by_side(self.exercise, ["with-screen divide-by-zero reported",
                                              "with-screen bad-selector reported"])
        for drive, cause in zip(drives, ["division", "address"]):
            self.assertEqual(drive.status(), 1)
            self.assertIn(cause, drive.text("STDERR"))

    def test_the_pc_is_restored_however_a_program_ends_with_its_screen_open(self):
        endings = {"exit": [7], "return": [8], "abort": [1, 255], "divide-by-zero": [255]}
        drives = side_by_side(self.exercise, [f"with-screen {how}" for how in endings])
        for drive, (how, statuses) in zip(drives, endings.items()):
            self.assertIn(drive.status(), statuses, how)

    def test_division_of_64_bits(self):
        lines = self.exercise("divide").text("STDOUT").splitlines()
        self.assertEqual(len(lines), 2000)
        for line in lines:
            a, b, quotient, remainder, c, d, *signed = map(int, line.split())
            self.assertEqual((quotient, remainder), divmod(a, b), line)
            toward_zero = abs(c) // abs(d) * (-1 if c * d < 0 else 1)
            self.assertEqual(signed, [toward_zero, c - toward_zero * d], line)

    def test_the_clock_agrees_with_the_vga_and_has_no_jumps(self):
        spent, longest_step = map(int, self.exercise("time", cycles=23880).text("STDOUT").split())
        self.assertAlmostEqual(36e9 / spent, 70.086, delta=0.05)
        self.assertLess(longest_step, 100_000)

    def test_quotes_on_a_command_line(self):
        drive = self.exercise(r"""a  "b c" 'd "e"' f\g h\"i "" @NOFILE""")
        self.assertEqual(drive.text("STDOUT"),
                         '[a]\n[b c]\n[d "e"]\n[f\\g]\n[h"i]\n[]\n[@NOFILE]\n')

    def test_going_from_level_to_level_gives_memory_back(self):
        drive = self.drive()
        room = Room(BUILD / "app/kinlamp", self.folder)
        shutil.copy(room.level, drive.folder / "ROOM.KIN")
        drive.write_arguments(["shot", "-o", "a.ppm", "--do", 6 * "map lighthouse; map room;"])
        self.assertEqual(self.launch(drive, "@ARGS").status(), 0, drive.text("STDERR"))
        linux("shot", room.level, "--vga", "-o", self.folder / "a.ppm")
        self.assertEqual((drive.folder / "A.PPM").read_bytes(),
                         (self.folder / "a.ppm").read_bytes())


class Library(Case):
    """A user's program, built and run with the installed files alone."""

    def setUp(self):
        super().setUp()
        self.installed = DosInstallation(DOS, self.folder, DJGPP if HAS_DJGPP_LIBC else None)

    def test_hello_writes_the_same_bytes_as_shot_on_linux(self):
        hello = self.installed.build(self.installed.example("hello.c"))
        level = shutil.copy(BUNDLED, self.folder / "a long name.kin")
        shutil.copy(BUNDLED, self.installed.work / "LEVEL")
        cases = [(level, "a picture.ppm"), (r".\LEVEL", "PICTURE"), ("not here.kin", "b.ppm"),
                 (ROOT / "tests/support/room.map", "b.ppm")]
        by_path, by_dos_name, missing, source = side_by_side(
            lambda case: self.installed.run(hello, *case), cases)
        linux("shot", level, "--size", "320x200", "-o", self.folder / "shot.ppm")
        for done, name in (by_path, "a picture.ppm"), (by_dos_name, "PICTURE"):
            self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
            self.assertTrue((self.installed.work / name).read_bytes()
                            == (self.folder / "shot.ppm").read_bytes())
        self.assertEqual((missing.returncode, source.returncode), (1, 1))
        self.assertRegex(missing.stderr, r"\Ahello: not here.kin: cannot read it: No such.*\n\Z")
        self.assertRegex(source.stderr, r"\Ahello: /.*/room.map: .*kinlamp bake.*\n\Z")
        self.assertFalse((self.installed.work / "b.ppm").exists())

    def test_it_exports_what_the_header_declares_and_no_more(self):
        self.assertEqual(defined_symbols("i586-pc-msdosdjgpp-nm", self.installed.archive),
                         {"_" + name for name in declared_functions()})


class Zip(Case):
    def test_the_zip_holds_a_game_that_runs_from_another_folder(self):
        host = self.folder / "any name"
        host.write_text("a DPMI host")
        subprocess.run([ROOT / "app/dos/pack", BUILD, host], check=True, capture_output=True)
        drive = self.drive()
        with zipfile.ZipFile(BUILD / "kinlamp.zip") as archive:
            self.assertEqual(archive.read("CWSDPMI.EXE"), b"a DPMI host")
            self.assertIn(b"csdpmi7b.zip", archive.read("README.TXT"))
            archive.extractall(drive.folder / "GAME", ["KINLAMP.EXE", "LIGHTHSE.KIN"])
        (BUILD / "kinlamp.zip").unlink()
        (drive.folder / "LIGHTHSE.KIN").unlink()
        self.start(drive, [r"GAME\KINLAMP info >STDOUT.$$$", "exit"],
                   {"SDL_VIDEODRIVER": "dummy"}).wait(120)
        self.assertEqual(drive.text("STDOUT"), linux("info"))


@unittest.skipUnless(DATA, "KINLAMP_TEST_DATA is not set")
class Swapping(Case):
    """Under CWSDPMI, which pages to disk when physical memory has run out."""

    def run_and_measure(self, line, megabytes, program="app/dos/KINLAMP.EXE"):
        """Returns the drive, and the KB that the swap file grew to."""
        drive = self.drive(program)
        shutil.copyfile(DJGPP / "CWSDPMI.EXE", drive.folder / "CWSDPMI.EXE")
        kept = drive.folder / "KEPT"  # the host deletes its own name for the file
        kept.touch()
        os.link(kept, drive.folder / "CWSDPMI.SWP")
        self.launch(drive, line, megabytes=megabytes)
        self.assertEqual(drive.status(), 0, drive.text("STDERR"))
        return drive, kept.stat().st_size // 1024

    def test_it_warns_if_it_swaps_and_swaps_only_what_does_not_fit(self):
        linux("shot", "--vga", "-o", self.folder / "a.pcx")

        def has_warned(megabytes):
            drive, swapped = self.run_and_measure("shot -o A.PCX", megabytes)
            self.assertEqual((drive.folder / "A.PCX").read_bytes(),
                             (self.folder / "a.pcx").read_bytes())
            said = drive.text("STDERR")
            if not said:
                self.assertEqual(swapped, 0, megabytes)
                return False
            figures = re.fullmatch(r"kinlamp: warning: the level swaps to disk.* needs (\d+) KB, "
                                   r"and (\d+) KB are free.*--small.*\n", said)
            self.assertTrue(figures, said)
            self.assertAlmostEqual(swapped, int(figures[1]) - int(figures[2]), delta=300)
            return True
        self.assertEqual(side_by_side(has_warned, [3, 6, 8, 12]), [True, True, False, False])

    def test_the_cache_keeps_its_size_from_level_to_level_without_swapping(self):
        drive, swapped = self.run_and_measure("change-levels", 8, "tests/dos/EXERCISE.EXE")
        caches = [int(size) for size in drive.text("STDOUT").split()]
        self.assertEqual((len(caches), swapped), (4, 0))
        self.assertGreater(min(caches), 5000)


class Keyboard(Case):
    """Real key presses, from an X server of the test's own."""

    def setUp(self):
        super().setUp()
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp",
                                   "-screen", "0", "800x600x24"],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.desktop = {"DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11"}
        self.pc = self.drive()

    def send(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=os.environ | self.desktop, check=True)

    def take_picture(self):
        """Presses F12 until there is one more picture."""
        def pictures():
            return sorted(self.pc.folder.glob("KINL*.PCX"))

        def has_one_more():
            self.send("key", "F12")
            time.sleep(0.4)
            return len(pictures()) > count
        count = len(pictures())
        wait_for("a picture", has_one_more)
        with Image.open(pictures()[-1]) as picture:
            return picture.copy()

    def test_the_example_walks_to_the_message_and_escape_returns_to_the_prompt(self):
        """It is built against the installed files alone. Only an SVGA shows exact colours."""
        def screen():
            doubled = ImageGrab.grab((0, 0, 640, 400), xdisplay=self.desktop["DISPLAY"])
            return doubled.resize((320, 200), Image.NEAREST).tobytes()
        installed = DosInstallation(DOS, self.folder, DJGPP if HAS_DJGPP_LIBC else None)
        shutil.copy(installed.build(installed.example("walk.c")), self.pc.folder / "KINLAMP.EXE")
        room = Room(BUILD / "app/kinlamp", self.folder, "This is the wall")
        shutil.copy(room.level, self.pc.folder / "ROOM.KIN")
        start, wall = (room.shot(320, 200, walk, ["--vga"]) for walk in ("", "hold forward 5"))
        self.start(self.pc, ["LAUNCH ROOM.KIN", "PROBE >AFTER", "exit"],
                   self.desktop | {"SDL_VIDEO_WINDOW_POS": "0,0"}, card="svga_s3")
        self.send("mousemove", "400", "300")
        wait_for("the start", lambda: screen() == start)
        self.send("keydown", "w")
        wait_for("the wall and its message", lambda: shows_with_text(screen(), wall, 320))
        self.send("keyup", "w", "key", "Escape")
        after = self.pc.folder / "AFTER"
        wait_for("the prompt", lambda: after.exists() and after.stat().st_size)
        self.assertEqual((self.pc.status(), self.pc.text("STDERR")), (0, ""))
        self.assert_restored(self.pc)

    def test_keys_walk_and_type_and_escape_returns_to_the_prompt(self):
        self.start(self.pc, ["LAUNCH --record WALK.TXT", "PROBE >AFTER"], self.desktop,
                   cycles=FAST, megabytes=16)
        self.send("mousemove", "400", "300")
        self.take_picture()  # each shows that a frame has passed, however busy the host is
        for step in [("keydown", "w"), ("keyup", "w", "click", "1"),
                     ("mousemove_relative", "40", "0"), ("key", "grave"),
                     ("type", "--delay", "40", "view flat; pause\r"), ("key", "grave")]:
            self.send(*step)
            self.take_picture()
        picture = self.take_picture()
        walk = self.pc.folder / "WALK.TXT"
        wait_for("the walk to be saved as it goes on",
                 lambda: walk.exists() and walk.read_text().count(" console 0 0 96") == 2)

        self.send("key", "Escape")
        wait_for("the prompt", (self.pc.folder / "AFTER").exists)
        wait_for("a command to work", lambda: self.send("type", "--delay", "40", "\rmd works\r")
                 or (self.pc.folder / "WORKS").is_dir())
        self.assertEqual(self.pc.status(), 0)
        self.assert_restored(self.pc)

        # Linux replays the keys, and so must see the same floor from the same new place.
        shot = ("shot", "--vga", "-o", self.folder / "a.pcx", "--do", "pose")
        start = linux(*shot).split()
        end = linux(*shot, "--replay", self.pc.folder / "WALK.TXT").split()
        self.assertGreater(math.dist(map(float, start[:2]), map(float, end[:2])), 1)
        self.assertNotEqual(start[3], end[3], "the mouse turns")
        self.assertEqual(self.succeed(*shot, "--replay", self.pc.folder / "WALK.TXT").split(), end)
        with Image.open(self.folder / "a.pcx") as replayed:
            floor = (0, 130, 320, 160)
            self.assertEqual(picture.crop(floor).tobytes(), replayed.crop(floor).tobytes())
        as_typed = (self.folder / "a.pcx").read_bytes()
        linux(*shot, "--replay", self.pc.folder / "WALK.TXT", "--do", "view flat")
        self.assertEqual((self.folder / "a.pcx").read_bytes(), as_typed, "the console was typed in")


def use_djgpp_libc():
    """Returns the options that make app/dos/build take it."""
    if not DJGPP:
        tap.skip_all("KINLAMP_TEST_DATA is not set")
    os.environ.update(TOOLCHAIN="debian", CWSDPMI=str(DJGPP / "CWSDPMI.EXE"))
    compiler = [str(ROOT / "tests/dos/djgpp-libc-gcc"), str(DJGPP)]
    text = f"[binaries]\nc = {compiler}\n[properties]\nown_runtime = false\n"
    cross_file = BUILD / "djgpp-libc.ini"
    if not cross_file.exists() or cross_file.read_text() != text:
        cross_file.write_text(text)
        shutil.rmtree(DOS, ignore_errors=True)
    return ["--cross-file", cross_file]


options = []
if HAS_DJGPP_LIBC:
    options = use_djgpp_libc()
    del Zip  # which holds the other build
elif not os.environ.get("CWSDPMI"):
    os.environ["TOOLCHAIN"] = "debian"
subprocess.run([ROOT / "app/dos/build", DOS, *options], check=True, stdout=sys.stderr)
tap.main(sys.argv[3:])
