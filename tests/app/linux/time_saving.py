#!/usr/bin/env python3
"""time_saving.py KINLAMP MAP [OPTIONS]: the time from a save to the draft and to full quality.

It walks a copy of MAP in a pseudo-terminal, so give --wad-path for its textures. Each time runs
until the frame that names that quality has been sent."""

import os
import pty
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAVES = 3


def wait_for(terminal: int, text: bytes) -> float:
    received = b""
    while text not in received:
        received = received[-len(text):] + os.read(terminal, 1 << 16)
    return time.monotonic()


def time_save(terminal: int, source: Path, number: int) -> tuple[float, float]:
    spare = source.with_suffix(".tmp")
    spare.write_bytes(source.read_bytes() + b"// save %d\n" % number)
    start = time.monotonic()
    spare.rename(source)
    return wait_for(terminal, b"Draft") - start, wait_for(terminal, b"Full") - start


def main(program: str, level: str, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(shutil.copyfile(level, Path(folder, Path(level).name)))
        terminal, other_end = pty.openpty()
        command = [program, str(source), "--display", "terminal", *options]
        environment = {**os.environ, "XDG_CACHE_HOME": folder, "TERM": "xterm"}
        with subprocess.Popen(command, stdin=other_end, stdout=other_end, stderr=other_end,
                              env=environment) as player:
            os.close(other_end)
            wait_for(terminal, b"WASD")
            drafts, fulls = zip(*(time_save(terminal, source, i) for i in range(SAVES)))
            player.kill()
    print(f"{source.stem}: draft {statistics.median(drafts):.2f} s, "
          f"full {statistics.median(fulls):.2f} s (medians of {SAVES} saves)")


if __name__ == "__main__":
    main(*sys.argv[1:])
