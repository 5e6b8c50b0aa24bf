"""Reads the levels of Doom WADs through their own nodes, and writes small WADs."""

import struct
from pathlib import Path

EYE = 41


def lumps_of(path):
    data = Path(path).read_bytes()
    count, at = struct.unpack_from("<II", data, 4)
    return [(name.split(b"\0")[0].decode(), data[start:start + size])
            for start, size, name in struct.iter_unpack("<II8s", data[at:at + 16 * count])]


def level_names(lumps):
    return [name for (name, _), (after, _) in zip(lumps, lumps[1:]) if after == "THINGS"]


def level_lumps(lumps, level):
    first = [name for name, _ in lumps].index(level)
    return lumps[first:first + 11]


class Level:
    def __init__(self, lumps, name):
        own = dict(level_lumps(lumps, name))

        def records(lump, layout):
            return list(struct.iter_unpack("<" + layout, own[lump]))

        self.things = records("THINGS", "5h")
        self.lines = records("LINEDEFS", "7H")
        self.sides = records("SIDEDEFS", "2h8s8s8sH")
        self.sectors = records("SECTORS", "2h8s8s3h")
        self.nodes = records("NODES", "4h16x2H")
        self.subsectors = records("SSECTORS", "2H")
        self.segs = records("SEGS", "6H")

    def sector_at(self, x, y):
        child = len(self.nodes) - 1
        while child < 0x8000:
            from_x, from_y, step_x, step_y, *children = self.nodes[child]
            child = children[(y - from_y) * step_x >= (x - from_x) * step_y]
        *_, line, side, _ = self.segs[self.subsectors[child - 0x8000][1]]
        return self.sides[self.lines[line][5 + side]][-1]

    def eyes(self):
        """One over each thing that has any room."""
        for x, y, *_ in self.things:
            floor, ceiling, *_ = self.sectors[self.sector_at(x, y)]
            if ceiling > floor:
                yield x, y, min(floor + EYE, (floor + 3 * ceiling) / 4)
