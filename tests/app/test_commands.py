"""The command line, as a user meets it. Arguments: kinlamp, and kinlamp with fake_clock.c."""

import io
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))

import quake_files  # noqa: E402
import tap  # noqa: E402

KINLAMP, KINLAMP_FAKE_CLOCK = (Path(name).resolve() for name in sys.argv[1:3])
SMALL = ("--size", "70x45")
TITLE = b"caf\xe9 \x1b[2J a\\z \xe7\x81\xaf"


def box(low, high):
    (x, y, z), (X, Y, Z) = low, high
    faces = [((x, 0, 0), (x, 1, 0), (x, 0, 1)), ((X, 0, 0), (X, 0, 1), (X, 1, 0)),
             ((0, y, 0), (0, y, 1), (1, y, 0)), ((0, Y, 0), (1, Y, 0), (0, Y, 1)),
             ((0, 0, z), (1, 0, z), (0, 1, z)), ((0, 0, Z), (0, 1, Z), (1, 0, Z))]
    lines = (" ".join("( %d %d %d )" % point for point in face) for face in faces)
    return "{\n" + "".join(f"{line} stone 0 0 0 1 1\n" for line in lines) + "}\n"


def room():
    """A sealed cube of 512 units around the origin, with two lamps and a door."""
    walls = ""
    for axis in range(3):
        for start in (-272, 256):
            low, high = [-272] * 3, [272] * 3
            low[axis], high[axis] = start, start + 16
            walls += box(low, high)
    text = ('{\n"classname" "worldspawn"\n"message" "TITLE"\n' + walls + '}\n'
            '{\n"classname" "info_player_start"\n"origin" "0 0 -232"\n"angle" "90"\n}\n'
            '{\n"classname" "light"\n"origin" "100 100 -150"\n"light" "400"\n}\n'
            '{\n"classname" "light"\n"origin" "-100 0 0"\n"_color" "1 0.2 0.2"\n}\n'
            '{\n"classname" "func_door"\n' + box((40, 200, -256), (104, 208, -128)) + '}\n')
    return text.encode().replace(b"TITLE", TITLE)


def run(*arguments, program=KINLAMP, **more):
    """In a session of its own it has no terminal, so it cannot take the tester's screen."""
    more = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **more}
    return subprocess.run([program, *arguments], stderr=subprocess.PIPE, start_new_session=True,
                          **more)


def decode_png(data):
    picture = Image.open(io.BytesIO(data), formats=["PNG"])
    return *picture.size, picture.convert("RGB").tobytes()


def setUpModule():
    global KIN
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    os.chdir(folder.name)
    os.environ["XDG_CACHE_HOME"] = f"{folder.name}/cache"
    Path("room.map").write_bytes(room())
    run("bake", "room.map", "-o", "room.kin").check_returncode()
    KIN = Path("room.kin").resolve()


class Case(unittest.TestCase):
    def setUp(self):
        os.chdir(tempfile.mkdtemp(dir=KIN.parent))

    def succeed(self, *arguments, **more):
        done = run(*arguments, **more)
        self.assertEqual((done.returncode, done.stderr), (0, b""), arguments)
        return done.stdout.decode()

    def refuse(self, status, words, *arguments, **more):
        """It ends with `status` and one printable line that has `words`, and changes no file."""
        def files():
            return {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}
        before = files()
        done = run(*arguments, **more)
        error = done.stderr.decode()
        self.assertEqual((done.returncode, done.stdout or b""), (status, b""), (arguments, error))
        self.assertRegex(error, r"\Akinlamp: [^\x00-\x1f]+\n\Z", arguments)
        self.assertIn(words, error)
        self.assertEqual(files(), before, arguments)

    def shoot(self, *arguments, level=None):
        self.succeed("shot", level or KIN, "-o", "shot.ppm", *arguments)
        return Path("shot.ppm").read_bytes()

    def bench(self, *arguments, **more):
        return json.loads(self.succeed("bench", KIN, "--json", *arguments, **more))


class Usage(Case):
    def test_help_names_every_option_and_fits_a_console(self):
        text = self.succeed("--help")
        for name in ("map size vga pose fov do threads cpu display wad-path views json output "
                     "iwad version").split():
            self.assertIn(f"--{name} ", text)
        self.assertLess(max(map(len, text.splitlines())), 80)
        for other_way in (["-h"], ["help"], ["shot", "--help"], ["--help", "bake", "a"]):
            self.assertEqual(self.succeed(*other_way), text)
        self.assertRegex(self.succeed("--version"), r"\Akinlamp \d+\.\d+\.\d+\n\Z")

    def test_wrong_values(self):
        for option, values in {
            "--size": ["", "640", "640x", "x480", "1x1", "8193x8", "-4x4", "4.5x4", "4x4x4",
                       "4294967300x4"],
            "--pose": ["", "1 2 3", "1 2 3 4 5 6", "a b c d e", "16001 0 0 0 0", "0 0 0 0 91",
                       "0 0 99999999999 0 0", "nan 0 0 0 0"],
            "--fov": ["0", "9.9", "161", "wide"],
            "--threads": ["0", "-1", "257", "1.5", "many"],
            "--cpu": ["", "mmx"],
            "--display": ["x11", "\x1b[2J\n"],
        }.items():
            for value in values:
                self.refuse(2, option, KIN, option, value)

    def test_wrong_shapes(self):
        for words, *arguments in [
            ("--nonsense", "--nonsense"), ("-zh", "-zh"), ("--size", "--size"),
            ("--output", "shot", "-o"), ("--json", "info", "--json=yes"),
            ("'shoot'", "shoot", KIN), ("one level", "info", KIN, KIN),
            ("OUT.png", "shot", KIN), ("OUT.png", "shot", KIN, "-o", "a.jpg"),
            ("SOURCE", "bake", "-o", "a.kin"), ("OUT.kin", "bake", "a.map"),
            ("OUT.kin", "bake", "a.map", "-o", "a.map"), ("--output", KIN, "-o", "a.png"),
            ("--views", "info", "--views", "a"), ("--vga", "bench", "--vga", "--size", "640x480"),
            ("jig", "bench", KIN, "--do", "view lit; jig"), ("32", *["--wad-path=a"] * 33),
        ]:
            self.refuse(2, words, *arguments)

    def test_a_kernel_of_another_cpu(self):
        self.refuse(1, "--cpu", "bench", KIN, "--cpu", "neon" if "x86" in os.uname()[4] else "avx2")

    def test_a_level_may_be_named_like_an_option(self):
        Path("-a.kin").write_bytes(KIN.read_bytes())
        self.assertEqual(self.succeed("info", "--", "-a.kin"), self.succeed("info", KIN))

    def test_a_full_standard_output(self):
        with open("/dev/full", "wb") as full:
            self.refuse(1, "No space", "info", KIN, stdout=full)


class BadLevels(Case):
    def test_one_line_and_older_output_stays(self):
        kin, noise = KIN.read_bytes(), random.Random(1).randbytes(5000)
        middle = len(kin) // 2
        contents = {"empty.kin": b"", "cut.kin": kin[:middle], "noise.kin": noise,
                    "garbled.kin": kin[:middle] + noise[:64] + kin[middle + 64:],
                    "empty.map": b"", "cut.map": room()[:500], "noise.map": noise,
                    "garbled.map": room().replace(b"( 0 ", b"( ? ", 1),
                    "older.png": b"\x89PNG\r\nolder", "older.kin": kin}
        for name, content in contents.items():
            Path(name).write_bytes(content)
        for name in ("folder.kin", "folder.map"):
            Path(name).mkdir()
        for name in [*list(contents)[:-2], "folder.kin", "folder.map", "no.kin", "no.map"]:
            for command in (["shot", "-o", "older.png"], ["bake", "-o", "older.kin"], ["info"],
                            ["bench"], []):
                self.refuse(1, name, *command, name)

    def test_a_name_is_escaped(self):
        self.refuse(1, r"a\x1b\x0a\xff.kin", "info", b"a\x1b\n\xff.kin")


class Shot(Case):
    def test_ppm_equals_png(self):
        self.succeed("shot", KIN, "-o", "a.PNG", *SMALL)
        width, height, rgb = decode_png(Path("a.PNG").read_bytes())
        self.assertEqual(self.shoot(*SMALL), b"P6\n%d %d\n255\n" % (width, height) + rgb)
        self.assertGreater(len(set(rgb)), 8)

    def test_sizes(self):
        for arguments, width, height in [((), 1920, 1080), (["--vga"], 320, 200),
                                         (["--size=2X2"], 2, 2), (["--size=8192x3"], 8192, 3)]:
            header = b"P6\n%d %d\n255\n" % (width, height)
            picture = self.shoot(*arguments)
            self.assertEqual(picture[:len(header)], header)
            self.assertEqual(len(picture), len(header) + 3 * width * height)

    def test_each_option_changes_the_picture(self):
        changes = [(), ("--fov", "60"), ("--pose", "0 0 0 45 -20"), ("--do", "view unlit"),
                   ("--do", "show movers off"), ("--do", "hold forward 0.3")]
        self.assertEqual(len({self.shoot(*SMALL, *change) for change in changes}), len(changes))

    def test_a_button_shows_its_other_texture_while_it_is_pressed(self):
        grey, blue = 12, 208  # in Quake's palette
        Path("own.wad").write_bytes(quake_files.wad([
            quake_files.texture(name, 16, 16, [colour])
            for name, colour in [("stone", 3), ("+0knob", grey), ("+aknob", blue)]]))
        button = quake_files.entity(
            "func_button", quake_files.box((-32, 100, -240), (32, 108, -180), "+0knob"), angle=90)
        Path("own.map").write_bytes(
            room().replace(b'"message"', b'"wad" "own.wad"\n"message"') + button.encode())

        def is_blue(commands):
            picture = self.shoot("--size=3x3", "--do", f"view unlit; {commands}", level="own.map")
            return picture[-13] > picture[-15] + 50  # the blue and red of the middle pixel
        self.assertEqual([is_blue(commands) for commands in ("", "hold use 0.5", "hold use 3")],
                         [False, True, False])

    def test_do_runs_in_order_after_pose(self):
        lines = self.succeed(KIN, "--do", "pose", "--pose", "1 -2.5 3 90 0",
                             "--do", "hold forward 0.5; pose; quit").splitlines()
        before, after = ([float(word) for word in line.split()] for line in lines)
        self.assertEqual(before, [1, -2.5, 3, 90, 0])
        self.assertGreater(after[1], 20)
        self.assertEqual(os.listdir(), [])

    def test_with_no_display_it_writes_a_picture_under_a_free_name(self):
        Path("kinlamp-1.png").write_bytes(b"mine")
        done = run(KIN, *SMALL)
        self.assertEqual(done.returncode, 0)
        self.assertIn(b"kinlamp-2.png", done.stderr)
        self.assertEqual(Path("kinlamp-1.png").read_bytes(), b"mine")
        self.succeed("shot", KIN, "-o", "a.png", *SMALL)
        self.assertEqual(Path("kinlamp-2.png").read_bytes(), Path("a.png").read_bytes())
        for display in ("kms", "terminal"):
            self.refuse(1, "", KIN, "--display", display)

    def test_a_failed_write_leaves_the_older_file(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
        for name in ("older.png", "older.ppm"):
            self.succeed("shot", KIN, "-o", name, *SMALL)
            self.refuse(1, "too large", "shot", KIN, "-o", name, "--vga",
                        preexec_fn=limit_file_size)
        Path("folder.png").mkdir()
        self.refuse(1, "directory", "shot", KIN, "-o", "folder.png", *SMALL)
        self.refuse(1, "no/a.png", "shot", KIN, "-o", "no/a.png", *SMALL)


class Series(Case):
    def series(self, *arguments):
        self.succeed("shot", KIN, *SMALL, "-o", "f%04d.ppm", *arguments)
        names = sorted(Path().glob("f*.ppm"))
        self.assertEqual(names, [Path(f"f{i:04}.ppm") for i in range(len(names))])
        return [name.read_bytes() for name in names]

    def test_along_a_replay(self):
        self.succeed(KIN, "--record", "walk.txt", "--pose", "9 9 -210 70 0", "--do", "quit")
        with open("walk.txt", "a") as walk:
            walk.write("100 forward - 0 0 -\n")
        frames = self.series("--replay", "walk.txt", "--rate", "4")
        for i, frame in enumerate(frames):
            self.assertEqual(frame, self.shoot(*SMALL, "--pose", "9 9 -210 70 0",
                                               "--do", f"hold forward {i / 4}"), i)
        self.assertEqual(len(frames), 5)

    def test_along_a_replay_that_was_made_without_a_screen(self):
        start = "--pose", "9 9 -210 70 0"
        self.succeed(KIN, "--record", "walk.txt", *start, "--do", "hold forward 1; wait 0.5; quit")
        frames = self.series("--replay", "walk.txt", "--rate", "2")
        walks = ["wait 0", "hold forward 0.5", "hold forward 1", "hold forward 1; wait 0.5"]
        self.assertEqual(frames, [self.shoot(*SMALL, *start, "--do", walk) for walk in walks])

    def test_along_the_tour(self):
        frames = self.series("--tour", "--rate", "1", "--do", "wait 1")
        self.assertEqual(frames[7], self.shoot(*SMALL, "--tour", "--do", "wait 8"))
        self.assertGreater(len(set(frames)), 48)

    def test_a_tour_that_is_not_under_way_is_one_frame(self):
        for command in ("pause", "tour off"):
            self.assertEqual(len(self.series("--tour", "--do", command)), 1)

    def test_frames_between_ticks_differ(self):
        frames = self.series("--tour", "--rate", "250", "--frames", "9", "--do", "wait 4",
                             "--size", "640x400")
        self.assertEqual(len(set(frames)), 9)

    def test_through_a_day(self):
        def sun_shot(*arguments):
            self.succeed("shot", *SMALL, *arguments)
        sun_shot("--day", "--frames", "4", "--do", "sun 9:00; pause", "-o", "%d.ppm")
        for i, hour in enumerate((9, 15, 21, 3)):
            sun_shot("--do", f"sun {hour}:00", "-o", "one.ppm")
            self.assertEqual(Path(f"{i}.ppm").read_bytes(), Path("one.ppm").read_bytes(), hour)
        self.assertNotEqual(Path("0.ppm").read_bytes(), Path("2.ppm").read_bytes())

    def test_names(self):
        for pattern, name in [("%d.png", "0.png"), ("%s%n%3d%%d.png", "%s%n000%d.png")]:
            self.succeed("shot", KIN, *SMALL, "--frames", "1", "-o", pattern)
            os.remove(name)
        self.succeed("shot", KIN, *SMALL, "-o", "100%%s.png")
        self.assertEqual(os.listdir(), ["100%%s.png"])

    def test_a_percent_sign_in_a_name_from_the_web_is_no_series(self):
        for name in "My%20docs/a.png", "100%done/a.png", "My%20docs/my%20dog.png":
            Path(name).parent.mkdir(exist_ok=True)
            self.succeed("shot", KIN, *SMALL, "-o", name)
            os.remove(name)
        self.succeed("shot", KIN, *SMALL, "--frames", "2", "-o", "My%20docs/%02d.png")
        self.assertEqual(sorted(os.listdir("My%20docs")), ["00.png", "01.png"])

    def test_refusals(self):
        for status, words, *arguments in [
            (2, "%04d", "--frames=2", "-o", "a.png"), (2, "%04d", "--day", "-o", "%d%d.png"),
            (2, "--frames", "-o", "%d.png"), (2, "--frames", "--day", "--tour", "-o", "%d.png"),
            (2, "--rate", "--rate=0"), (2, "--pose", "--tour", "--pose=0 0 0 0 0", "-o", "a.png"),
            (1, "no/0.png", "--day", "-o", "no/%d.png"),
        ]:
            self.refuse(status, words, "shot", KIN, *arguments)


class Info(Case):
    def test_json(self):
        info = json.loads(self.succeed("info", KIN, "--json"))
        self.assertEqual((info["cells"], info["inlets"], info["lamps"], info["movers"]),
                         (1, 0, 2, 1))
        self.assertGreaterEqual(info["surfaces"], 12)
        self.assertIs(info["sealed"], True)
        self.assertEqual(info["title"], "café \x1b[2J a\\z 灯")

    def test_text_is_safe_for_a_terminal(self):
        self.assertIn(r"caf\xe9 \x1b[2J a\z 灯", self.succeed("info", KIN))


class Bench(Case):
    def test_the_default_is_a_turn_at_the_start(self):
        start = self.succeed(KIN, "--do", "pose; quit").split()[:3]
        turn = "".join(f"{' '.join(start)} {90 + i * 360 / 256} 0\n" for i in range(256))
        result = self.bench(*SMALL)
        listed = self.bench(*SMALL, "--views", "/dev/stdin", input=turn.encode(), stdin=None)
        self.assertEqual((result["frames"], result["unpainted"]), (256, 0))
        self.assertEqual(result["hash"], listed["hash"])

    def test_statistics(self):
        Path("views").write_text("0 0 0 0 0\n" * 200)
        result = self.bench(*SMALL, "--views", "views", "--threads=1", program=KINLAMP_FAKE_CLOCK)
        self.assertEqual((result["mean_ms"], result["p99_ms"], result["first_pass_p99_ms"]),
                         (100.5, 198, 594))

    def test_the_default_kernel_is_the_best_that_the_system_lists(self):
        flags = set(Path("/proc/cpuinfo").read_text().split())
        avx2 = {"avx2", "bmi1", "bmi2"}
        needs = {"scalar": set(), "avx2": avx2,
                 "avx512": avx2 | {"avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi"}}
        default = self.bench(*SMALL)
        self.assertEqual(default["cpu"], [cpu for cpu in needs if needs[cpu] <= flags][-1])
        for threads, cpu in enumerate(needs, 1):
            if needs[cpu] <= flags:
                result = self.bench(*SMALL, "--cpu", cpu, "--threads", str(threads))
                self.assertEqual((result["cpu"], result["threads"], result["hash"]),
                                 (cpu, threads, default["hash"]))
            else:
                self.refuse(1, cpu, "bench", KIN, "--cpu", cpu)

    def test_views_as_people_save_them(self):
        def result(content):
            Path("views").write_bytes(content)
            result = self.bench(*SMALL, "--views", "views")
            return result["frames"], result["hash"]
        clean = result(b"0 0 0 10 0\n1.5 -2 3 40 5\n")
        self.assertEqual(clean[0], 2)
        self.assertNotEqual(result(b"1.5 -2 3 40 5\n0 0 0 10 0\n"), clean)
        for content in (b"\xef\xbb\xbf0 0 0 10 0\r\n\r\n1.5 -2 3 40 5",
                        b"0 0 0 10 0\r1.5 -2 3 40 5\r",
                        b"# caf\xe9\n\t0\t0 0  10 0 # a // b\n \t\n// c\n1.5 -2 3 40 5// d # e\n"):
            self.assertEqual(result(content), clean, content)

    def test_bad_views(self):
        for words, content in [("views:3:", b"0 0 0 0 0\r\n\r\n0 0 0 0\r\n"),
                               ("views:2:", b"# far\n20000 0 0 0 0\n"),
                               ("no poses", b""), ("no poses", b"# none\n"),
                               ("UTF-8", "0 0 0 0 0\n".encode("utf-16")),
                               ("limit", b"0 0 0 0 0\n" * 110000)]:
            Path("views").write_bytes(content)
            self.refuse(1, words, "bench", KIN, "--views", "views")
        self.refuse(1, "No such file", "bench", KIN, "--views", "none")
        self.refuse(1, "directory", "bench", KIN, "--views", ".")


tap.main(sys.argv[3:])
