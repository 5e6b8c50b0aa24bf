"""Runs a DOS program in DOSBox, and carries files, output and the exit status in and out."""

import filecmp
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


def fail(text: str, status: int = 1) -> NoReturn:
    print(f"kinlamp: {text}", file=sys.stderr)
    sys.exit(status)


def setting(name: str, default: int, least: int, most: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or not least <= int(text) <= most:
        fail(f"{name}={text!r}: expected a whole number from {least} to {most}", 2)
    return int(text)


def has_desktop() -> bool:
    return bool({"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & set(os.environ))


def looks_like_file(word: str) -> bool:
    return bool(re.fullmatch(r"[^-].*\.[A-Za-z]\w*", word)) or os.path.isfile(word)


def exit_on_signals() -> None:
    """An exception lets DOSBox be stopped, and the temporary folder be removed."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))


class DosDrive:
    """A folder that becomes C:. `program` is on it as KINLAMP.EXE, which LAUNCH.COM runs."""

    def __init__(self, folder: Path, program: Path, tools: Path) -> None:
        self.folder = folder
        self.host_names: dict[str, str] = {}  # by DOS name
        self.results: list[str] = []  # the DOS names of the files to copy out
        shutil.copyfile(program, folder / "KINLAMP.EXE")
        for name in ("LAUNCH.COM", "HOST.COM"):
            shutil.copy(tools / name, folder)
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

    def write_words(self, words: list[str]) -> None:
        """A DOS command line is too short, so the arguments go in a file that @ARGS names."""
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
        return re.sub(r"(?:C:\\)?([\w~]+(\.\w+)?)",
                      lambda word: repr(self.host_names[word[1]])[1:-1]
                      if word[1] in self.host_names else word[0], text)

    def status(self) -> int | None:
        path = self.folder / "STATUS.$$$"
        return path.read_bytes()[0] if path.exists() and path.stat().st_size else None

    def copy_out(self) -> None:
        for name in self.results:
            if (self.folder / name).exists():
                replace(self.host_names[name], self.folder / name)

    def run(self, commands: list[str], has_window: bool) -> int:
        """One of `commands` is LAUNCH. Passes on the program's output, and returns its status."""
        dosbox = self.start([*commands, "exit"], {} if has_window else {"SDL_VIDEODRIVER": "dummy"},
                            cycles=setting("CYCLES", PENTIUM_100, 100, 10_000_000),
                            megabytes=setting("MEMORY", 32, 1, 63))
        try:
            dosbox.wait()
        finally:
            dosbox.kill()
        print(self.text("STDOUT"), end="", flush=True)
        print(self.text("STDERR"), end="", file=sys.stderr)
        self.copy_out()
        status = self.status()
        if status is None:
            last_words = (self.folder / "dosbox.log").read_text("latin-1").strip().split("\n")[-1]
            fail(f"DOSBox ended before the program did: {last_words}")
        return status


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
