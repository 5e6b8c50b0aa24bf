"""Folders include only downward, a type's name has one meaning, and headers go together."""

import graphlib
import posixpath
import re
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

import tap

ROOT = Path(__file__).resolve().parents[2]
DOS_LIBC = "app/dos/runtime/include"
SOURCES = {name: (ROOT / name).read_text() for name in sorted(
    path.relative_to(ROOT).as_posix() for top in ("app", "data", "input", "render")
    for path in (ROOT / top).rglob("*.[ch]")) if not name.startswith(DOS_LIBC)}


def complaints(headers):
    """What the compiler says of a file that includes these headers and nothing else."""
    libraries = subprocess.check_output(
        ["pkg-config", "--cflags-only-I", "libdrm", "libevdev", "sdl2", "stb"], text=True).split()
    return subprocess.run(
        ["gcc", "-std=gnu11", "-D_GNU_SOURCE", "-fsyntax-only", "-Werror", "-Wshadow", "-I", ROOT,
         *libraries, "-idirafter", ROOT / DOS_LIBC, "-xc", "-"],
        input="".join(f'#include "{header}"\n' for header in headers),
        capture_output=True, text=True).stderr


class Structure(unittest.TestCase):
    def test_no_folders_include_each_other_in_a_circle(self):
        below = defaultdict(set)
        for name, text in SOURCES.items():
            folder = posixpath.dirname(name)
            below[folder] |= {posixpath.dirname(header) for header in
                              re.findall(r'(?m)^#include "(.*)"', text) if header in SOURCES}
            below[folder].discard(folder)
        self.assertIn("data/math", below["data/level"])
        graphlib.TopologicalSorter(below).prepare()

    def test_no_type_is_defined_twice(self):
        places = defaultdict(list)
        for name, text in SOURCES.items():
            for tag in re.findall(r"(?m)^(?:typedef )?(?:struct|enum|union) (\w+) \{", text):
                places[tag].append(name)
        self.assertEqual(places["Level"], ["data/level/level.h"])
        self.assertEqual({tag: names for tag, names in places.items() if len(names) > 1}, {})

    def test_all_headers_can_be_included_together(self):
        """The loops in render/kernels are left out, as they need a kernel's own types first."""
        headers = [name for name in SOURCES if name.endswith(".h")
                   and not (name.startswith("render/kernels/") and complaints([name]))]
        self.assertIn("render/kernels/kernel.h", headers)
        self.assertEqual(complaints(headers), "")
        self.assertEqual(complaints(reversed(headers)), "")

    def test_the_manuals_examples_compile(self):
        examples = re.findall(r"(?s)```c\n(.*?)```", (ROOT / "docs/library.md").read_text())
        self.assertGreater(len(examples), 5)
        done = subprocess.run(
            ["gcc", "-std=c99", "-pedantic", "-Wall", "-Werror", "-fsyntax-only", "-include",
             ROOT / "app/library/kinlamp.h", "-xc", "-"],
            input="".join(examples), capture_output=True, text=True)
        self.assertEqual(done.stderr, "")


tap.main()
