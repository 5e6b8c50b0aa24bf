"""Meshes, beside Mesa's llvmpipe. It needs glmark2-data, and libosmesa6-dev in the build."""

import math
import sys
from pathlib import Path

from bench import Bench, output, print_heading, print_row, test_data
from height_map import hills
from map_text import box, entity, turn

BUNNY = Path("/usr/share/glmark2/models/bunny.obj")
LEVELS = ("cube2/complex.obj", "godot/zdm2/zdm2.glb")
FOV = "90"


def world(*brushes: str) -> str:
    return entity(*brushes, classname="worldspawn", _sunlight=300, _sun_mangle="40 -50 0",
                  _minlight=60)


def pose_after(bench: Bench, commands: str) -> str:
    return bench.kinlamp("shot", bench.folder / "level.kin", "--size", "64x64", "-o",
                         bench.folder / "shot.ppm", "--do", commands + "; pose")


def row(bench: Bench, name: str, source: Path, poses: list[str] | None, peer: bool = False) -> None:
    """Without poses, it turns at the start and at three places that a walk from there finds."""
    level = bench.folder / "level.kin"
    seconds = bench.bake(source, level)
    leg = "hold forward 2; hold turn-left 0.8; "
    poses = poses or [view for legs in range(4)
                      for view in turn(pose_after(bench, leg * legs + "wait 1"), 12)]
    views = bench.write("views.txt", "\n".join(poses) + "\n")
    mean = bench.frames(level, "--fov", FOV, "--views", views)["mean_ms"]
    beside = ["", "", ""]
    if peer:
        theirs, covered = map(float, output(bench.build / "tests/bench/llvmpipe", source, "1920",
                                            "1080", FOV, given=views.read_text()).split())
        beside = [f"{theirs:.1f}", f"{theirs / mean:.1f}", f"{covered:.0%}"]
    print_row(name, f"{seconds:.1f}", f"{level.stat().st_size / 1e6:.1f}", f"{mean:.2f}",
              f"{mean / bench.yardstick_ms:.1f}", *beside)


def bunny(bench: Bench) -> None:
    """Time stands still in a benchmark, so the eye goes around it. As it spins, it is lit anew
    in each frame. The one brush is out of sight."""
    source = bench.write("bunny.map", world(box((0, 0, -4000), (8, 8, -3992))) + entity(
        classname="misc_model", model=BUNNY, scale=100, spin=90))
    angles = [2 * math.pi * step / 36 for step in range(36)]
    row(bench, "bunny", source, [f"{-222 * math.cos(angle):.2f} {-222 * math.sin(angle):.2f} 0 "
                                 f"{math.degrees(angle):.2f} 0" for angle in angles], peer=True)


def crowd(bench: Bench, name: str, side: int, walled: bool = False) -> None:
    """A square of spinning copies, seen from above one edge."""
    brushes = [box((-256, -3400, -80), (6600, 3400, -32))]
    brushes += [box((-64, -3400, -32), (-48, 3400, 2000))] if walled else []
    copies = [entity(classname="misc_model", model=BUNNY, scale=24, spin=90, angle=37 * i,
                     origin=f"{i // side * 64} {(i % side - side // 2) * 64} 0")
              for i in range(side * side)]
    row(bench, name, bench.write("crowd.map", world(*brushes) + "".join(copies)),
        [f"-128 0 96 {yaw} -15" for yaw in range(-10, 11, 4)])


def print_table(bench: Bench) -> None:
    if not (bench.build / "tests/bench/llvmpipe").exists():
        sys.exit(f"{bench.build} has no llvmpipe; install libosmesa6-dev and build afresh")
    print_heading("Meshes", "Bake, CPU s", "MB", "ms", "Yardsticks", "llvmpipe, ms", "Times faster",
                  "Covered")
    if bench.wants("bunny"):
        bunny(bench)
    for name in LEVELS:
        if bench.wants(Path(name).name):
            row(bench, Path(name).name, test_data() / "levels/models" / name, None, peer=True)
    if bench.wants("crowd"):
        for side in (1, 10, 100):
            crowd(bench, f"a crowd of {side * side:,}", side)
        crowd(bench, "the same behind a wall", 100, walled=True)
    if bench.wants("terrain"):
        (bench.folder / "hills.png").write_bytes(hills(1025))
        row(bench, "a terrain of 1025x1025", bench.folder / "hills.png", None)
