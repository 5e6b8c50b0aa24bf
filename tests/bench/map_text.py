"""The pieces of a .map file, and of a file of views."""

import math

Corner = tuple[int, int, int]


def entity(*brushes: str, **keys: object) -> str:
    lines = [f'"{key}" "{value}"\n' for key, value in keys.items()]
    return "{\n" + "".join([*lines, *brushes]) + "}\n"


def brush(sides: list[tuple[Corner, Corner, Corner]], texture: str, scale: int) -> str:
    return "{\n" + "".join(" ".join("( %d %d %d )" % point for point in side) +
                           f" {texture} 0 0 0 {scale} {scale}\n" for side in sides) + "}\n"


def box(low: Corner, high: Corner, texture: str = "wall", scale: int = 2) -> str:
    (a, b, c), (x, y, z) = low, high
    sides = [((a, 0, 0), (a, 1, 0), (a, 0, 1)), ((x, 0, 0), (x, 0, 1), (x, 1, 0)),
             ((0, b, 0), (0, b, 1), (1, b, 0)), ((0, y, 0), (1, y, 0), (0, y, 1)),
             ((0, 0, c), (1, 0, c), (0, 1, c)), ((0, 0, z), (0, 1, z), (1, 0, z))]
    return brush(sides, texture, scale)


def turned_pillar(x: int, y: int, radius: int, height: int, angle: float) -> str:
    """A square pillar that stands on Z = 0, with a corner at `angle` radians."""
    across, along = round(radius * math.cos(angle)), round(radius * math.sin(angle))
    corners = [(x + across, y + along), (x - along, y + across), (x - across, y - along),
               (x + along, y - across)]
    sides = [((*corners[i - 1], 0), (*corners[i - 1], 1), (*corners[i], 0)) for i in range(4)]
    return brush([*sides, ((0, 0, 0), (1, 0, 0), (0, 1, 0)),
                  ((0, 0, height), (0, 1, height), (1, 0, height))], "wall", 2)


def turn(pose: str, steps: int, pitch: int = 0) -> list[str]:
    x, y, z = pose.split()[:3]
    return [f"{x} {y} {z} {360 * step / steps} {pitch}" for step in range(steps)]
