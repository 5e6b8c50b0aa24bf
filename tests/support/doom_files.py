"""Reads the levels of Doom WADs through their own nodes, and writes small WADs."""

import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

Lump = tuple[str, bytes]
EYE = 41
NO_SIDE = 0xFFFF


def lumps_of(path: Path) -> list[Lump]:
    data = path.read_bytes()
    count, at = struct.unpack_from("<II", data, 4)
    return [(name.split(b"\0")[0].decode(), data[start:start + size])
            for start, size, name in struct.iter_unpack("<II8s", data[at:at + 16 * count])]


def level_names(lumps: list[Lump]) -> list[str]:
    return [name for (name, _), (after, _) in zip(lumps, lumps[1:]) if after == "THINGS"]


def level_lumps(lumps: list[Lump], level: str) -> list[Lump]:
    first = [name for name, _ in lumps].index(level)
    return lumps[first:first + 11]


class Level:
    def __init__(self, lumps: list[Lump], name: str) -> None:
        own = dict(level_lumps(lumps, name))

        def records(lump: str, layout: str) -> list[tuple[Any, ...]]:
            return list(struct.iter_unpack("<" + layout, own[lump]))

        self.things = records("THINGS", "5h")
        self.vertices = records("VERTEXES", "2h")
        self.lines = records("LINEDEFS", "7H")
        self.sides = records("SIDEDEFS", "2h8s8s8sH")
        self.sectors = records("SECTORS", "2h8s8s3h")
        self.nodes = records("NODES", "4h16x2H")
        self.subsectors = records("SSECTORS", "2H")
        self.segs = records("SEGS", "6H")

    def sector_at(self, x: int, y: int) -> int | None:
        """None behind a wall, or on one."""
        child = len(self.nodes) - 1
        while child < 0x8000:
            from_x, from_y, step_x, step_y, *children = self.nodes[child]
            child = children[(y - from_y) * step_x >= (x - from_x) * step_y]
        count, first = self.subsectors[child - 0x8000]
        for *_, line, side, _ in self.segs[first:first + count]:
            (from_x, from_y), (to_x, to_y) = (self.vertices[end] for end in self.lines[line][:2])
            is_behind = (y - from_y) * (to_x - from_x) >= (x - from_x) * (to_y - from_y)
            if is_behind and self.lines[line][6] == NO_SIDE:
                return None
        return int(self.sides[self.lines[line][5 + side]][-1])

    def eyes(self) -> Iterator[tuple[int, int, float]]:
        """One over each thing that is in the level, and not in a shut door."""
        for x, y, *_ in self.things:
            sector = self.sector_at(x, y)
            floor, ceiling = (0, 0) if sector is None else self.sectors[sector][:2]
            if ceiling > floor:
                yield x, y, min(floor + EYE, (floor + 3 * ceiling) / 4)


def wad(lumps: Sequence[Lump], magic: bytes = b"PWAD") -> bytes:
    directory, data = b"", b""
    for name, contents in lumps:
        directory += struct.pack("<II8s", 12 + len(data), len(contents), name.encode())
        data += contents
    return magic + struct.pack("<II", len(lumps), 12 + len(data)) + data + directory


def picture(width: int, rows: Sequence[int], top: int = 0) -> bytes:
    """Every column is the same one, with these colours from row `top` down."""
    column = bytes([top, len(rows), 0, *rows, 0, 255])
    height = top + len(rows)
    return (struct.pack("<4h", width, height, width // 2, height)
            + struct.pack("<I", 8 + 4 * width) * width + column)


BLACK, RED, GREEN, BLUE, WHITE = range(5)
COLOURS = [(0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]


def art() -> list[Lump]:
    """All that an IWAD needs. BANDS is 64 high: 16 rows each of red, green, blue and white. The top
    half of BARS is a gap."""
    patches = {"BANDS": picture(16, [colour for colour in range(1, 5) for _ in range(16)]),
               "BARS": picture(16, [GREEN] * 32, 32), "SW1KNOB": picture(16, [RED] * 64),
               "SW2KNOB": picture(16, [GREEN] * 64),
               **{f"SKY{number}": picture(16, [BLUE] * 64) for number in (1, 2, 3)}}
    recipes = [struct.pack("<8sI2HIH5h", name.encode(), 0, 16, 64, 0, 1, 0, 0, index, 0, 0)
               for index, name in enumerate(patches)]
    places = [4 + 4 * len(recipes) + index * len(recipes[0]) for index in range(len(recipes))]
    names = b"".join(struct.pack("8s", name.lower().encode()) for name in patches)
    return [("PLAYPAL", bytes(sum(COLOURS, ())).ljust(768, b"\0")),
            ("TEXTURE1", struct.pack(f"<I{len(places)}I", len(places), *places)
             + b"".join(recipes)),
            ("PNAMES", struct.pack("<I", len(patches)) + names), *patches.items(),
            ("F_START", b""), ("FLAT", bytes([WHITE]) * 4096), ("NUKAGE1", bytes([GREEN]) * 4096),
            ("NUKAGE3", bytes([RED]) * 4096), ("F_END", b""), ("S_START", b""),
            ("COL1A0", picture(16, [RED] * 56)),
            *((f"TBLU{frame}0", picture(8, [BLUE] * 56)) for frame in "ABCD"), ("S_END", b"")]


def corridor(rooms: Sequence[dict[str, Any]], things: Sequence[Sequence[int]] = (),
             name: str = "MAP01") -> list[Lump]:
    """Sectors in a row along X, each 128 long and from -64 to 64 in Y, with the start at 64 0.
    A room's `line`, `flags`, `target`, `down` and `middle` are those of the line at its far end."""
    vertices = [(128 * i, y) for i in range(len(rooms) + 1) for y in (64, -64)]
    lines, sides, sectors = [], [], []

    def side(sector: int, middle: str, down: int = 0) -> int:
        sides.append(struct.pack("<2h8s8s8sH", 0, down, b"BANDS", b"BANDS", middle.encode(),
                                 sector))
        return len(sides) - 1

    for i, room in enumerate(rooms):
        is_last = i + 1 == len(rooms)
        front = side(i, room.get("middle", "BANDS" if is_last else "-"), room.get("down", 0))
        lines += [(2 * i + 2, 2 * i + 3, room.get("flags", 0), room.get("line", 0),
                   room.get("target", 0), front, NO_SIDE if is_last else side(i + 1, "-")),
                  (2 * i, 2 * i + 2, 1, 0, 0, side(i, "BANDS"), NO_SIDE),
                  (2 * i + 3, 2 * i + 1, 1, 0, 0, side(i, "BANDS"), NO_SIDE)]
        sectors.append(struct.pack(
            "<2h8s8s3h", room.get("floor", 0), room.get("ceiling", 128),
            room.get("flat", "FLAT").encode(), room.get("roof", "FLAT").encode(),
            room.get("light", 255), room.get("special", 0), room.get("tag", 0)))
    lines.append((1, 0, 1, 0, 0, side(0, "BANDS"), NO_SIDE))
    return [(name, b""),
            ("THINGS", b"".join(struct.pack("<5h", *it, 7) for it in [(64, 0, 0, 1), *things])),
            ("LINEDEFS", b"".join(struct.pack("<7H", *line) for line in lines)),
            ("SIDEDEFS", b"".join(sides)),
            ("VERTEXES", b"".join(struct.pack("<2h", *vertex) for vertex in vertices)),
            ("SECTORS", b"".join(sectors))]


def moved(level: Sequence[Lump], east: int, north: int, up: int) -> list[Lump]:
    """The same level in another place."""
    shifts = {"VERTEXES": ("<2h", east, north), "THINGS": ("<5h", east, north),
              "SECTORS": ("<2h22s", up, up)}
    lumps = dict(level)
    for name, (layout, first, second) in shifts.items():
        lumps[name] = b"".join(struct.pack(layout, a + first, b + second, *rest)
                               for a, b, *rest in struct.iter_unpack(layout, lumps[name]))
    return list(lumps.items())
