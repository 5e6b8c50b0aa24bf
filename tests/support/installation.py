"""Installs the library in a folder, and builds programs against those files alone, as a user does.

    linux = LinuxInstallation(BUILD, folder)
    walk = linux.build(linux.example("walk.c"), static=True)
    dos = DosInstallation(BUILD / "dos", folder)
    dos.run(dos.build(dos.example("hello.c")), "level.kin", "out.ppm")
"""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STRICT = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]


def output_of(*command: str | Path, cwd: Path | None = None,
              env: dict[str, str] | None = None) -> str:
    """What it says on standard error is passed on, and a failure raises an exception."""
    return subprocess.run(command, cwd=cwd, env=env, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


class Installation:
    """`work` is where programs are built. `installed` is the prefix that was configured."""

    def __init__(self, build: Path, folder: Path, installed: str) -> None:
        self.prefix, self.work = folder / "prefix", folder / "work"
        self.work.mkdir(parents=True)
        output_of("meson", "install", "-C", build, "--no-rebuild", "--destdir", folder / "staged")
        (folder / "staged" / installed).rename(self.prefix)
        self.archive = next(self.prefix.rglob("libkinlamp.a"))

    def example(self, name: str) -> Path:
        """A copy of an installed example, in `work`."""
        return Path(shutil.copy(self.prefix / "share/doc/kinlamp/examples" / name, self.work))


class LinuxInstallation(Installation):
    def __init__(self, build: Path, folder: Path) -> None:
        super().__init__(build, folder / "linux", "usr/local")
        self.libraries = self.archive.parent
        # For building, and for running a program that needs libkinlamp.so.
        self.environment = os.environ | {"PKG_CONFIG_PATH": str(self.libraries / "pkgconfig"),
                                         "LD_LIBRARY_PATH": str(self.libraries)}

    def flags(self, *options: str) -> list[str]:
        return shlex.split(output_of("pkg-config", *options, "kinlamp", env=self.environment))

    def build(self, *sources: Path, static: bool = False, compiler: str = "cc") -> Path:
        """With the commands of docs/installing.md."""
        program = self.work / f"{sources[0].stem}-{'static' if static else 'shared'}"
        flags = self.flags("--cflags", "--libs", *(["--static"] if static else []))
        output_of(compiler, *(STRICT if sources[0].suffix == ".c" else STRICT[1:]), *sources,
                  *(["-l:libkinlamp.a", "-Wl,--as-needed"] if static else []), *flags,
                  "-o", program, cwd=self.work)
        return program


class DosInstallation(Installation):
    """`build` has been made by app/dos/build. If that had DJGPP's C library, `djgpp` is its folder.
    """

    def __init__(self, build: Path, folder: Path, djgpp: Path | None = None) -> None:
        super().__init__(build, folder / "dos", "")
        self.djgpp = djgpp

    def build(self, *sources: Path) -> Path:
        program = self.work / f"{sources[0].stem.upper()}.EXE"
        if self.djgpp:
            output_of(ROOT / "tests/dos/djgpp-libc-gcc", self.djgpp, "-I", self.prefix / "include",
                      *sources, "-L", self.prefix / "lib", "-lkinlamp", "-o", program)
        else:
            output_of(self.prefix / "bin/kinlamp-dos-gcc", *STRICT, "-O2", *sources, "-o", program)
        return program

    def run(self, program: Path, *arguments: str | Path) -> "subprocess.CompletedProcess[str]":
        """In `work`, with no window."""
        return subprocess.run([self.prefix / "bin/kinlamp-dos-run", program, *arguments],
                              env=os.environ | {"SDL_VIDEODRIVER": "dummy", "CYCLES": "400000"},
                              cwd=self.work, capture_output=True, text=True, timeout=120)


def defined_symbols(nm: str, *arguments: str | Path) -> set[str]:
    listing = output_of(nm, "--defined-only", "--extern-only", "--portability", *arguments)
    return {line.split()[0] for line in listing.splitlines() if not line.endswith(":")}


def declared_functions() -> set[str]:
    """Those that kinlamp.h declares and does not define."""
    header = (ROOT / "app/library/kinlamp.h").read_text()
    return set(re.findall(r"(?m)^(?!static|typedef)\w[\w *]*?\b(kl_\w+)\(", header))
