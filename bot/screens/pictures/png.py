"""Writing a palette image as a PNG, from bands of rows that are each compressed on their own.

Pillow's encoder takes five times as long for the same size, and cannot reuse a band.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _PALETTE_COLOUR = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_MODULUS = 65521


class Band(NamedTuple):
    deflated: bytes  # ends on a byte and refers to nothing before it, so any band may follow
    size: int
    checksum: int


def compress(rows: bytearray) -> Band:
    """Each row is a filter byte, and then its pixels' places in the palette."""
    deflater = isal_zlib.compressobj(1, wbits=-15)
    deflated = deflater.compress(rows) + deflater.flush(isal_zlib.Z_FULL_FLUSH)
    return Band(deflated, len(rows), isal_zlib.adler32(rows))


def encode(bands: Sequence[Band], width: int, palette: bytes) -> bytes:
    height = sum(band.size for band in bands) // (width + 1)
    stream = (_ZLIB_HEADER, *(band.deflated for band in bands), _LAST_BLOCK, _checksum(bands))
    chunks = (
        b"IHDR" + struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _PALETTE_COLOUR),
        b"PLTE" + palette,
        b"IDAT" + b"".join(stream),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows: a running total of the bytes, and the sum of those totals."""
    total, sum_of_totals = 1, 0
    for band in bands:
        sum_of_totals += (band.checksum >> 16) + band.size * (total - 1)
        total += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", sum_of_totals % _ADLER_MODULUS, total % _ADLER_MODULUS)
