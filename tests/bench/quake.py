"""Five LibreQuake levels, beside TyrQuake, ericw-tools, Quake's assembly and SDL2."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from bench import ROOT, Bench, output, print_heading, print_row, test_data

# The peers' times are from one core of a Zen 4, where the yardstick took this long.
PEER_YARDSTICK_MS = 0.646
ERICW_TOOLS_S = {"lqdm11": 0.7, "lqdm2": 0.9, "lq_e0m1": 3.4, "lq_e1m1": 58.0, "lq_e3m4": 13.1}
TYRQUAKE_MS = {
    ("1920x1080", "mean_ms"): {"lqdm11": 4.78, "lqdm2": 5.16, "lq_e0m1": 4.75, "lq_e1m1": 5.16},
    ("1920x1080", "p99_ms"): {"lqdm11": 5.77, "lqdm2": 6.56, "lq_e0m1": 5.47, "lq_e1m1": 7.24},
    ("320x200", "mean_ms"): {"lqdm11": 0.279, "lqdm2": 0.370, "lq_e0m1": 0.249, "lq_e1m1": 0.384},
}
WIDE_FOV, VGA_FOV = "100.4", "94.4"

# DOSBox's instructions a millisecond, and what the count of Quake's 386 assembly comes to there.
PENTIUM_100, DX2_66 = 53430, 23880
QUAKE_DOS_RATE = {"lqdm11": 28, "lq_e0m1": 30}


class Work(NamedTuple):
    name: str
    goal: str
    size: str = "1920x1080"
    cpu: str = "auto"
    threads: int = 1
    figure: str = "mean_ms"


WORKS = [
    Work("1920x1080", "5x"),
    Work("p99", "4x", figure="p99_ms"),
    Work("first pass, p99", "4 yardsticks", figure="first_pass_p99_ms"),
    Work("two threads", "9x", threads=2),
    Work("AVX2", "3x", cpu="avx2"),
    Work("scalar", "1.6x", cpu="scalar"),
    Work("320x200", "2x", size="320x200"),
    Work("3840x2160", "5 yardsticks", size="3840x2160"),
]


def levels(bench: Bench) -> list[str]:
    return [level for level in ERICW_TOOLS_S if bench.wants(level)]


def source_of(level: str) -> Path:
    source = next(test_data().glob(f"levels/librequake/**/{level}.map"), None)
    return source or sys.exit(f"{test_data()}/levels/librequake has no {level}.map")


def views_of(level: str) -> Path:
    return test_data() / "views" / f"{level}.txt"


def baked(bench: Bench, level: str) -> Path:
    path = bench.folder / f"{level}.kin"
    if not path.exists():
        bench.bake(source_of(level), path)
    return path


def describe(bench: Bench, work: Work, level: str, ms: float) -> str:
    yardsticks = ms / bench.yardstick_ms
    peer = TYRQUAKE_MS.get((work.size, work.figure), {}).get(level)
    if peer:
        return f"{ms:.3f} ms, {peer / PEER_YARDSTICK_MS / yardsticks:.1f}x"
    return f"{ms:.2f} ms, {yardsticks:.1f}" if "yardsticks" in work.goal else f"{ms:.3f} ms"


def print_frames(bench: Bench) -> None:
    works = [work for work in WORKS if bench.has_kernel(work.cpu)]
    trials = list(dict.fromkeys((level, work.size, work.cpu, work.threads)
                                for work in works for level in levels(bench)))
    results = dict(zip(trials, bench.frames_of_each([
        [baked(bench, level), "--views", views_of(level), "--size", size, "--cpu", cpu,
         "--threads", str(threads), "--fov", VGA_FOV if size == "320x200" else WIDE_FOV]
        for level, size, cpu, threads in trials])))
    for (level, size, cpu, threads), result in results.items():
        if result["unpainted"] or result["hash"] != results[level, size, "auto", 1]["hash"]:
            sys.exit(f"{level} at {size} is drawn wrongly by {cpu} on {threads} threads")

    print_heading("Frames, beside TyrQuake", *levels(bench), "Goal")
    for work in works:
        times = [results[level, work.size, work.cpu, work.threads][work.figure]
                 for level in levels(bench)]
        print_row(work.name, *(describe(bench, work, level, ms)
                               for level, ms in zip(levels(bench), times)), work.goal)


def print_bakes(bench: Bench) -> None:
    print_heading("Bakes", "CPU s", ".kin, MB", "ericw-tools, CPU s", "Times faster")
    ours, theirs = [], []
    for level in levels(bench):
        path = bench.folder / f"{level}.kin"
        ours.append(min(bench.bake(source_of(level), path) for _ in range(bench.runs)))
        theirs.append(ERICW_TOOLS_S[level] * bench.yardstick_ms / PEER_YARDSTICK_MS)
        print_row(level, f"{ours[-1]:.2f}", f"{path.stat().st_size / 1e6:.1f}",
                  f"{theirs[-1]:.1f}", f"{theirs[-1] / ours[-1]:.1f}")
    print_row("in all", f"{sum(ours):.2f}", "", f"{sum(theirs):.1f}",
              f"{sum(theirs) / sum(ours):.1f}")


def print_conversion(bench: Bench) -> None:
    level = baked(bench, levels(bench)[0])
    print(f"\n{output(bench.build / 'tests/bench/convert', level)}", end="")


def print_dos(bench: Bench) -> None:
    """DOSBox counts instructions, so the figures are the same on every machine."""
    def row(name: str, cycles: int, megabytes: int, *arguments: str | Path) -> None:
        result = json.loads(output("env", f"CYCLES={cycles}", f"MEMORY={megabytes}",
                                   ROOT / "app/dos/run", "bench", "--json", *arguments))
        rate, peer = 1000 / result["mean_ms"], QUAKE_DOS_RATE.get(name)
        print_row(name, cycles, megabytes, f"{rate:.1f}", peer or "",
                  f"{rate / peer:.2f}" if peer else "")

    print_heading("DOS", "Cycles", "MB", "Frames a second", "Quake", "Times faster")
    for level in levels(bench):
        row(level, PENTIUM_100, 32, baked(bench, level), "--views", views_of(level),
            "--fov", VGA_FOV)
    for megabytes in (32, 8) if bench.wants("lighthouse") else ():
        row("lighthouse, turning at its start", DX2_66, megabytes)
