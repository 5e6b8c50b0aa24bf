"""Compiles upright boxes into a BSP29 or BSP2 file."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from quake_files import Triple

AIR, SOLID, WATER, SKY = -1, -2, -3, -6
PLAYER = (-16, -16, -24), (16, 16, 32)
EVERYWHERE = (-9999, -9999, -9999), (9999, 9999, 9999)
LUMPS = ("entities planes textures vertices visibility nodes mappings faces light clip_nodes "
         "leaves leaf_faces edges face_edges models").split()

# Gives a face's light in one style, at a point.
Light = Callable[[int, Triple], int]


@dataclass
class Block:
    low: Triple
    high: Triple
    texture: int | None = 0  # None for a clip brush
    filling: int = SOLID  # AIR for an illusion


class Compiler:
    def __init__(self, wide: bool, styles: Sequence[int], light: Light) -> None:
        self.items: dict[str, list[bytes]] = {name: [] for name in LUMPS}
        self.short = "i" if wide else "h"
        self.styles, self.light = styles, light
        self.add("leaves", "ii8h4x", SOLID, -1, *[0] * 8)
        self.add("edges", "2h", 0, 0)

    def add(self, lump: str, layout: str, *values: object) -> int:
        self.items[lump].append(struct.pack("<" + layout.replace("h", self.short), *values))
        return len(self.items[lump]) - 1

    def plane(self, axis: int, distance: float) -> int:
        return self.add("planes", "4fi", *(i == axis for i in range(3)), distance, axis)

    def tree(self, lump: str, blocks: list[Block], low: Triple, high: Triple) -> int:
        blocks = [block for block in blocks
                  if all(block.low[i] < high[i] and block.high[i] > low[i] for i in range(3))]
        cuts = [(i, corner[i]) for block in blocks for corner in (block.low, block.high)
                for i in range(3) if low[i] < corner[i] < high[i]]
        if not cuts:
            filling = blocks[0].filling if blocks else AIR
            return ~self.add("leaves", "ii8h4x", filling, -1, *[0] * 8) if lump == "nodes" \
                else filling
        axis, at = cuts[0]
        index = self.add(lump, "")
        front = self.tree(lump, blocks, [at if i == axis else low[i] for i in range(3)], high)
        back = self.tree(lump, blocks, low, [at if i == axis else high[i] for i in range(3)])
        spare = [0] * 8 if lump == "nodes" else []
        self.add(lump, f"i{2 + len(spare)}h", self.plane(axis, at), front, back, *spare)
        self.items[lump][index] = self.items[lump].pop()
        return index

    def face(self, block: Block, axis: int, is_low: bool) -> None:
        at = (block.low if is_low else block.high)[axis]
        across, down = (1, 2) if axis == 0 else (0, 2) if axis == 1 else (0, 1)

        def point(s: float, t: float) -> Triple:
            return [{axis: at, across: s, down: t}[i] for i in range(3)]

        (left, top), (right, bottom) = ((c[across], c[down]) for c in (block.low, block.high))
        corners = [point(left, top), point(left, bottom), point(right, bottom), point(right, top)]
        vertices = [self.add("vertices", "3f", *corner)
                    for corner in corners[::-1 if is_low != (axis == 1) else 1]]
        first = len(self.items["face_edges"])
        for i in range(4):
            self.add("face_edges", "i", -self.add("edges", "2h", vertices[i - 3], vertices[i]))
        mapping = self.add("mappings", "8f2i", *(i == across for i in range(4)),
                           *(-(i == down) for i in range(4)), block.texture, 0)
        samples = bytes(self.light(style, point(16 * s, -16 * t)) for style in self.styles
                        for t in range(int(-bottom // 16), int(-(top // 16)) + 1)
                        for s in range(int(left // 16), int(-(-right // 16)) + 1))
        self.add("faces", "2hi2h4Bi", self.plane(axis, at), is_low, first, 4, mapping,
                 *[*self.styles, 255, 255, 255, 255][:4], sum(map(len, self.items["light"])))
        self.items["light"].append(samples)

    def model(self, blocks: list[Block]) -> None:
        seen = [block for block in blocks if block.texture is not None]
        first = len(self.items["faces"])
        for block in seen:
            for side in range(6):
                self.face(block, side // 2, side % 2 == 0)
        grown = [Block([block.low[i] - PLAYER[1][i] for i in range(3)],
                       [block.high[i] - PLAYER[0][i] for i in range(3)])
                 for block in blocks if block.filling in (SOLID, SKY)]
        self.add("models", "9f7i", *(min(block.low[i] for block in seen) for i in range(3)),
                 *(max(block.high[i] for block in seen) for i in range(3)), 0, 0, 0,
                 self.tree("nodes", [block for block in seen if block.filling != AIR], *EVERYWHERE),
                 self.tree("clip_nodes", grown, *EVERYWHERE), 0, 0, 0, first, 6 * len(seen))


def walls(size: Triple) -> list[Block]:
    """Around the space from the origin to `size`, without overlaps. The ceiling is last."""
    return [Block([start if i == axis else 0 if i < axis else -16 for i in range(3)],
                  [start + 16 if i == axis else size[i] + 16 * (i > axis) for i in range(3)])
            for axis in range(3) for start in (-16, size[axis])]


def bsp(entities: str, models: list[list[Block]], textures: Sequence[bytes | None],
        wide: bool = False, styles: Sequence[int] = (), light: Light = lambda *_: 0) -> bytes:
    """A texture that is None has the offset -1, as when a compiler cannot find it."""
    compiler = Compiler(wide, styles, light)
    for blocks in models:
        compiler.model(blocks)
    compiler.add("textures", "i", len(textures))
    offset = 4 + 4 * len(textures)
    for texture in textures:
        compiler.add("textures", "i", offset if texture else -1)
        offset += len(texture or b"")
    compiler.items["textures"] += filter(None, textures)
    compiler.items["entities"].append(entities.encode() + b"\0")

    header, body = b"BSP2" if wide else struct.pack("<i", 29), b""
    for items in compiler.items.values():
        header += struct.pack("<2I", 4 + 8 * len(LUMPS) + len(body), sum(map(len, items)))
        body += b"".join(items)
    return header + body
