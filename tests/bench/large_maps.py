"""Maps that repeat one thing on a square grid, to show how a bake's cost grows with the count."""

import math
import random
from collections.abc import Callable

from map_text import box, entity, turned_pillar

HEIGHT = 128
WALL = 16
SHELL_BRUSHES = 6


def grid(count: int, pitch: int) -> tuple[list[tuple[int, int]], int]:
    """The middles of `count` squares around the origin, and how far the grid reaches from it."""
    side = math.isqrt(count - 1) + 1
    reach = side * pitch // 2
    return [(i % side * pitch + pitch // 2 - reach, i // side * pitch + pitch // 2 - reach)
            for i in range(count)], reach


def floor(reach: int) -> str:
    return box((-reach, -reach, -WALL), (reach, reach, 0))


def shell(reach: int, height: int = HEIGHT, texture: str = "wall") -> list[str]:
    far = reach + WALL
    return [floor(reach), box((-reach, -reach, height), (reach, reach, height + WALL), texture),
            box((-far, -reach, 0), (-reach, reach, height), texture),
            box((reach, -reach, 0), (far, reach, height), texture),
            box((-reach, -far, 0), (reach, -reach, height), texture),
            box((-reach, reach, 0), (reach, far, height), texture)]


def level(reach: int, brushes: list[str], *entities: str, **keys: object) -> str:
    start = entity(classname="info_player_start", origin=f"{20 - reach} {20 - reach} 24")
    return "".join([entity(*brushes, classname="worldspawn", **keys), start, *entities])


def square_pillars(count: int) -> tuple[list[str], int]:
    places, reach = grid(count, 96)
    return [box((x - 12, y - 12, 0), (x + 12, y + 12, HEIGHT)) for x, y in places], reach


def pillars(count: int) -> str:
    """They stand on one brush, which each of them cuts."""
    brushes, reach = square_pillars(count - 1)
    return level(reach, [floor(reach), *brushes], light=64)


def pillars_in_a_hall(count: int) -> str:
    brushes, reach = square_pillars(count - SHELL_BRUSHES)
    return level(reach, [*shell(reach), *brushes], light=64)


def detail_pillars(count: int) -> str:
    brushes, reach = square_pillars(count - SHELL_BRUSHES)
    return level(reach, shell(reach), entity(*brushes, classname="func_detail"), light=64)


def turned_pillars(count: int) -> str:
    places, reach = grid(count - SHELL_BRUSHES, 96)
    chance = random.Random(1)
    brushes = [turned_pillar(x, y, 16, HEIGHT, chance.uniform(0, math.pi)) for x, y in places]
    return level(reach, [*shell(reach), *brushes], light=64)


def floor_tiles(count: int) -> str:
    places, reach = grid(count, 64)
    chance = random.Random(1)
    return level(reach, [box((x - 32, y - 32, -WALL), (x + 32, y + 32, 0),
                             chance.choice(["wall", "tile"])) for x, y in places], light=64)


def rooms(count: int) -> str:
    """Each has two walls with a doorway at the end, and a lamp."""
    places, reach = grid(count, 160)
    walls = [wall for x, y in places for wall in (
        box((x + 64, y - 32, 0), (x + 80, y + 80, HEIGHT)),
        box((x - 32, y + 64, 0), (x + 64, y + 80, HEIGHT)))]
    return level(reach, [*shell(reach), *walls],
                 *(entity(classname="light", origin=f"{x} {y} 96") for x, y in places))


def lamps(count: int) -> str:
    places, reach = grid(count, 128)
    return level(reach, shell(reach),
                 *(entity(classname="light", origin=f"{x} {y} 96") for x, y in places), _bounce=1)


def doors(count: int) -> str:
    """They stand in the open, under a sun and a sky."""
    places, reach = grid(count, 256)
    movers = [entity(box((x - 8, y - 32, 0), (x + 8, y + 32, 96)), classname="func_door", angle=-1)
              for x, y in places]
    return level(reach, shell(reach, 512, "sky1"), *movers, _sunlight=200, _sunlight2=100,
                 _sun_mangle="30 -50 0")


# Each with the largest count that is measured.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "pillars": (pillars, 65536),
    "hall-pillars": (pillars_in_a_hall, 65536),
    "detail-pillars": (detail_pillars, 65536),
    "turned-pillars": (turned_pillars, 65536),
    "floor-tiles": (floor_tiles, 65536),
    "rooms": (rooms, 30000),
    "lamps": (lamps, 30000),
    "doors": (doors, 1000),
}
