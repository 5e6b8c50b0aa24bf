"""Which folder may include which. The arguments are the sources of the portable core."""

import re
import sys
import unittest
from pathlib import Path

import tap

ROOT = Path(__file__).resolve().parents[2]
CORE = [Path(name).resolve().relative_to(ROOT).as_posix() for name in sys.argv[1:]]

HEADER = "app/library/kinlamp.h"  # has an include guard, and inline helpers for floats
BASE = ("data/math/", "data/base/")
LEVEL = (*BASE, "data/level/")
ENGINE = (*LEVEL, "data/world/", "render/", "input/")
CLIENT = (*BASE, HEADER, "app/library/convert.h")
COMMANDS = (*CLIENT, "app/viewer/", "app/platform/", "app/commands/")
SEAT = (*BASE, "render/view/", "render/display/", "input/", HEADER, "app/library/screen/")
OS = (*BASE, HEADER, "app/library/handles.h", "app/library/hosted/")
LINUX_PLATFORM = (*CLIENT, "data/import/files/", "app/platform/", "app/linux/os/",
                  "app/linux/platform/")
DOS_PLATFORM = (*CLIENT, "app/platform/", "app/dos/os/", "app/dos/platform/")
LINUX_VIEWER = (*COMMANDS, "app/linux/os/", "app/linux/platform/", "app/linux/levels/",
                "app/linux/viewer/")
DOS_VIEWER = (*COMMANDS, "app/dos/os/", "app/dos/platform/", "app/dos/levels/",
              "app/dos/viewer/")

# The first row that a file's path starts with is its rule.
MAY_INCLUDE = {
    "data/math/": ("data/math/",),
    "data/base/": BASE,
    "data/level/": LEVEL,
    "data/world/": (*LEVEL, "data/world/"),
    "data/import/": (*LEVEL, "data/import/"),
    "data/": (*LEVEL, "data/import/", "data/bake/", "data/lighthouse/"),
    "render/": (*LEVEL, "render/"),
    "input/": ("input/",),
    HEADER: (),
    "app/library/": (*ENGINE, "app/library/"),
    "app/viewer/": (*CLIENT, "app/viewer/"),
    "app/platform/": (*CLIENT, "app/platform/"),
    "app/commands/": COMMANDS,
    "app/examples/": (),
    "app/linux/seat/": (*SEAT, "app/linux/os/", "app/linux/seat/"),
    "app/dos/seat/": (*SEAT, "app/dos/os/", "app/dos/seat/"),
    # Pictures are encoded, and `kinlamp devices` looks at the hardware, with the library's parts.
    "app/linux/viewer/picture.c": (*LINUX_VIEWER, "render/display/file/"),
    "app/dos/viewer/picture.c": (*DOS_VIEWER, "render/display/file/"),
    "app/linux/viewer/devices.c": (*LINUX_VIEWER, "app/linux/seat/cards.h", "input/evdev/"),
    "app/linux/viewer/": LINUX_VIEWER,
    "app/dos/viewer/": DOS_VIEWER,
    "app/linux/os/": (*OS, "data/import/files/", "app/install_paths.h", "app/linux/os/"),
    "app/dos/os/": (*OS, "app/dos/os/"),
    "app/linux/platform/": LINUX_PLATFORM,
    "app/dos/platform/": DOS_PLATFORM,
    "app/linux/levels/": (*LINUX_PLATFORM, *LEVEL, "app/commands/", "app/linux/levels/"),
    "app/dos/levels/": (*DOS_PLATFORM, "app/commands/", "app/dos/levels/"),
    "app/": ("data/", "render/", "input/", "app/"),
    "tests/": ("",),
}
PLATFORM_FOLDERS = ("app/linux/", "app/dos/")
CORE_FOLDERS = (*ENGINE, "app/library/", "app/viewer/")


def includes(name):
    """Headers of our own that a file includes, with either kind of bracket."""
    found = re.findall(r'^\s*#\s*include\s*(["<])(.*?)[">]', (ROOT / name).read_text(), re.M)
    return [header for bracket, header in found if bracket == '"' or (ROOT / header).exists()]


def with_headers(names):
    found = set(names)
    waiting = list(names)
    while waiting:
        new = set(includes(waiting.pop())) - found
        found |= new
        waiting += new
    return sorted(found)


class Layout(unittest.TestCase):
    def test_each_folder_includes_only_what_it_may(self):
        names = [path.relative_to(ROOT).as_posix() for top in ROOT.iterdir()
                 if f"{top.name}/" in MAY_INCLUDE for path in top.rglob("*.[ch]")]
        self.assertLess(set(CORE), set(names))
        for name in names:
            allowed = next(rule for start, rule in MAY_INCLUDE.items() if name.startswith(start))
            for header in includes(name):
                self.assertTrue(header.startswith(allowed) and ".." not in header,
                                f"{name} may not include {header}")

    def test_portable_commands_include_no_platform(self):
        commands = [f"app/commands/{path.name}" for path in ROOT.glob("app/commands/*.[ch]")]
        self.assertTrue(commands)
        for name in with_headers(commands):
            self.assertFalse(name.startswith(PLATFORM_FOLDERS), name)
            if name != HEADER:
                self.assertNotRegex((ROOT / name).read_text(), r"(?m)^[^*]*\b(float|double) \w")

    def test_the_core_keeps_to_itself_and_has_no_conditional_code(self):
        self.assertTrue(CORE)
        for name in with_headers(CORE):
            self.assertTrue(name.startswith(CORE_FOLDERS) and "/display/" not in name, name)
            if name not in (HEADER, "data/base/assert.h"):
                self.assertIsNone(re.search(r"(?m)^\s*#\s*if", (ROOT / name).read_text()), name)


tap.main()
