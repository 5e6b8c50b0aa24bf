"""Runs dsda-doom's software renderer at a level's start, with no monsters, display or sound."""

import os
import re
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

WADS = Path("/usr/share/games/doom")
PROGRAM = shutil.which("dsda-doom", path=os.environ["PATH"] + ":/usr/games")
FOV = "106.3"  # across a 16:9 frame
WARM_UP_TICS = 16


def demo(level: str, tics: int, turn: int) -> bytes:
    """Each tic turns by `turn` 256ths of a circle."""
    numbers = [int(number) for number in re.findall(r"\d+", level)]
    episode, number = numbers if len(numbers) == 2 else (1, numbers[0])
    version, skill, no_monsters = 109, 2, 1
    header = bytes([version, skill, episode, number, 0, 0, 0, no_monsters, 0, 1, 0, 0, 0])
    return header + bytes([0, 0, turn, 0]) * (WARM_UP_TICS + tics) + b"\x80"


def play(build: Path, wad: Path, moves: bytes, size: str, settings: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as home:
        Path(home, "moves.lmp").write_bytes(moves)
        environment = os.environ | settings | {
            "HOME": home, "XDG_DATA_HOME": home, "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "LD_PRELOAD": str(build.resolve() / "tests/bench/sdl_frames.so")}
        command = [str(PROGRAM), "-iwad", str(wad), "-nosound", "-nomusic", "-vidmode", "sw",
                   "-geom", size + "w", "-assign", "render_wipescreen=0", "screenblocks=11",
                   "-timedemo", "moves.lmp"]
        said = subprocess.run(command, env=environment, cwd=home, capture_output=True, text=True,
                              timeout=300).stderr
    found = re.search(r"mean_ms (\S+)", said)
    if not found:
        raise RuntimeError(f"dsda-doom drew no frames:\n{said}")
    return found[1]


def turning_ms(build: Path, wad: Path, level: str) -> float:
    """The mean CPU time of a 1920x1080 frame in two whole turns, conversion to XRGB included."""
    return float(play(build, wad, demo(level, 512, 1), "1920x1080", {}))


def start_frame(build: Path, wad: Path, level: str, width: int, height: int) -> bytes:
    """Red, green and blue for each pixel, from the top. The width is a multiple of 4."""
    with tempfile.NamedTemporaryFile() as file:
        play(build, wad, demo(level, 4, 0), f"{width}x{height}", {"FRAME_FILE": file.name})
        bmp = Path(file.name).read_bytes()
    pixels, header_size = struct.unpack_from("<II", bmp, 10)
    colours = [bmp[at:at + 3][::-1] for at in range(14 + header_size, pixels, 4)]
    rows = (bmp[pixels + y * width:][:width] for y in reversed(range(height)))
    return b"".join(colours[index] for row in rows for index in row)
