"""The shape in a picture."""

from typing import Literal

import bpy
import numpy as np
from bpy.types import Image

from ...solver_core.errors import InputError
from .sizing import SizeLimit
from .traced import SAMPLES, Floats, Mask, TracedShape, is_grey, to_srgb

InsideBy = Literal["auto", "alpha", "darkness", "lightness"]
LARGEST_SIDE = 2048  # pixels; a larger picture is read from a smaller copy
LEAST_CONTRAST = 0.1
INK = 0.25  # how much darker than the lightest pixel is dark enough


def shape_of_image(image: Image, limit: SizeLimit, by: InsideBy = "auto") -> TracedShape:
    """`auto` goes by alpha if the picture has transparent parts, and else by darkness."""
    pixels = pixels_of(image)
    opaque = pixels[..., 3] >= 0.5
    if not opaque.any():
        raise InputError("the picture is wholly transparent")
    by_alpha = by == "alpha" or (by == "auto" and opaque.mean() < 0.99)
    inside = opaque if by_alpha else _inked(pixels, opaque, light=by == "lightness")
    rows, columns = (np.flatnonzero(inside.any(axis=axis)) for axis in (1, 0))
    corner, extent = (columns[0], rows[0]), (int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1)
    scale = 1 if _is_pixel_art(inside, limit) else limit.scale_for(extent)
    xs, ys = (
        start + ((np.arange(count) + 0.5) * side / count).astype(int)
        for start, side in zip(corner, extent)
        for count in [SAMPLES * max(1, round(side * scale))]
    )
    inside, colours = inside[np.ix_(ys, xs)], pixels[np.ix_(ys, xs)][..., :3]
    is_drawing = not by_alpha and (not inside.any() or is_grey(colours[inside]))  # its greys are only soft edges
    return TracedShape.flat(inside, None if is_drawing else colours)


def pixels_of(image: Image) -> Floats:
    """sRGB and alpha by y and x, with the top row first."""
    width, height = image.size
    if not width * height:
        raise InputError("it is not a picture that Blender can read")
    if max(width, height) > LARGEST_SIDE and not image.is_dirty:  # a copy would lack what is painted but not saved
        smaller = image.copy()
        try:
            smaller.scale(*(max(1, side * LARGEST_SIDE // max(width, height)) for side in (width, height)))
            return pixels_of(smaller)
        finally:
            bpy.data.images.remove(smaller)
    values = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(values.ravel())  # type: ignore[attr-defined]
    pixels = np.ones((height, width, 4), np.float32)
    pixels[..., : max(3, image.channels)] = values[::-1]
    if image.is_float:  # linear, and multiplied by alpha
        pixels[..., :3] = to_srgb(pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-4))
    return pixels


def _inked(pixels: Floats, opaque: Mask, *, light: bool) -> Mask:
    """A pixel is as dark as its darkest channel, so that yellow on white counts."""
    red, green, blue = (pixels[..., channel] for channel in range(3))
    ink = np.maximum(np.maximum(red, green), blue) if light else 1 - np.minimum(np.minimum(red, green), blue)
    ink = ink * opaque
    if (contrast := float(np.ptp(ink))) < LEAST_CONTRAST:
        raise InputError("the picture shows no shape; it needs a dark figure on a light or transparent ground")
    return np.asarray(ink > ink.min() + min(INK, contrast / 2))


def _is_pixel_art(inside: Mask, limit: SizeLimit) -> bool:
    """Whether each pixel is to be one cell: the picture fits, and it is small or has the size that was asked for."""
    spare = [most - side for most, side in zip(limit.largest, inside.shape[::-1])]
    return min(spare) >= 0 and (inside.size <= 2 * limit.usual_cells or (min(spare) == 0 and not limit.usual_cells))
