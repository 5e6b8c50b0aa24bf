"""What every part of the benchmark needs: running the programs, and printing Markdown."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Arguments = Sequence[str | Path]


def output(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr.strip() or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def test_data() -> Path:
    if not os.environ.get("KINLAMP_TEST_DATA"):
        sys.exit("set KINLAMP_TEST_DATA to the folder that holds levels/ and views/")
    return Path(os.environ["KINLAMP_TEST_DATA"]).resolve()


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path  # for scratch files
    runs: int  # of which the best counts
    only: list[str]  # the names of the levels or scenes that are wanted, or none for all
    yardstick_ms: float

    def wants(self, name: str) -> bool:
        return not self.only or name in self.only

    def kinlamp(self, *arguments: str | Path) -> str:
        return output(self.build / "app/kinlamp", *arguments)

    def has_kernel(self, cpu: str) -> bool:
        command = [str(self.build / "app/kinlamp"), "info", "--cpu", cpu]
        return subprocess.run(command, capture_output=True).returncode == 0

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def bake(self, source: Path, level: Path, *options: str | Path) -> float:
        """Returns the CPU seconds that it took."""
        before = children_cpu_seconds()
        self.kinlamp("bake", source, "-o", level, *options)
        return children_cpu_seconds() - before

    def frames_of_each(self, trials: list[Arguments]) -> list[dict[str, Any]]:
        """The best results of `bench`, on one thread at 1920x1080 unless the arguments say
        otherwise. The trials take turns, so that a busy spell spoils only one run of each."""
        rounds = [[json.loads(self.kinlamp("bench", "--json", "--threads", "1", "--size",
                                           "1920x1080", *arguments)) for arguments in trials]
                  for _ in range(self.runs)]
        return [{key: min(result[key] for result in results) for key in results[0]}
                for results in zip(*rounds)]

    def frames(self, *arguments: str | Path) -> dict[str, Any]:
        return self.frames_of_each([arguments])[0]
