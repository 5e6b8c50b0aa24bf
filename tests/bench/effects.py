"""What each effect costs, as a multiple of the same frames without it."""

from pathlib import Path

import quake
from bench import Arguments, Bench, print_heading, print_row
from map_text import box, entity, turn

LEVEL = "lq_e1m1"
OVER_ITS_VIEWS = {
    "every lamp changing": ["--relight"],
    "the hand lamp": ["--do", "hand-lamp on"],
    "thick fog": ["--do", "fog 0.08"],
    "mist": ["--do", "filter fog 60"],
    "rain": ["--do", "filter rain 100"],
    "a dark edge": ["--do", "filter edge 80"],
}
GLASS_LEVEL, GLASS_TEXTURE, WATER_TEXTURE = "lqdm2", "pane", "*water1"


def with_translucency(bench: Bench, pose: str, is_water: bool) -> Path:
    """A lake up to just under the eye, or a case of glass right around it."""
    x, y, z = (round(float(number)) for number in pose.split()[:3])
    if is_water:
        brush = box((x - 2000, y - 2000, z - 64), (x + 2000, y + 2000, z - 12), WATER_TEXTURE, 1)
        added = entity(brush, classname="func_group")
    else:
        sides = [box((x + a, y + b, z - 64), (x + c, y + d, z + 64), GLASS_TEXTURE, 1)
                 for a, b, c, d in [(-17, -17, -16, 17), (16, -17, 17, 17), (-16, -17, 16, -16),
                                    (-16, 16, 16, 17)]]
        added = entity(*sides, classname="func_glass", transmission=60, _color="1 0.8 0.6")
    source = quake.source_of(GLASS_LEVEL)
    text = source.read_text("latin-1").replace('"worldspawn"', '"worldspawn"\n"_wateralpha" "0.5"')
    (bench.folder / "translucent.map").write_text(text + added, "latin-1")
    wads = next(folder for folder in source.parents if (folder / "texture-wads").exists())
    level = bench.folder / ("water.kin" if is_water else "glass.kin")
    bench.bake(bench.folder / "translucent.map", level, "--wad-path", wads / "texture-wads")
    return level


def comparisons(bench: Bench) -> dict[str, tuple[Arguments, Arguments]]:
    """By name, the arguments without an effect and with it."""
    poses = quake.views_of(LEVEL).read_text().splitlines()
    walk = (quake.baked(bench, LEVEL), "--views",
            bench.write("views.txt", "\n".join(poses[:len(poses) // 3])))
    pose = quake.views_of(GLASS_LEVEL).read_text().splitlines()[0]
    turning = ("--views", bench.write("turn.txt", "\n".join(turn(pose, 64))))
    dry = (quake.baked(bench, GLASS_LEVEL), *turning)
    return {**{name: (walk, (*walk, *options)) for name, options in OVER_ITS_VIEWS.items()},
            "clear water up to the eye": (dry, (with_translucency(bench, pose, True), *turning)),
            "glass over the whole frame": (dry, (with_translucency(bench, pose, False), *turning)),
            "lighthouse: the sun and every lamp changing": ((), ("--relight",))}


def print_table(bench: Bench) -> None:
    cpus = [cpu for cpu in ("avx512", "avx2", "neon", "scalar") if bench.has_kernel(cpu)]
    pairs = comparisons(bench)
    trials = list(dict.fromkeys((*arguments, "--cpu", cpu) for cpu in cpus
                                for pair in pairs.values() for arguments in pair))
    times = {trial: result["mean_ms"]
             for trial, result in zip(trials, bench.frames_of_each(list(trials)))}
    print_heading("Effect", *cpus)
    for name, (plain, added) in pairs.items():
        ratios = (times[(*added, "--cpu", cpu)] / times[(*plain, "--cpu", cpu)] for cpu in cpus)
        print_row(name, *(f"{ratio:.1f}" for ratio in ratios))
