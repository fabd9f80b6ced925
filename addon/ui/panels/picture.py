"""Paints a figure into pixels, because widgets can neither take a colour nor span two rows."""

from contextlib import suppress
from functools import lru_cache, reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ....solver_core.errors import InputError
from ....solver_core.interface.analysis_items import Figure, Tile
from ....solver_core.interface.cells import CellGrid
from ....solver_core.modes.clear.colours import ColourMap
from ...kit.geometry.paints import linear
from .palette import FigureColours

Pixels = NDArray[np.float32]
OFF = "20242b"
FLOOR = "25282e"
WALL = "0b0c0e"
GAP = "343841"
GREY = "5d6470"
INK = "14181f"
CHALK = "ffffff"
CHECKPOINT = "5fdcff"
UNCOLOURED = "7f9cc4"  # of a shape's thumbnail
OUTLINES = {"next": (CHALK, 0.15), "free": ("9dffb8", 0.11)}  # by tone: the colour, and how far in it reaches
IDLE_FADE = 0.5
THUMBNAIL = 100  # pixels
SMALLEST_LETTERED = 18  # pixels in a cell

# Lines through points `xy`, with x from 0 to 4 and y from 0 to 6, downwards.
LETTERS = {
    "A": "062046 1434", "B": "003041423303 334445360600", "C": "4130100105163645", "D": "00304145360600",
    "E": "40000646 0333", "F": "400006 0333", "G": "41301001051636454323", "H": "0006 4046 0343",
    "I": "1030 2026 1636", "J": "4045361605", "K": "0006 400346", "L": "000646", "M": "0600234046", "N": "06004640",
    "O": "100105163645413010", "P": "06003041423303", "Q": "100105163645413010 2446", "R": "06003041423303 2346",
    "S": "413010010213334445361605", "T": "0040 2026", "U": "000516364540", "V": "002640", "W": "0016223640",
    "X": "0046 4006", "Y": "002340 2326", "Z": "00400646", "0": "100105163645413010", "1": "112026 1636",
    "2": "01103041420646", "3": "01103041423323 334445361605", "4": "36300444", "5": "400003334445361605",
    "6": "30100105163645443303", "7": "004016", "8": "13020110304142331304051636454433", "9": "16364541301001021343",
}  # fmt: skip
# The same, with x and y from 0 to 8.
ARROWS = {
    "right": "0484 518457", "left": "8404 310437", "up": "4840 134073", "down": "4048 154875",
    "in": "1177 7117", "out": "311315375775735131",
}  # fmt: skip
FRAMES = {"target": "0080880800", "checkpoint": "4084480440"}
DOTS = {"once": (0.5,), "twice": (0.31, 0.69)}  # their x, in shares of the cell


def paint(figure: Figure, cell: int, palette: FigureColours) -> Pixels:
    """Returns the figure as RGBA by [y, x], with `cell` pixels for each tile."""
    pixels = np.empty((cell * len(figure.rows), cell * len(figure.rows[0]), 4), np.float32)
    named = set()
    for y, row in enumerate(figure.rows):
        for x, tile in enumerate(row):
            # The last row and column join nothing, so wrapping round to them is harmless.
            joined_back = row[x - 1].joins[0], figure.rows[y - 1][x].joins[1]
            repeated = tile.text in named and any(joined_back + tile.joins)
            text = "" if repeated or cell < SMALLEST_LETTERED else tile.text
            named.add(text)
            square = pixels[y * cell : (y + 1) * cell, x * cell : (x + 1) * cell]
            colour = _colour_of(tile, palette)
            square[:] = _blank(tile._replace(text="", piece=None), colour, palette.goal, joined_back, bool(text), cell)
            if text:
                _cover(square, _lettering(text, tile.mark in ARROWS or tile.mark in DOTS, cell), _ink_on(colour))
    return pixels


def thumbnail(grid: CellGrid, colours: str) -> Pixels:
    """Paints a shape from the front, in the colours of a `colours` setting. What lies further back is darker."""
    inside = np.array(grid.mask).reshape(grid.size[::-1])
    nearest = inside.argmax(axis=0)
    y, x = np.indices(inside.shape[1:])
    paints = np.tile(_colour(UNCOLOURED), (*inside.shape, 1))
    with suppress(InputError):  # there are none
        names = "".join(f"{name[1:]}ff" for name in ColourMap.from_text(colours).stretched(grid.size))
        paints = np.frombuffer(bytes.fromhex(names), np.uint8).reshape(paints.shape) / np.float32(255)
    front = paints[nearest, y, x]
    front[~inside.any(axis=0)] = 0
    front[..., :3] *= 1 - 0.8 * nearest[..., None] / grid.depth
    cell = max(1, THUMBNAIL // max(grid.width, grid.height))
    square = np.ones((cell, cell, 1))
    if cell >= 6:
        square[-1] = 0
        square[:, -1] = 0  # lines between the cells
    return np.kron(front, square).astype(np.float32)


def _cover(pixels: Pixels, share: Pixels, colour: str) -> None:
    pixels += share[..., None] * (_colour(colour) - pixels)


def _colour_of(tile: Tile, palette: FigureColours) -> str:
    if tile.piece is None:
        return {"on": palette.lit, "dim": palette.dim, "off": OFF, "wall": WALL}.get(tile.tone, FLOOR)
    colour = palette.pieces[tile.piece]
    if tile.tone != "idle":
        return colour
    faded = _colour(colour) + IDLE_FADE * (_colour(FLOOR) - _colour(colour))
    return bytes(round(255 * share) for share in faded[:3].tolist()).hex()


@lru_cache(maxsize=256)
def _ink_on(colour: str) -> str:
    red, green, blue = linear(colour)
    return INK if 0.21 * red + 0.72 * green + 0.07 * blue > 0.25 else CHALK


@lru_cache(maxsize=1024)
def _blank(tile: Tile, colour: str, goal: str, joined_back: tuple[bool, bool], lettered: bool, cell: int) -> Pixels:
    """Paints a tile without its text. If it will be `lettered`, its mark makes room."""
    pixels = np.tile(_colour(GAP), (cell, cell, 1))
    ink = _ink_on(colour)
    low = 0.72 if lettered else 0.5
    if tile.tone == "plain":  # a hole
        return np.zeros_like(pixels)
    is_ground = tile.tone in ("floor", "wall")
    inset, radius = (0.02, 0.05) if is_ground else (0.06, 0.18)
    if tile.tone in OUTLINES:
        outline, inset = OUTLINES[tile.tone]
        radius = 0.12
        _cover(pixels, _slab(cell, joined_back, tile.joins, 0.03, 0.22), outline)
    _cover(pixels, _slab(cell, joined_back, tile.joins, inset, radius), colour)
    if tile.tone == "wall":
        _cover(pixels, _strokes(ARROWS["in"], cell, 0.5, 0.5, 0.08), GREY)
    if tile.mark in FRAMES:
        frame = goal if tile.mark == "target" else CHECKPOINT
        _cover(pixels, _strokes(FRAMES[tile.mark], cell, 0.5, 0.5, 0.095), frame if is_ground else ink)
    if tile.mark in ARROWS:
        _cover(pixels, _strokes(ARROWS[tile.mark], cell, 0.5, low, 0.04 if lettered else 0.065), ink)
    for x in DOTS.get(tile.mark, ()):
        distance = abs(_points(cell) - complex(x, low) * cell)
        _cover(pixels, np.clip((0.1 if lettered else 0.15) * cell + 0.8 - distance, 0, 1), ink)
    return pixels


def _lettering(text: str, above_a_mark: bool, cell: int) -> Pixels:
    size = min(0.045 if above_a_mark else 0.06, 0.12 / len(text))
    y = 0.32 if above_a_mark else 0.5
    places = (0.5 + (at - (len(text) - 1) / 2) * 6.3 * size for at in range(len(text)))
    letters = (_strokes(LETTERS.get(each, ""), cell, x, y, size, (2, 3)) for each, x in zip(text.upper(), places))
    return reduce(np.maximum, letters)


def _points(cell: int) -> NDArray[np.complex128]:
    """Returns the centre of each pixel, as x + yj."""
    centres = np.arange(cell) + 0.5
    return np.asarray(centres + 1j * centres[:, None])


@lru_cache(maxsize=256)
def _colour(srgb: str) -> Pixels:
    return np.array([*bytes.fromhex(srgb), 255], np.float32) / np.float32(255)


def _slab(cell: int, back: tuple[bool, bool], forth: tuple[bool, bool], inset: float, radius: float) -> Pixels:
    """Returns how much of each pixel a rounded square covers, which runs on past the sides where it is joined."""
    centres = np.arange(cell, dtype=np.float32) + 0.5
    edge = max(0.5, inset * cell) + radius * cell

    def beyond_edges(joined_before: bool, joined_after: bool) -> Pixels:
        distance = np.zeros_like(centres)
        if not joined_before:
            distance = np.maximum(distance, edge - centres)
        if not joined_after:
            distance = np.maximum(distance, centres - cell + edge)
        return distance

    across = beyond_edges(back[0], forth[0])
    down = beyond_edges(back[1], forth[1])
    share: Pixels = np.clip(radius * cell - np.hypot(across, down[:, None]) + 0.5, 0, 1)
    share[across + down[:, None] == 0] = 1  # the middle, however small the radius
    return share


@lru_cache(maxsize=512)
def _strokes(lines: str, cell: int, x: float, y: float, size: float, middle: tuple[int, int] = (4, 4)) -> Pixels:
    """Returns how much of each pixel the lines cover, with their `middle` at (x, y); all in shares of the cell."""
    points = _points(cell)
    distance = np.full((cell, cell), np.inf)
    for line in lines.split():
        corners = (complex(int(a) - middle[0], int(b) - middle[1]) for a, b in zip(line[::2], line[1::2]))
        for start, end in pairwise((complex(x, y) + corner * size) * cell for corner in corners):
            along = np.clip(((points - start) / (end - start)).real, 0, 1)
            distance = np.minimum(distance, abs(points - start - along * (end - start)))
    share: Pixels = np.clip(max(0.45, 0.028 * cell) - distance + 0.5, 0, 1).astype(np.float32)
    return share
