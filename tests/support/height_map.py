"""Writes a height map."""

import math
import struct
import zlib


def hills(side: int) -> bytes:
    """A 16-bit PNG."""
    waves = (1, 2.3, 5.1, 11.7)
    across = [[12000 / k * math.sin(x * k / 61 + k) for k in waves] for x in range(side)]

    def row(y: int) -> bytes:
        a, b, c, d = (math.cos(y * k / 47 - k) for k in waves)
        return struct.pack(f">x{side}H", *(int(32768 + a * p + b * q + c * r + d * s)
                                           for p, q, r, s in across))

    chunks = [b"IHDR" + struct.pack(">IIB4x", side, side, 16),
              b"IDAT" + zlib.compress(b"".join(map(row, range(side)))), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(f">I{len(chunk)}sI", len(chunk) - 4, chunk, zlib.crc32(chunk))
        for chunk in chunks)
