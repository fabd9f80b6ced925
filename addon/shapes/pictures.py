"""The shape in a picture."""

import re
from pathlib import Path
from typing import Literal

import bpy
import numpy as np
from bpy.types import Image

from ...solver_core.errors import InputError
from .sizing import SizeLimit
from .traced import INSIDE_SHARE, SAMPLES, Floats, Indices, Mask, TracedShape, cell_means, is_grey, to_srgb

InsideBy = Literal["auto", "alpha", "darkness", "lightness"]
LARGEST_SIDE = 2048  # pixels; a larger picture is read from a smaller copy
LEAST_CONTRAST = 0.1
INK = 0.25  # how much darker than the lightest pixel is dark enough
EXIF_ORIENTATION = re.compile(
    rb"\x01\x12\x00\x03\x00\x00\x00\x01\x00(.)|\x12\x01\x03\x00\x01\x00\x00\x00(.)\x00"
)  # both byte orders


def shape_of_image(image: Image, limit: SizeLimit, by: InsideBy = "auto") -> TracedShape:
    """`auto` goes by alpha if the picture has transparent parts, and else by what stands out from its ground."""
    pixels = np.rot90(pixels_of(image), _quarter_turns(image))
    if (most_alpha := pixels[..., 3].max()) < LEAST_CONTRAST:
        raise InputError("the picture is wholly transparent")
    opaque = pixels[..., 3] >= most_alpha / 2
    by_alpha = by == "alpha" or (by == "auto" and opaque.mean() < 0.99)
    is_pixel_art = _is_pixel_art(opaque, limit)
    if by_alpha:
        inside = opaque
    elif by == "auto" and not is_pixel_art and (figure := _on_a_dark_ground(pixels)) is not None:
        inside = figure
    else:
        inside = _inked(pixels, opaque, light=by == "lightness")
    ys, xs = _samples(inside, None) if is_pixel_art else _samples(_without_specks(inside, limit), limit)
    inside = inside[np.ix_(ys, xs)]
    colours = pixels[np.ix_(ys, xs)][..., :3]
    is_drawing = not by_alpha and (not inside.any() or is_grey(colours[inside]))  # its greys are only soft edges
    return TracedShape.flat(inside, None if is_drawing else colours)


def _samples(inside: Mask, limit: SizeLimit | None) -> tuple[Indices, Indices]:
    """The rows and columns to look at, over the box of what is inside. With no `limit`, each pixel is a cell."""
    box = _box_of(inside)
    extent = [side.stop - side.start for side in box]
    scale = limit.scale_for(extent[::-1]) if limit else 1
    ys, xs = (
        side.start + ((np.arange(count) + 0.5) * length / count).astype(np.intp)
        for side, length in zip(box, extent)
        for count in [SAMPLES * max(1, round(length * scale))]
    )
    return ys, xs


def _box_of(inside: Mask) -> tuple[slice, ...]:
    return tuple(slice(int(at[0]), int(at[-1]) + 1) for axis in (1, 0) for at in [np.flatnonzero(inside.any(axis))])


def _without_specks(inside: Mask, limit: SizeLimit) -> Mask:
    """Dust or a hairline far from the figure fills no cell, and must not make the figure smaller."""
    ys, xs = _samples(inside, limit)
    filled = cell_means(inside[np.ix_(ys, xs)]) >= INSIDE_SHARE
    if not filled.any():
        return inside
    near = tuple(
        slice(
            at[SAMPLES * (side.start - 1)] if side.start > 1 else None,
            at[SAMPLES * (side.stop + 1)] if SAMPLES * (side.stop + 1) < len(at) else None,
        )
        for at, side in zip((ys, xs), _box_of(filled))
    )
    kept = np.zeros_like(inside)
    kept[near] = inside[near]
    return kept


def _quarter_turns(image: Image) -> int:
    """Anticlockwise. A camera stores a photo as its sensor saw it, with an Exif tag that Blender ignores."""
    path = Path(bpy.path.abspath(image.filepath))
    if image.file_format != "JPEG" or not path.is_file():
        return 0
    with path.open("rb") as file:
        tag = EXIF_ORIENTATION.search(file.read(1 << 16))
    return {3: 2, 6: 3, 8: 1}.get(ord(tag[1] or tag[2]), 0) if tag else 0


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


def _rim_of(values: Floats) -> Floats:
    """Just inside the edge, where a screenshot's border has ended."""
    margin = min(values.shape[:2]) // 50
    inner = values[margin : len(values) - margin, margin : values.shape[1] - margin]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])


def _on_a_dark_ground(pixels: Floats) -> Mask | None:
    """What differs from a dark or coloured ground that runs all round. A frame around a plain box is no ground."""
    rim = _rim_of(pixels[..., :3])
    ground = np.median(rim, axis=0)
    if ground.min() > 1 - INK or (np.abs(rim - ground).max(axis=1) > LEAST_CONTRAST).mean() > 0.02:
        return None
    figure: Mask = np.abs(pixels[..., :3] - ground).max(axis=2) > INK
    return figure if figure.any() and not figure[_box_of(figure)].all() else None


def _inked(pixels: Floats, opaque: Mask, *, light: bool) -> Mask:
    """A pixel is as dark as its darkest channel, so that yellow on white counts."""
    red, green, blue = (pixels[..., channel] for channel in range(3))
    ink = np.maximum(np.maximum(red, green), blue) if light else 1 - np.minimum(np.minimum(red, green), blue)
    ink = ink * opaque
    ink -= ink.min()
    if (contrast := float(ink.max())) < LEAST_CONTRAST:
        raise InputError("the picture shows no shape; it needs a figure on a plain or transparent ground")
    rim = _rim_of(ink)
    shadow = np.percentile(rim, 75) if rim.max() < 0.6 * contrast else 0  # on unevenly lit paper
    return np.asarray(ink > min(shadow + INK, (shadow + contrast) / 2))


def _is_pixel_art(inside: Mask, limit: SizeLimit) -> bool:
    """Whether each pixel is to be one cell: the picture fits, and it is small or has the size that was asked for."""
    spare = [most - side for most, side in zip(limit.largest, inside.shape[::-1])]
    return min(spare) >= 0 and (inside.size <= 2 * limit.usual_cells or (min(spare) == 0 and not limit.usual_cells))
