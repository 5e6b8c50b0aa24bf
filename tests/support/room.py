"""room.map as the tests of displays use it: what a display shows must equal `kinlamp shot`."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

TIMEOUT = 60  # seconds, on a busy host

TRIGGER_AT_WALL = """{
"classname" "trigger_multiple"
"message" "%s"
{
( 160 0 0 ) ( 160 1 0 ) ( 160 0 1 ) trigger 0 0 0 1 1
( 160 0 0 ) ( 160 0 1 ) ( 161 0 0 ) trigger 0 0 0 1 1
( 160 0 0 ) ( 161 0 0 ) ( 160 1 0 ) trigger 0 0 0 1 1
( 176 256 64 ) ( 176 257 64 ) ( 177 256 64 ) trigger 0 0 0 1 1
( 176 256 64 ) ( 177 256 64 ) ( 176 256 65 ) trigger 0 0 0 1 1
( 176 256 64 ) ( 176 256 65 ) ( 176 257 64 ) trigger 0 0 0 1 1
}
}
"""


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.02)


def ppm_pixels(ppm: bytes) -> bytes:
    return ppm.split(b"\n", 3)[3]


def shows_with_text(pixels: bytes, shot: bytes, width: int) -> bool:
    """Whether rows of RGB are the shot, but for white letters in the top 32."""
    top = 3 * width * 32
    white = b"\xff" * 6
    return pixels[top:] == shot[top:] and pixels[:top].count(white) > shot[:top].count(white) + 50


class Room:
    """With a `message`, the level says that for as long as the player stands at the low wall."""

    def __init__(self, program: Path, folder: Path, message: str = "") -> None:
        self.program = program
        self.level = folder / "room.kin"
        source = Path(__file__).with_name("room.map")
        if message:
            text, source = source.read_text(), folder / "room.map"
            source.write_text(text + TRIGGER_AT_WALL % message)
        self._run("bake", source, "-o", self.level)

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
