"""test_library.py BUILD: programs build against the installed library, outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from installation import (ROOT, STRICT, LinuxInstallation, declared_functions, defined_symbols,
                          output_of)
from PIL import ImageGrab
from room import Room, wait_for

BUILD = Path(sys.argv[1]).resolve()
FOLDER = Path(tempfile.mkdtemp())
LINUX = LinuxInstallation(BUILD, FOLDER)
KINLAMP = LINUX.prefix / "bin/kinlamp"
BUNDLED = LINUX.prefix / "share/kinlamp/lighthouse.kin"
VERSION = output_of(KINLAMP, "--version").split()[1]
unittest.addModuleCleanup(shutil.rmtree, FOLDER)

MESON_BUILD = """project('game', 'c')
executable('hello', 'hello.c', dependencies: dependency('kinlamp'))
"""

# Names that raylib has, before the header and after it.
NEIGHBOURS = """
typedef struct Vector3 { float x, y, z; } Vector3;
typedef struct Color { unsigned char r, g, b, a; } Color;
#define WHITE 0xFFFFFF
#define BLACK 0
#define PI 3.14f
#include <kinlamp.h>
#include <kinlamp.h>
typedef struct Camera { Vector3 position; } Camera;
typedef struct Matrix { float m[16]; } Matrix;
typedef int Model, Mesh, Ray, Image, Texture, Font, Material, Transform, Rectangle, Level, World;
int main(void)
{
    const char *version = kl_version();
    for (int i = 0; i < (int)sizeof KL_VERSION; i++)
        if (version[i] != KL_VERSION[i])
            return 1;
    return kl_direction(0, 0).x != KL_UNIT || kl_to_float(KL_FIXED(1.5)) != 1.5f;
}
"""

WINDOW_CHECK = """
#include <kinlamp.h>
#include <stdio.h>
int main(void)
{
    kl_error error;
    kl_screen_check(&(kl_screen_def){.kind = KL_SCREEN_WINDOW}, &error);
    return puts(error.message) < 0;
}
"""


def write(name, text):
    (LINUX.work / name).write_text(text)
    return LINUX.work / name


def needed(program):
    return re.findall(r"NEEDED +(\S+)", output_of("objdump", "-p", program))


class Hello(unittest.TestCase):
    def assert_draws_as_shot(self, hello, level=BUNDLED, environment=LINUX.environment):
        ours, theirs = LINUX.work / "hello.ppm", LINUX.work / "shot.ppm"
        ours.unlink(missing_ok=True)
        output_of(hello, level, ours, env=environment)
        output_of(KINLAMP, "shot", level, "--size", "320x200", "-o", theirs)
        self.assertTrue(ours.read_bytes() == theirs.read_bytes(), level)

    def test_with_the_shared_library(self):
        hello = LINUX.build(LINUX.example("hello.c"))
        self.assertIn(f"libkinlamp.so.{VERSION.rsplit('.', 1)[0]}", needed(hello))
        self.assert_draws_as_shot(hello)
        self.assert_draws_as_shot(hello, Room(KINLAMP, LINUX.work).level)

    def test_with_the_static_library(self):
        hello = LINUX.build(LINUX.example("hello.c"), static=True)
        self.assertNotRegex(" ".join(needed(hello)), "kinlamp|SDL")
        self.assert_draws_as_shot(hello, environment=os.environ)

    def test_the_engines_own_names_are_free_for_a_program_to_define(self):
        listing = output_of("nm", "--defined-only", "--portability", LINUX.archive)
        names = set(re.findall(r"(?m)^((?!kl_)[a-z]\w*) t ", listing))
        self.assertIn("arena_take", names)
        rivals = write("rivals.c", "".join(f"void {name}(void) {{ __builtin_trap(); }}\n"
                                           for name in names - libc_names()))
        for static in False, True:
            self.assert_draws_as_shot(LINUX.build(LINUX.example("hello.c"), rivals, static=static))

    def meson_project(self, name):
        project = FOLDER / name
        project.mkdir()
        shutil.copy(LINUX.example("hello.c"), project)
        (project / "meson.build").write_text(MESON_BUILD)
        return project

    def test_as_an_installed_meson_dependency(self):
        project = self.meson_project("installed")
        output_of("meson", "setup", "build", cwd=project, env=LINUX.environment)
        output_of("ninja", "-C", "build", cwd=project)
        self.assert_draws_as_shot(project / "build/hello")

    def test_as_a_meson_subproject(self):
        project = self.meson_project("subproject")
        (project / "subprojects").mkdir()
        (project / "subprojects/kinlamp").symlink_to(ROOT)
        output_of("meson", "setup", "build", "--force-fallback-for=kinlamp", cwd=project)
        entries = json.loads((project / "build/compile_commands.json").read_text())
        self.assertEqual({re.search(r" -O\w", entry["command"])[0] for entry in entries
                          if entry["file"].endswith(("/scalar.c", "/threads.c"))}, {" -O3"})
        self.assertNotRegex(" ".join(entry["file"] for entry in entries), "/(bake|commands|tests)/")
        # This level of optimisation is the quickest to compile.
        output_of("meson", "configure", "build", "-Doptimization=g", "-Ddebug=false", cwd=project)
        for kind in "shared", "static":
            output_of("meson", "configure", "build", f"-Dkinlamp:default_library={kind}",
                      cwd=project)
            output_of("ninja", "-C", "build", "hello", cwd=project)
            self.assertEqual("kinlamp" in " ".join(needed(project / "build/hello")),
                             kind == "shared")
            self.assert_draws_as_shot(project / "build/hello", environment=os.environ)

    def test_a_level_that_will_not_load_is_one_line_with_the_file_and_the_cause(self):
        hello = LINUX.build(LINUX.example("hello.c"))
        (LINUX.work / "cut.kin").write_bytes(BUNDLED.read_bytes()[:5000])
        shutil.copy(ROOT / "tests/support/room.map", LINUX.work / "source.map")
        os.mkfifo(LINUX.work / "pipe.kin")
        for name, cause in [("none.kin", "No such file"), (".", "Is a directory"),
                            ("pipe.kin", "not a regular file"), ("cut.kin", "the file is cut off"),
                            (write("empty.kin", "").name, "the file is empty"),
                            (write("text.kin", "{").name, "not a .kin file$"),
                            ("source.map", ".*`kinlamp bake SOURCE -o LEVEL.kin`"),
                            (300 * "a/" + "none.kin", "No such file")]:
            done = subprocess.run([hello, name, "no.ppm"], cwd=LINUX.work, env=LINUX.environment,
                                  capture_output=True, text=True, timeout=60)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertRegex(done.stderr, rf"\Ahello: {re.escape(name[-256:])}: {cause}.*\n\Z")
        self.assertFalse((LINUX.work / "no.ppm").exists())


class Walk(unittest.TestCase):
    """tests/vm and tests/dos run this example on a console and on the VGA."""

    def launch(self, *command, **options):
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                   stderr=subprocess.DEVNULL, text=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def test_it_is_under_sixty_lines(self):
        self.assertLess(LINUX.example("walk.c").read_text().count("\n"), 60)

    @unittest.skipUnless(shutil.which("Xvfb") and any(LINUX.prefix.rglob("kinlamp-window*.so")),
                         "needs Xvfb and the window module")
    def test_it_finds_the_window_module_from_outside_the_installation(self):
        room = Room(KINLAMP, LINUX.work)
        server = self.launch("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp",
                             "-screen", "0", "600x360x24")
        display = ":" + server.stdout.readline().strip()
        self.launch(LINUX.build(LINUX.example("walk.c")), room.level, start_new_session=True,
                    env=LINUX.environment | {"DISPLAY": display, "SDL_RENDER_DRIVER": "software",
                                             "SDL_FRAMEBUFFER_ACCELERATION": "0"})
        shot = room.shot(400, 240)
        wait_for("the shot in the middle of the desktop",
                 lambda: ImageGrab.grab((100, 60, 500, 300), xdisplay=display).tobytes() == shot)

    @unittest.skipUnless(any(LINUX.prefix.rglob("kinlamp-window*.so")), "needs the window module")
    def test_a_static_program_names_the_window_module_that_it_cannot_find(self):
        program = LINUX.build(write("window.c", WINDOW_CHECK), static=True)
        self.assertIn("needs a desktop", output_of(shutil.copy(program, KINLAMP.parent), env={}))
        message = output_of(program, env={})
        if "needs a desktop" in message:
            self.skipTest("kinlamp is installed on this machine")
        self.assertIn(f"kinlamp-window-{VERSION}.so, which was not found", message)

    @unittest.skipUnless(os.geteuid() == 0 and any(LINUX.prefix.rglob("kinlamp-window*.so")),
                         "needs the window module, and root to give a file away")
    def test_a_module_that_a_stranger_put_beside_a_program_is_not_taken(self):
        program = Path(LINUX.build(write("window.c", WINDOW_CHECK), static=True))
        if "needs a desktop" in output_of(program, env={}):
            self.skipTest("kinlamp is installed on this machine")
        module = program.parent / "linux" / f"kinlamp-window-{VERSION}.so"
        module.parent.mkdir()
        self.addCleanup(shutil.rmtree, module.parent)
        module.touch()
        self.assertIn("needs a desktop", output_of(program, env={}))
        os.chown(module, 12345, 12345)
        self.assertIn("which was not found", output_of(program, env={}))

    def test_with_nothing_to_draw_on_it_says_so(self):
        done = subprocess.run([LINUX.build(LINUX.example("walk.c"), static=True), BUNDLED], env={},
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60,
                              start_new_session=True)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertRegex(done.stderr, r"\Awalk: there is no screen or terminal to draw on: .*\n\Z")


def libc_names():
    """A static function of the engine's may share its name with one of the C library's."""
    libc = output_of("cc", "-print-file-name=libc.so.6").strip()
    libm = output_of("cc", "-print-file-name=libm.so.6").strip()
    return {name.split("@")[0] for name in defined_symbols("nm", "--dynamic", libc, libm)}


class Interface(unittest.TestCase):
    def test_both_libraries_export_what_the_header_declares_and_no_more(self):
        self.assertEqual(defined_symbols("nm", LINUX.archive), declared_functions())
        self.assertEqual(defined_symbols("nm", "--dynamic", LINUX.libraries / "libkinlamp.so"),
                         declared_functions())

    def test_the_library_neither_prints_nor_exits(self):
        used = set(output_of("nm", "--undefined-only", "--just-symbols", LINUX.archive).split())
        self.assertIn("fread", used)
        self.assertEqual(used & {"stdout", "stderr", "printf", "puts", "perror", "exit"}, set())

    def test_the_header_is_c99_and_cpp_beside_raylibs_names(self):
        self.assertEqual([path.name for path in (LINUX.prefix / "include").iterdir()],
                         ["kinlamp.h"])
        for compiler, name in [("cc", "a.c"), ("clang", "a.c"), ("clang++", "a.cpp")]:
            output_of(LINUX.build(write(name, NEIGHBOURS), compiler=compiler),
                      env=LINUX.environment)

    def test_every_macro_of_the_header_has_the_prefix(self):
        def macros(text):
            listing = output_of("cc", *STRICT, "-E", "-dM", *LINUX.flags("--cflags"),
                                write("macros.c", text))
            return set(re.findall(r"(?m)^#define (\w+)", listing))
        standard = "".join(f"#include <std{name}.h>\n" for name in ("bool", "def", "int"))
        added = macros("#include <kinlamp.h>\n") - macros(standard)
        self.assertEqual({name[:3] for name in added}, {"KL_"})

    def test_pkg_config_has_the_version_and_needs_no_other_package(self):
        alone = {"PKG_CONFIG_LIBDIR": str(LINUX.libraries / "pkgconfig"),
                 "PATH": os.environ["PATH"]}
        output_of("pkg-config", "--cflags", "--libs", f"kinlamp = {VERSION}", env=alone)


tap.main(sys.argv[2:])
