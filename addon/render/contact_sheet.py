"""Contact sheets: the previews of a batch side by side, with names, par and stars. Drawn with numpy alone."""

from math import ceil, sqrt
from pathlib import Path

import bpy
import numpy as np

from ...solver_core.packs.puzzle import Puzzle
from ..kit.meshes.meshing import Floats, read
from ..settings.preview import Preview
from .images import pixels_of, png_of

TILE = 320
GAP = 14
CAPTION = 56
PADDING = 10
STAR = 17  # pixels
PAPER = (0.07, 0.075, 0.09)
CARD = (0.15, 0.16, 0.19)
WHITE = (0.95, 0.95, 0.96)
GREY = (0.68, 0.7, 0.75)
DIM = (0.3, 0.31, 0.35)
GOLD = (1, 0.78, 0.25)
RED = (1, 0.45, 0.4)
FINE = 4  # samples across a pixel
Colour = tuple[float, float, float]


def draw_sheet(previews: dict[Path, Puzzle], options: Preview) -> bytes:
    """Returns a PNG with a card for each preview, whose caption tells of that preview's puzzle."""
    height = min(TILE, round(TILE * options.preview_height / options.preview_width))
    return png_of(_arranged([_card(path, puzzle, height) for path, puzzle in previews.items()]))


def _arranged(cards: list[Floats]) -> Floats:
    columns = min(len(cards), ceil(sqrt(len(cards) * 1.3)))
    rows = ceil(len(cards) / columns)
    height = len(cards[0])
    sheet = np.full((GAP + rows * (height + GAP), GAP + columns * (TILE + GAP), 3), PAPER, np.float32)
    for number, card in enumerate(cards):
        x = GAP + number % columns * (TILE + GAP)
        y = GAP + (rows - 1 - number // columns) * (height + GAP)
        sheet[y : y + height, x : x + TILE] = card
    return sheet


def _card(path: Path, puzzle: Puzzle, height: int) -> Floats:
    card = np.full((CAPTION + height, TILE, 3), CARD, np.float32)
    picture = pixels_of(path, TILE, height)
    left = (TILE - picture.shape[1]) // 2
    under = card[CAPTION : CAPTION + len(picture), left : left + picture.shape[1]]
    under += (picture[..., :3] - under) * picture[..., 3:]
    _caption(card[:CAPTION], puzzle)
    return card


def _caption(strip: Floats, puzzle: Puzzle) -> None:
    """Draws a puzzle's id, mode, length and stars."""
    verdict = puzzle.verdict
    width = TILE - 2 * PADDING
    name = puzzle.id if len(puzzle.id) <= 48 else f"{puzzle.id[:30]}...{puzzle.id[-15:]}"
    _fill(strip, _lettering(name, 21, width), (PADDING, 33), WHITE)
    if verdict and verdict.solvable:
        facts = f"{puzzle.mode.label}, {verdict.length}"
        colour = GREY
    else:
        facts = f"{puzzle.mode.label}, {verdict}"
        colour = RED
    _fill(strip, _lettering(facts, 18, width - 5 * STAR), (PADDING, 11), colour)
    stars = verdict.stars if verdict else 0
    for star in range(5):
        _fill(strip, _star(), (TILE - PADDING - (4.5 - star) * STAR, 16), GOLD if star < stars else DIM)


def _star() -> Floats:
    """Returns the outline of a star around the origin, as pairs of points."""
    angles = np.pi / 2 + np.arange(11) * np.pi / 5
    radii = STAR * np.resize([0.48, 0.21], 11)
    points = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=1)
    return np.stack([points[:-1], points[1:]], axis=1)


def _lettering(text: str, size: float, widest: float) -> Floats:
    """Returns the outline of a text as pairs of points. It is made smaller if it would not fit."""
    curve = bpy.data.curves.new("caption", "FONT")
    assert isinstance(curve, bpy.types.TextCurve)
    curve.body = "".join(each if each.isprintable() else " " for each in text).strip() or "_"
    curve.fill_mode = "NONE"  # type: ignore[assignment]
    curve.resolution_u = 3
    curve.offset = 0.006
    holder = bpy.data.objects.new("caption", curve)
    mesh = holder.to_mesh()
    points = read(mesh.vertices, "co", 3)[:, :2]
    edges = read(mesh.edges, "vertices", 2, np.int32).astype(int)
    bpy.data.batch_remove([holder, curve])
    outline: Floats = points[edges] * min(size, widest / points[:, 0].max(initial=1))
    return outline


def _fill(strip: Floats, outline: Floats, at: tuple[float, float], colour: Colour) -> None:
    """Paints the inside of an outline, which is where a row of samples has crossed it an odd number of times."""
    height, width, _ = strip.shape
    (x0, y0), (x1, y1) = (outline + np.array(at, np.float32)).transpose(1, 2, 0) * FINE
    ys = np.arange(height * FINE)[:, None] + 0.5
    rows, edges = np.nonzero((y0 < ys) != (y1 < ys))
    xs = x0[edges] + (rows + 0.5 - y0[edges]) * (x1 - x0)[edges] / (y1 - y0)[edges]
    crossings = np.zeros((height * FINE, width * FINE), np.uint8)
    np.add.at(crossings, (rows, xs.round().astype(int).clip(0, width * FINE - 1)), 1)
    inside = crossings.cumsum(axis=1, dtype=np.uint8) & 1
    coverage = inside.reshape(height, FINE, width, FINE).mean(axis=(1, 3))
    strip += (np.array(colour, np.float32) - strip) * coverage[..., None]
