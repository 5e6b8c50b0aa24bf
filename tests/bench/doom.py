"""Freedoom's levels, beside dsda-doom. Both turn on the spot at the start."""

import statistics
import sys

import dsda
from bench import Bench, print_heading, print_row

LEVELS = ["E1M1", "E1M5", "E2M1", "E3M1", "E4M1", "MAP01", "MAP07", "MAP12", "MAP15", "MAP28"]


def compare(bench: Bench, level: str) -> float:
    """Prints a row, and returns how many times faster kinlamp was."""
    wad = dsda.WADS / ("freedoom1.wad" if level.startswith("E") else "freedoom2.wad")
    baked = bench.folder / "doom.kin"
    seconds = bench.bake(wad, baked, "--map", level)
    ours = bench.frames(baked, "--fov", dsda.FOV)["mean_ms"]
    theirs = min(dsda.turning_ms(bench.build, wad, level) for _ in range(bench.runs))
    print_row(level, f"{seconds:.2f}", f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}")
    return float(theirs / ours)


def print_table(bench: Bench) -> None:
    if not dsda.PROGRAM or not (dsda.WADS / "freedoom1.wad").exists():
        sys.exit("install the packages dsda-doom and freedoom")
    print_heading("Doom level", "Bake, CPU s", "ms", "dsda-doom, ms", "Times faster")
    ratios = [compare(bench, level) for level in LEVELS if bench.wants(level)]
    print_row("geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.1f}")
