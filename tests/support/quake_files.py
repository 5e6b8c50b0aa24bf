"""Small files in Quake's formats, spelled out apart from the readers' own idea of them."""

import struct
from collections.abc import Sequence

Triple = Sequence[float]


def box(low: Triple, high: Triple, texture: str = "wall") -> str:
    """A brush of a .map file."""
    sides = []
    for corner, pairs in (low, ((1, 2), (2, 0), (0, 1))), (high, ((2, 1), (0, 2), (1, 0))):
        for pair in pairs:
            points = [[corner[i] + (i == axis) for i in range(3)] for axis in (None, *pair)]
            sides.append(" ".join("( %g %g %g )" % tuple(point) for point in points))
    return "{\n" + "".join(f"{side} {texture} 0 0 0 1 1\n" for side in sides) + "}\n"


def room(size: Triple, ceiling: str = "wall") -> list[str]:
    """The six walls around the space from the origin to `size`. The ceiling is last."""
    walls: list[str] = []
    for axis in range(3):
        for start in -16, size[axis]:
            low = [start if i == axis else -16 for i in range(3)]
            high = [start + 16 if i == axis else size[i] + 16 for i in range(3)]
            walls.append(box(low, high, ceiling if len(walls) == 5 else "wall"))
    return walls


def entity(classname: str, *brushes: str, **keys: object) -> str:
    pairs = "".join(f'"{key}" "{value}"\n' for key, value in keys.items())
    return f'{{\n"classname" "{classname}"\n{pairs}{"".join(brushes)}}}\n'


def texture(name: str, width: int, height: int, indices: Sequence[int],
            palette: bytes = b"") -> bytes:
    """Upright stripes of `indices`. One with a palette is Half-Life's."""
    mips = [bytes(indices[x * len(indices) // (width >> mip)] for x in range(width >> mip))
            * (height >> mip) for mip in range(4)]
    offsets = [40 + sum(map(len, mips[:mip])) for mip in range(4)]
    ending = struct.pack("<H", len(palette) // 3) + palette + b"\0\0" if palette else b""
    return struct.pack("<16s6I", name.encode(), width, height, *offsets) + b"".join(mips) + ending


def wad(textures: Sequence[bytes], version: int = 2) -> bytes:
    directory, offset = b"", 12
    for lump in textures:
        kind = b"D" if version == 2 else b"C"
        directory += struct.pack("<3Ic3x16s", offset, len(lump), len(lump), kind, lump[:16])
        offset += len(lump)
    header = struct.pack("<4s2I", b"WAD%d" % version, len(textures), offset)
    return header + b"".join(textures) + directory


def pak(files: dict[str, bytes]) -> bytes:
    directory, offset = b"", 12
    for name, contents in files.items():
        directory += struct.pack("<56s2I", name.encode(), offset, len(contents))
        offset += len(contents)
    header = struct.pack("<4s2I", b"PACK", offset, len(directory))
    return header + b"".join(files.values()) + directory
