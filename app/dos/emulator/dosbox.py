"""dosbox.py BUILD BUNDLED_LEVEL [ARGS]: runs KINLAMP.EXE ARGS in DOSBox as if it were on Linux."""

import glob
import itertools
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from drive import DosDrive, exit_on_signals, has_desktop, looks_like_file, replace

OUTPUT = ("-o", "--output")
WRITTEN = (*OUTPUT, "--record")
READ = ("--views", "--replay")
NUMBER = re.compile(r"%%|%(0\d|\d?)d")  # as in app/commands/series.h
NO_WINDOW = {"bake", "shot", "bench", "info", "devices", "help", "--help", "-h", "--version"}


class Drive(DosDrive):
    """A drive for KINLAMP.EXE, which knows the options that name files."""

    def __init__(self, folder: Path, build: Path) -> None:
        super().__init__(folder, build / "app/dos/KINLAMP.EXE", build / "app/dos")
        self.series = ""  # the host's pattern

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
        is_level = looks_like_file(word) and word not in NO_WINDOW
        is_read = option in READ or (is_level and option not in ("--do", "--map"))
        return self.copy_in(word) if is_read else word

    def write_arguments(self, arguments: list[str]) -> None:
        words: list[str] = []
        for argument in arguments:
            joined = re.fullmatch(r"(--[\w-]+=|-o)(.+)", argument, re.S)
            if joined:
                words.append(joined[1] + self.translate(joined[1].rstrip("="), joined[2]))
            else:
                words.append(self.translate(words[-1] if words else "", argument))
        self.write_words(words)

    def copy_out(self) -> None:
        super().copy_out()
        for frame in self.folder.glob("~" + 7 * "[0-9]" + ".*"):
            replace(numbered(self.series, int(frame.stem[1:])), frame)
        for picture in sorted(self.folder.glob("KINL" + 4 * "[0-9]" + ".PCX")):
            names = (f"kinlamp-{number}.pcx" for number in itertools.count(1))
            replace(next(name for name in names if not os.path.lexists(name)), picture)


def numbered(pattern: str, number: int) -> str:
    return NUMBER.sub(lambda found: "%" if found[0] == "%%"
                      else str(number).zfill(int(found[1] or 0)), pattern)


def run(drive: Drive, arguments: list[str]) -> int:
    headless = bool(NO_WINDOW.intersection(arguments))
    if not headless and not has_desktop():
        headless = True
        print("kinlamp: DOSBox has no desktop for its window, so only --do is run", file=sys.stderr)
        arguments = [*arguments, "--do", "quit"]
    drive.write_arguments(arguments)
    return drive.run(["LAUNCH @ARGS"], not headless)


def main() -> int:
    exit_on_signals()
    with tempfile.TemporaryDirectory() as folder:
        if os.path.exists(sys.argv[2]):  # a machine that cannot bake has no bundled level
            shutil.copyfile(sys.argv[2], Path(folder, "LIGHTHSE.KIN"))
        return run(Drive(Path(folder), Path(sys.argv[1])), sys.argv[3:])


if __name__ == "__main__":
    sys.exit(main())
