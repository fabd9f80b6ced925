"""Tells the figure of a picture from its ground."""

from typing import Literal, NamedTuple

import numpy as np

from ...solver_core.errors import InputError
from .traced import Floats, Mask, box_of

InsideBy = Literal["auto", "alpha", "darkness", "lightness"]
LEAST_CONTRAST = 0.1
INK = 0.25  # a difference from the ground that is always enough
PAPER_TINT = 0.12  # the most by which the channels of white or cream paper differ
ALL_ROUND = 0.98  # the share of the rim that a ground covers if the figure does not touch the edge
MOSTLY_ROUND = 0.7  # and if the figure stands in a corner
PAPER_ROUND = 0.3  # and that paper covers if the figure runs along two sides


class FigureMask(NamedTuple):
    """The pixels that are inside a picture's shape."""

    inside: Mask
    is_cut_out: bool = False  # it was found by alpha, so its greys are colours and not soft edges


def figure_of(pixels: Floats, by: InsideBy) -> FigureMask:
    """Finds the figure. `auto` takes what is opaque if parts are transparent, and else what stands out."""
    most_alpha = pixels[..., 3].max()
    if most_alpha < LEAST_CONTRAST:
        raise InputError("the picture is wholly transparent")
    opaque = pixels[..., 3] >= most_alpha / 2
    if by == "alpha" or (by == "auto" and opaque.mean() < 0.99):
        return FigureMask(opaque, is_cut_out=True)
    if by == "auto" and (inside := _on_a_coloured_ground(pixels[..., :3], opaque)) is not None:
        return FigureMask(inside)
    return FigureMask(_inked(pixels, opaque, light=by == "lightness"))


def backdrop_of(colours: Floats) -> Floats | None:
    """Returns the colour that lies all round a drawing, or white if that is its paper, or else None."""
    ground, share = _main_colour_of_rim(colours)
    if share >= ALL_ROUND:
        return ground
    white = np.ones(3, np.float32)
    ink = difference(colours, white) > LEAST_CONTRAST
    is_band = not ink.any() or ink[box_of(ink)].all()  # as in a flag, whose white is a band too
    return None if is_band or (difference(_rim_of(colours), white) <= LEAST_CONTRAST).mean() < PAPER_ROUND else white


def difference(colours: Floats, other: Floats) -> Floats:
    """Returns how far each colour is from the other, in the channel where they differ most."""
    red, green, blue = (np.abs(colours[..., channel] - other[..., channel]) for channel in range(3))
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _rim_of(values: Floats) -> Floats:
    """Returns the values just inside the edge, where a screenshot's border has ended."""
    margin = min(values.shape[:2]) // 50
    inner = values[margin : len(values) - margin, margin : values.shape[1] - margin]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])


def _main_colour_of_rim(colours: Floats) -> tuple[Floats, float]:
    """Returns the median colour of the rim, and the share of the rim that has it."""
    rim = _rim_of(colours)
    ground = np.median(rim, axis=0)
    return ground, float((difference(rim, ground) <= LEAST_CONTRAST).mean())


def _is_paper(colour: Floats) -> bool:
    return bool(colour.min() > 1 - INK and np.ptp(colour) < PAPER_TINT)


def _on_a_coloured_ground(colours: Floats, opaque: Mask) -> Mask | None:
    """Returns what differs from a plain ground, or None if the picture is better read as ink on paper."""
    ground, share = _main_colour_of_rim(colours)
    if not opaque.all():  # such as rounded corners, whose hidden colour is no figure
        colours = np.where(opaque[..., None], colours, ground)
    step = 1 + max(colours.shape) // 256
    has_ink = colours[::step, ::step].min() < ground.min() - LEAST_CONTRAST
    if share <= 0.5 or (has_ink and _is_paper(ground)):
        return None
    corners = colours[[0, 0, -1, -1], [0, -1, 0, -1]]
    covered_corners = (difference(corners, ground) > LEAST_CONTRAST).sum()
    if share < ALL_ROUND and covered_corners > (1 if share >= MOSTLY_ROUND else 0):
        return None
    contrast = difference(colours, ground)
    if contrast.max() < LEAST_CONTRAST:
        return None
    inside: Mask = contrast > min(INK, contrast.max() / 2)
    # A frame, or a letter such as H that is cropped closely, is itself the figure, and the paper shows through it.
    may_be_a_gap = share < ALL_ROUND or inside[box_of(inside)].all()
    if may_be_a_gap and _is_paper(np.median(colours[inside], axis=0)):
        return None
    return inside


def _inked(pixels: Floats, opaque: Mask, *, light: bool) -> Mask:
    """Returns the dark pixels, or the light ones. A pixel is as dark as its darkest channel, so yellow is ink too."""
    red, green, blue = (pixels[..., channel] for channel in range(3))
    ink = np.maximum(np.maximum(red, green), blue) if light else 1 - np.minimum(np.minimum(red, green), blue)
    ink = np.where(opaque, ink, np.float32(0))
    ink -= ink.min()
    contrast = float(ink.max())
    if contrast < LEAST_CONTRAST:
        raise InputError("the picture shows no shape; it needs a figure on a plain or transparent ground")
    rim = _rim_of(ink)
    shadow = np.percentile(rim, 75) if rim.max() < 0.6 * contrast else 0  # on unevenly lit paper
    return np.asarray(ink > min(shadow + INK, (shadow + contrast) / 2))
