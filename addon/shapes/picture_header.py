"""Reads a picture's size and Exif orientation from its first bytes, so that no pixel has to be decoded.

Blender tells a size only once it has loaded the picture, and ignores Exif. Its OpenImageIO module could do both, but
the bpy 4.2 wheel and the Blenders of Linux distributions do not offer it. As in Blender, the content decides the
format, and the file's name does not.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...solver_core.errors import InputError

LARGEST_SQUARE = 8192  # the side of the largest picture; an oblong one may have as many pixels
WIDTH_TAG = 256
HEIGHT_TAG = 257
ORIENTATION_TAG = 274
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
JPEG_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
# For formats that keep their two sides at a fixed place: the bytes before that place, and the layout of the sides.
SIDES_AFTER = {
    rb"BM.{12}\x0c\0\0\0": "<HH",  # BMP of OS/2
    rb"BM.{16}": "<ii",
    rb"8BPS.{10}": ">II",  # Photoshop
    rb"DDS .{8}": "<II",
    rb"\x01\xda.{4}": ">HH",  # SGI
    rb"SDPX.{768}": ">II",
    rb"XPDS.{768}": "<II",
    rb"\x80\x2a\x5f\xd7.{196}": ">II",  # Cineon
    rb"\0\0\0\x0cjP.*?ihdr": ">II",  # JPEG 2000
    rb"\xff\x4f\xff\x51.{4}": ">II",  # the same without its container
    rb".{4}ftyp.*?ispe.{4}": ">II",  # AVIF, which its decoder turns upright
    rb".[\0\x01][\x01-\x03\x09-\x0b].{9}": "<HH",  # Targa, which has no signature
}


class PictureHeader(NamedTuple):
    """What a picture's file says of it. The defaults stand for a file that says nothing."""

    sides: tuple[int, ...] = (0, 0)  # in either order
    orientation: int = 1  # from 1 to 8, as Exif numbers them


def checked_header(content: bytes) -> PictureHeader:
    """Returns the header of a picture's file, and refuses a picture that has too many pixels to load."""
    try:
        header = _header(content)
    except struct.error:  # the file is cut short, which its decoder will find too
        return PictureHeader()
    first, second = map(abs, header.sides)
    if first * second > LARGEST_SQUARE**2:
        limit = f"{LARGEST_SQUARE:,}×{LARGEST_SQUARE:,}"
        raise InputError(f"it has {first:,}×{second:,} pixels, and the limit is {limit}; make a smaller copy")
    return header


def _header(content: bytes) -> PictureHeader:
    if content.startswith(b"\x89PNG"):
        return _png_header(content)
    if content.startswith(b"\xff\xd8"):
        return _jpeg_header(content)
    if content.startswith(b"RIFF"):
        return _webp_header(content)
    if content.startswith((b"II", b"MM")):
        tags = _tiff_tags(content)
        return PictureHeader((tags.get(WIDTH_TAG, 0), tags.get(HEIGHT_TAG, 0)), tags.get(ORIENTATION_TAG, 1))
    return PictureHeader(_sides_in_other_formats(content))


def _sides_in_other_formats(content: bytes) -> tuple[int, ...]:
    if window := re.match(rb"v/1\x01.*?dataWindow\0box2i\0.{4}", content, re.DOTALL):  # OpenEXR
        left, top, right, bottom = struct.unpack_from("<4i", content, window.end())
        return right - left + 1, bottom - top + 1
    if line := re.match(rb"#\?.*?\n[-+][XY] (\d{1,9}) [-+][XY] (\d{1,9})", content, re.DOTALL):  # Radiance
        return int(line[1]), int(line[2])
    for pattern, layout in SIDES_AFTER.items():
        if before := re.match(pattern, content, re.DOTALL):
            return struct.unpack_from(layout, content, before.end())
    return 0, 0


def _png_header(content: bytes) -> PictureHeader:
    sides = struct.unpack_from(">II", content, 16)
    at = 8
    while at + 8 <= len(content):
        length, kind = struct.unpack_from(">I4s", content, at)
        if kind == b"eXIf":
            return PictureHeader(sides, _orientation(content[at + 8 : at + 8 + length]))
        at += length + 12
    return PictureHeader(sides)


def _jpeg_header(content: bytes) -> PictureHeader:
    header = PictureHeader()
    for marker, segment in _jpeg_segments(content):
        if marker in JPEG_FRAMES:
            header = header._replace(sides=struct.unpack_from(">HH", segment, 1)[::-1])
        elif marker == 0xE1 and segment.startswith(b"Exif"):
            header = header._replace(orientation=_orientation(segment))
    return header


def _jpeg_segments(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Yields the marker and the content of each segment that comes before the pixels."""
    at = 2
    while (found := JPEG_SEGMENT.search(content, at)) and found[1] != b"\xda":
        at = found.end(1) + int.from_bytes(found[2])
        yield ord(found[1]), content[found.end() : at]


def _webp_header(content: bytes) -> PictureHeader:
    header = PictureHeader()
    at = 12
    while at + 8 <= len(content):
        kind, length = struct.unpack_from("<4sI", content, at)
        at += 8
        if kind == b"VP8 ":
            width, height = struct.unpack_from("<HH", content, at + 6)
            header = header._replace(sides=(width & 0x3FFF, height & 0x3FFF))
        elif kind == b"VP8L":
            [bits] = struct.unpack_from("<I", content, at + 1)
            header = header._replace(sides=((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1))
        elif kind == b"EXIF":
            header = header._replace(orientation=_orientation(content[at : at + length]))
        at += length + length % 2
    return header


def _orientation(exif: bytes) -> int:
    return _tiff_tags(exif.removeprefix(b"Exif\0\0")).get(ORIENTATION_TAG, 1)


def _tiff_tags(tiff: bytes) -> dict[int, int]:
    """Returns the whole numbers in the first directory of a TIFF file or an Exif block, as far as it is intact."""
    order = "<" if tiff.startswith(b"II") else ">"
    is_big_tiff = b"+" in tiff[2:4]
    pointer, counter, entry = ("8xQ", "Q", "HH8x8s") if is_big_tiff else ("4xI", "H", "HH4x4s")
    number_layouts = {3: "H", 4: "I", 16: "Q"}
    tags: dict[int, int] = {}
    with suppress(struct.error, OverflowError):
        [at] = struct.unpack_from(order + pointer, tiff)
        [count] = struct.unpack_from(order + counter, tiff, at)
        at += struct.calcsize(order + counter)
        for _ in range(count):
            tag, kind, value = struct.unpack_from(order + entry, tiff, at)
            if kind in number_layouts:
                [tags[tag]] = struct.unpack_from(order + number_layouts[kind], value)
            at += struct.calcsize(order + entry)
    return tags
