"""room.map as the tests of displays use it: what a display shows must equal `kinlamp shot`."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

TIMEOUT = 60  # seconds, on a busy host


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.02)


def ppm_pixels(ppm: bytes) -> bytes:
    return ppm.split(b"\n", 3)[3]


class Room:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.level = folder / "room.kin"
        self._run("bake", Path(__file__).with_name("room.map"), "-o", self.level)

    def _run(self, *arguments: str | Path) -> None:
        done = subprocess.run([self.program, *arguments], capture_output=True, text=True)
        if done.returncode:
            raise AssertionError(done.stderr)

    def shot(self, width: int, height: int, commands: str = "",
             options: Sequence[str] = ()) -> bytes:
        """Returns rows of RGB."""
        picture = self.level.with_suffix(".ppm")
        self._run("shot", self.level, "--size", f"{width}x{height}", "--do", commands,
                  "-o", picture, *options)
        return ppm_pixels(picture.read_bytes())
