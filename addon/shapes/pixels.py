"""Gets the pixels of a picture as a viewer shows them: sRGB and alpha by y and x, upright, with the top row first."""

from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image

from ...solver_core.errors import FileError, InputError
from .picture_header import PictureHeader, checked_header
from .traced import Floats, to_srgb

LARGEST_SIDE = 2048  # pixels; a larger picture is scaled down first
MOST_MEGABYTES = 64
UNREADABLE = "it is not a picture that Blender can read"


def pixels_of_file(path: Path) -> Floats:
    """Reads a picture's file, and leaves no image behind in Blender."""
    header = checked_header(path.read_bytes())
    try:
        image = bpy.data.images.load(str(path.resolve()))
    except RuntimeError:
        raise FileError(UNREADABLE) from None
    return _upright(_consumed(image), header.orientation)


def pixels_of_image(image: Image) -> Floats:
    """Reads an image that is open in Blender, and leaves it as it is."""
    header = checked_header_of(image)
    # A copy would lack what is painted but not saved.
    needs_copy = max(image.size) > LARGEST_SIDE and not image.is_dirty
    return _upright(_consumed(image.copy()) if needs_copy else _pixels(image), header.orientation)


def checked_header_of(image: Image) -> PictureHeader:
    """Returns the header of an image's file, packed or not, and refuses an image that is too large to load."""
    if image.packed_file:
        return checked_header(image.packed_file.data)
    path = Path(bpy.path.abspath(image.filepath, library=image.library))
    if image.source == "FILE" and path.is_file():
        return checked_header(path.read_bytes())
    return PictureHeader()


def _consumed(image: Image) -> Floats:
    """Returns the pixels of a temporary image, scaled down if it is large, and removes the image."""
    try:
        longest = max(image.size)
        if longest > LARGEST_SIDE:
            image.scale(*(max(1, side * LARGEST_SIDE // longest) for side in image.size))
        return _pixels(image)
    finally:
        bpy.data.images.remove(image)


def _pixels(image: Image) -> Floats:
    width, height = image.size
    if not width * height:
        raise InputError(UNREADABLE)
    values = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(values.ravel())  # type: ignore[attr-defined]
    pixels = np.ones((height, width, 4), np.float32)
    pixels[..., : max(3, image.channels)] = values[::-1]
    if image.is_float:  # linear, and multiplied by alpha
        pixels[..., :3] = to_srgb(pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-4))
    return pixels


def _upright(pixels: Floats, orientation: int) -> Floats:
    """Turns and mirrors the pixels as an Exif orientation says."""
    if orientation in (5, 6, 7, 8):
        pixels = pixels.swapaxes(0, 1)
    if orientation in (2, 3, 6, 7):
        pixels = pixels[:, ::-1]
    if orientation in (3, 4, 7, 8):
        pixels = pixels[::-1]
    return pixels
