"""Reads and writes pictures as arrays."""

import tempfile
from pathlib import Path

import bpy
import numpy as np

from ..kit.meshes.meshing import Floats


def pixels_of(path: Path, width: int, height: int) -> Floats:
    """Loads a picture, scaled to fit this size, as rows of RGBA from the bottom up."""
    image = bpy.data.images.load(str(path))
    try:
        ratio = min(width / image.size[0], height / image.size[1])
        image.scale(*(max(1, round(side * ratio)) for side in image.size))
        pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())  # type: ignore[attr-defined]
        return pixels
    finally:
        bpy.data.images.remove(image)


def png_of(pixels: Floats) -> bytes:
    """Encodes rows of RGB or RGBA, from the bottom up, as a PNG."""
    height, width, channels = pixels.shape
    image = bpy.data.images.new("Picture", width, height, alpha=channels == 4)
    rgba = np.dstack([pixels, np.ones_like(pixels[..., 0])])[..., :4]
    image.pixels.foreach_set(rgba.ravel())  # type: ignore[attr-defined]
    with tempfile.TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
        made = Path(scratch, "picture.png")
        image.save(filepath=str(made))
        bpy.data.images.remove(image)
        return made.read_bytes()
