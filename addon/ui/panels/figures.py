"""Draws an analysis's figures: lamps and tables from widgets, and the rest as pictures."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

import bpy.utils.previews
from bpy.types import Context, UILayout

from ...common.state import State, Until
from .widgets import button, usable_width

if TYPE_CHECKING:
    from ....solver_core.interface.analysis_items import Figure, Tile
    from ...jobs.analysis_state import Pane
    from .picture import Pixels

UNIT = 20  # the height of a row of widgets, in pixels at an interface scale of 1
LARGEST_LAMP = 34
NARROWEST_FOR_TEXT = 26
TABLE_COLUMN = 21
TABLE_HEADING = 38
LARGEST_CELL = 30
PICTURE_PADDING = 8
LARGEST_ICON = 32  # pixels
MOST_PICTURES = 32
MARKS = {"linked": "●", "once": "●", "twice": "●●", "pressed": "○"}
BADGES = {"once": "•", "twice": "••", "pressed": "◦"}  # beside a tile's own text
SIGNS = {"floor": "·", "off": "□", "on": "■"}


class Pictures(State):
    until = Until.UNREGISTER

    def __init__(self) -> None:
        self.previews = bpy.utils.previews.new()
        self.painters: dict[str, Callable[[], Pixels]] = {}  # they keep alive the figures whose ids name previews

    def close(self) -> None:
        bpy.utils.previews.remove(self.previews)


def draw_figure(layout: UILayout, context: Context, figure: Figure, pane: Pane) -> None:
    width = usable_width(context)
    if figure.title:
        layout.label(text=figure.title, translate=False)
    if figure.kind == "picture":
        _picture(layout, context, figure, width, pane)
    elif figure.kind == "table":
        _table(layout, figure, width)
    else:
        _lamps(layout, figure, width, pane.name)
    layout.separator(factor=0.5)


def _lamps(layout: UILayout, figure: Figure, width: float, pane: str) -> None:
    columns = len(figure.rows[0])
    side = min(LARGEST_LAMP, width / columns)
    centred = layout.row()
    centred.alignment = "CENTER"
    grid = centred.grid_flow(row_major=True, columns=columns, even_columns=True, align=True)
    grid.ui_units_x = side * columns / UNIT
    grid.scale_y = max(0.75, side / UNIT)
    for tile in (tile for row in figure.rows for tile in row):
        cell = grid.row(align=True)
        text = _caption(tile, side)
        cell.active = tile.tone != "dim"
        if tile.move is not None:
            button(cell, "try_board", text, depress=tile.tone != "off", pane=pane, move=tile.move)
        elif tile.tone != "plain":
            button(cell, "lamp", text, depress=tile.tone != "off")
        else:
            cell.label(text=text, translate=False)


def _caption(tile: Tile, side: float) -> str:
    if tile.text and tile.mark in BADGES:
        return tile.text + BADGES[tile.mark] if side >= NARROWEST_FOR_TEXT else BADGES[tile.mark]
    return tile.text or MARKS.get(tile.mark, " ")


def _table(layout: UILayout, figure: Figure, width: float) -> None:
    """Draws a table in bands of as many columns as fit, each with the headings."""
    headings, *columns = zip(*figure.rows)
    bands = ceil(len(columns) / max(1, int((width - TABLE_HEADING) / TABLE_COLUMN)))
    fitting = ceil(len(columns) / bands)
    for first in range(0, len(columns), fitting):
        split = layout.box().split(factor=TABLE_HEADING / width, align=True)
        split.scale_y = 0.8
        _column(split, headings)
        band = split.grid_flow(row_major=True, columns=fitting, even_columns=True, align=True)
        for tiles in columns[first : first + fitting]:
            _column(band, tiles)


def _column(layout: UILayout, tiles: tuple[Tile, ...]) -> None:
    column = layout.column(align=True)
    for tile in tiles:
        column.label(text=tile.text or MARKS.get(tile.mark) or SIGNS.get(tile.tone, " "), translate=False)


def _picture(layout: UILayout, context: Context, figure: Figure, width: float, pane: Pane) -> None:
    from .palette import FigureColours
    from .picture import paint

    palette = FigureColours.of(pane.look.theme, pane.room_view().piece_paints)
    cells = max(len(figure.rows), len(figure.rows[0]))
    scale = context.preferences.system.ui_scale or 1
    cell = max(4, int(min(LARGEST_CELL, (width - PICTURE_PADDING) / cells) * scale))
    icon = picture_icon(f"{id(figure)} {cell} {hash(palette)}", partial(paint, figure, cell, palette))
    layout.template_icon(icon, scale=min(width, cell * cells / scale + PICTURE_PADDING) / UNIT)


def picture_icon(name: str, painter: Callable[[], Pixels]) -> int:
    """Returns the icon of a picture, which is painted unless it is among the most recent ones of this name."""
    previews = Pictures.get().previews
    painters = Pictures.get().painters
    if name not in previews:
        if len(painters) >= MOST_PICTURES:
            oldest = next(iter(painters))
            del previews[oldest]
            del painters[oldest]
        pixels = painter()
        preview = previews.new(name)
        painters[name] = painter
        preview.image_size = pixels.shape[1], pixels.shape[0]
        preview.image_pixels_float.foreach_set(pixels[::-1].ravel())  # type: ignore[attr-defined]
        if max(pixels.shape[:2]) <= LARGEST_ICON:  # a label shows a preview's icon, and not its image
            preview.icon_size = preview.image_size[:]
            preview.icon_pixels_float.foreach_set(pixels[::-1].ravel())  # type: ignore[attr-defined]
    painters[name] = painters.pop(name)
    return previews[name].icon_id
