"""Draws declared settings, so that a new one needs no code here."""

from collections.abc import Iterable

from bpy.types import PropertyGroup, UILayout

from ....solver_core.interface.settings import Declared
from ...window.properties import CANVAS, counts
from .widgets import button

LABEL_SHARE = 0.4  # of the width, beside a menu or a text
LONGEST_PAIRED = 11  # letters in the label of a number that shares its row
LONGEST_BESIDE = 13  # letters in a label that fits beside its menu


def names_of(declared: type[Declared], advanced: bool) -> list[str]:
    return [name for name, each in declared.declared().items() if each.advanced == advanced]


def draw_settings(layout: UILayout, group: PropertyGroup, declared: type[Declared], names: Iterable[str]) -> None:
    """Draws the named settings.

    Neighbouring numbers join into one block, and a pair such as Par Min and Par Max shares a row.
    """
    settings = declared.declared()
    block = layout
    row = layout
    last = ""
    for name in (name for name in names if counts(group, settings[name])):
        each = settings[name]
        before = settings.get(last)
        joins_block = before and before.is_number == each.is_number and (each.is_number or type(each.default) is bool)
        if not joins_block or name.endswith("_min"):
            block = layout.column(align=True)
        if not (_is_pair(last, name) and len(each.label) <= LONGEST_PAIRED):
            row = block.row(align=True)
        if each.painted:
            _canvas(row.column(align=True), group, name)
        elif isinstance(each.default, str):
            labelled = row.split(factor=LABEL_SHARE) if len(each.label) <= LONGEST_BESIDE else row.column(align=True)
            labelled.label(text=each.label)
            labelled.prop(group, name, text="")
        else:
            row.prop(group, name)
        last = name


def _is_pair(first: str, second: str) -> bool:
    pairs = ("width", "height"), ("_min", "_max"), ("states", "switches"), ("pieces", "obstacles")
    alike = (first.endswith(one) and second == first.removesuffix(one) + other for one, other in pairs)
    return any(alike) or (first.endswith("_target") and second == "stars")


def _canvas(layout: UILayout, group: PropertyGroup, name: str) -> None:
    cells = getattr(group, f"{name}_cells")
    width = getattr(group, "width")  # noqa: B009
    height = getattr(group, "height")  # noqa: B009
    grid = layout.grid_flow(row_major=True, columns=width, even_columns=True, align=True)
    grid.scale_y = max(0.6, min(1, 4 / height))
    for y in range(height):
        for x in range(width):
            grid.prop(group, f"{name}_cells", index=y * CANVAS + x, text="●" if cells[y][x] else " ", toggle=True)
    row = layout.row(align=True)
    for action in ("FILL", "CLEAR", "INVERT"):
        button(row, "paint", action.title(), action=action, setting=name)
