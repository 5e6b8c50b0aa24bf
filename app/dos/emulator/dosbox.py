"""dosbox.py BUILD BUNDLED_LEVEL [ARGS]: runs KINLAMP.EXE ARGS in DOSBox as if it were on Linux."""

import filecmp
import glob
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

SETTINGS = """\
[sdl]
output=surface
usescancodes=false
autolock=true
[dosbox]
machine={card}
memsize={megabytes}
[cpu]
core=dynamic
cycles=fixed {cycles}
[dos]
ems=false
[mixer]
nosound=true
[midi]
mpu401=none
mididevice=none
[sblaster]
sbtype=none
oplmode=none
[autoexec]
mount c .
c:
"""
PENTIUM_100 = 53430
OUTPUT = ("-o", "--output")
WRITTEN = (*OUTPUT, "--record")
READ = ("--views", "--replay")
NUMBER = re.compile(r"%%|%(0\d|\d?)d")  # as in app/commands/series.h
NO_WINDOW = {"bake", "shot", "bench", "info", "devices", "help", "--help", "-h", "--version"}


def fail(text: str, status: int = 1) -> NoReturn:
    print(f"kinlamp: {text}", file=sys.stderr)
    sys.exit(status)


def setting(name: str, default: int, least: int, most: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or not least <= int(text) <= most:
        fail(f"{name}={text!r}: expected a whole number from {least} to {most}", 2)
    return int(text)


class Drive:
    """A folder that becomes C:, with the program on it."""

    def __init__(self, folder: Path, build: Path) -> None:
        self.folder = folder
        self.host_names: dict[str, str] = {}  # by DOS name
        self.results: list[str] = []
        self.series = ""  # the host's pattern
        for name in ("KINLAMP.EXE", "LAUNCH.COM", "HOST.COM"):
            shutil.copy(build / "app/dos" / name, folder)
        if os.environ.get("CWSDPMI"):
            shutil.copy(os.environ["CWSDPMI"], folder / "CWSDPMI.EXE")

    def name_for(self, path: str) -> str:
        """A name is kept if DOS can have it."""
        name = Path(path).name.upper()
        if (not re.fullmatch(r"(?!(AUX|CON|NUL|PRN|COM\d|LPT\d)\.)\w{1,8}\.\w{1,3}", name, re.A)
                or name in self.host_names or (self.folder / name).exists()):
            ending = re.sub(r"[^A-Z0-9]", "", Path(name).suffix)[:3]
            name = f"FILE~{len(self.host_names) + 1}.{ending}".rstrip(".")
        self.host_names[name] = path
        return name

    def copy_in(self, path: str, name: str = "") -> str:
        """A file has one DOS name, by whatever path, so the program can tell its inputs."""
        for known, other in self.host_names.items():
            if os.path.isfile(path) and os.path.isfile(other) and os.path.samefile(path, other):
                return known
        name = name or self.name_for(path)
        try:
            shutil.copy(path, self.folder / name)
        except FileNotFoundError:
            pass  # the program will say so
        except OSError as error:
            fail(f"{path}: cannot read it: {error.strerror or error}")
        return name

    def add_result(self, path: str) -> str:
        """An older file is copied in, for the program to refuse if it must not be replaced."""
        self.results.append(self.copy_in(path) if os.path.isfile(path) else self.name_for(path))
        return self.results[-1]

    def add_series(self, pattern: str) -> str:
        self.series, suffix = pattern, Path(pattern).suffix.upper()
        wildcards = NUMBER.sub(lambda found: "%" if found[0] == "%%" else "*", glob.escape(pattern))
        before, after = numbered(pattern, 10**99).split(str(10**99))
        for path in filter(os.path.isfile, glob.glob(wildcards)):
            digits = path.removeprefix(before).removesuffix(after)
            if digits.isdecimal() and numbered(pattern, int(digits)) == path:
                self.copy_in(path, f"~{int(digits):07}{suffix}")
        return "~%07d" + suffix

    def translate(self, option: str, word: str) -> str:
        """Gives a word that follows `option` its DOS name, if it is a file's."""
        if option in OUTPUT and sum(found[0] != "%%" for found in NUMBER.finditer(word)) == 1:
            return self.add_series(word)
        if option in WRITTEN:
            return self.add_result(word)
        looks_like_file = re.fullmatch(r"[^-].*\.[A-Za-z]\w*", word) or os.path.isfile(word)
        is_level = looks_like_file and word not in NO_WINDOW and option not in ("--do", "--map")
        return self.copy_in(word) if option in READ or is_level else word

    def write_arguments(self, arguments: list[str]) -> None:
        """A DOS command line is too short, so they go in a file that @ARGS names."""
        words: list[str] = []
        for argument in arguments:
            joined = re.fullmatch(r"(--[\w-]+=|-o)(.+)", argument, re.S)
            if joined:
                words.append(joined[1] + self.translate(joined[1].rstrip("="), joined[2]))
            else:
                words.append(self.translate(words[-1] if words else "", argument))
        # A backslash must not come before the closing quote.
        quoted = (re.sub(r'(\\*)"$', r'"\1', '"' + re.sub("([\"'])", r"\\\1", word) + '"')
                  for word in words)
        (self.folder / "ARGS").write_bytes(os.fsencode("\r\n".join(quoted)))

    def start(self, commands: list[str], environment: dict[str, str], *, cycles: int,
              megabytes: int, card: str = "svga_s3") -> "subprocess.Popen[bytes]":
        host = [] if (self.folder / "CWSDPMI.EXE").exists() else ["HOST"]
        settings = SETTINGS.format(cycles=cycles, megabytes=megabytes, card=card)
        (self.folder / "dosbox.conf").write_text(settings + "\n".join(host + commands) + "\n")
        with open(self.folder / "dosbox.log", "wb") as log:
            return subprocess.Popen(["dosbox", "-conf", "dosbox.conf"], cwd=self.folder,
                                    stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                    env=os.environ | {"SDL_AUDIODRIVER": "dummy"} | environment)

    def text(self, name: str) -> str:
        """What the program printed, with Linux's line ends and names."""
        path = self.folder / f"{name}.$$$"
        text = path.read_text("latin-1") if path.exists() else ""
        return re.sub(r"[\w~]+(\.\w+)?", lambda word: repr(self.host_names[word[0]])[1:-1]
                      if word[0] in self.host_names else word[0], text)

    def status(self) -> int | None:
        path = self.folder / "STATUS.$$$"
        return path.read_bytes()[0] if path.exists() and path.stat().st_size else None

    def copy_out(self) -> None:
        for name in self.results:
            if (self.folder / name).exists():
                replace(self.host_names[name], self.folder / name)
        for frame in self.folder.glob("~" + 7 * "[0-9]" + ".*"):
            replace(numbered(self.series, int(frame.stem[1:])), frame)
        for picture in sorted(self.folder.glob("KINL" + 4 * "[0-9]" + ".PCX")):
            names = (f"kinlamp-{number}.pcx" for number in itertools.count(1))
            replace(next(name for name in names if not os.path.lexists(name)), picture)


def numbered(pattern: str, number: int) -> str:
    return NUMBER.sub(lambda found: "%" if found[0] == "%%"
                      else str(number).zfill(int(found[1] or 0)), pattern)


def replace(path: str, source: Path) -> None:
    target = Path(path).resolve()
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a link to a pipe does not resolve
            Path(path).write_bytes(source.read_bytes())
        elif not target.exists() or not filecmp.cmp(source, target, shallow=False):
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                new = shutil.copyfile(source, Path(folder, "new"))
                if target.exists():
                    target.open("r+b").close()  # fails if it is read-only
                    shutil.copymode(target, new)
                os.replace(new, target)
    except OSError as error:
        fail(f"{path}: cannot write it: {error.strerror}")


def run(drive: Drive, arguments: list[str]) -> int:
    headless = bool(NO_WINDOW.intersection(arguments))
    if not headless and not {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & set(os.environ):
        headless = True
        print("kinlamp: DOSBox has no desktop for its window, so only --do is run", file=sys.stderr)
        arguments = [*arguments, "--do", "quit"]
    drive.write_arguments(arguments)
    dosbox = drive.start(["LAUNCH @ARGS", "exit"], {"SDL_VIDEODRIVER": "dummy"} if headless else {},
                         cycles=setting("CYCLES", PENTIUM_100, 100, 10_000_000),
                         megabytes=setting("MEMORY", 32, 1, 63))
    try:
        dosbox.wait()
    finally:
        dosbox.kill()
    print(drive.text("STDOUT"), end="", flush=True)
    print(drive.text("STDERR"), end="", file=sys.stderr)
    drive.copy_out()
    status = drive.status()
    if status is None:
        last_words = (drive.folder / "dosbox.log").read_text("latin-1").strip().split("\n")[-1]
        fail(f"DOSBox ended before the program did: {last_words}")
    return status


def main() -> int:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    with tempfile.TemporaryDirectory() as folder:
        if os.path.exists(sys.argv[2]):  # a machine that cannot bake has no bundled level
            shutil.copyfile(sys.argv[2], Path(folder, "LIGHTHSE.KIN"))
        return run(Drive(Path(folder), Path(sys.argv[1])), sys.argv[3:])


if __name__ == "__main__":
    sys.exit(main())
