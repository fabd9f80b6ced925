"""Models that show the rules and the win, in metres: signs on switches, cables, and the power line to the door."""

from math import ceil, sqrt
from typing import NamedTuple

from ..geometry.mesh_builder import SIDES, UPRIGHT, MeshBuilder, Point
from ..geometry.ornaments import evenly
from ..geometry.outlines import ARROW, CHEVRON, CIRCLE, SQUARE, mirrored, stretched
from ..geometry.symbols import mark_of, state_paint
from ..theme import Theme
from .building import DOOR_HEIGHT, DOOR_POST, DOOR_WIDTH

SIGN_WIDTH = 0.55  # of its chips together; signs stand 0.68 apart
SIGN_POST = 0.45
FEWEST_COLUMNS = 3
PADLOCK = mirrored((0.4, -0.5), (0.4, 0.08), (0.29, 0.08), (0.27, 0.36), (0.12, 0.5))
ICONS = {"needs": PADLOCK, "sets": ARROW}


class Clue(NamedTuple):
    """One line of a sign."""

    icon: str  # empty for none
    on: tuple[int, ...]  # states
    off: tuple[int, ...] = ()


class Cable(NamedTuple):
    state: int
    path: tuple[Point, ...]  # it ends in a joint


def clue_sign(model: MeshBuilder, theme: Theme, clues: tuple[Clue, ...] = (), numbered: bool = False) -> None:
    """Models a sign that stands on its origin, faces -y, and has a post below. Its chips shrink when they are many."""
    indent = 1 if any(clue.icon for clue in clues) else 0
    chips = [[(state, state in clue.on) for state in (*clue.on, *clue.off)] for clue in clues]
    most = max(FEWEST_COLUMNS, ceil(sqrt(1.5 * sum(map(len, chips)))))
    lines = [
        (clue.icon if start == 0 else "", row[start : start + most - indent])
        for clue, row in zip(clues, chips)
        for start in range(0, max(1, len(row)), most - indent)
    ]
    pitch = SIGN_WIDTH / most
    columns = indent + max([1, *(len(row) for _, row in lines)])
    height = max(1, len(lines)) * pitch + 0.05
    model.block((0.05, 0.03, SIGN_POST), "frame", (0, 0.015, -SIGN_POST))
    with model.placed((0, 0, height / 2), UPRIGHT):
        model.box((columns * pitch + 0.05, height, 0.035), "frame", (0, 0, -0.035), 0.008)
        for number, (icon, row) in enumerate(lines):
            with model.placed(((1 - columns) / 2 * pitch, ((len(lines) - 1) / 2 - number) * pitch, 0), scale=pitch):
                _line(model, theme, icon, row, indent, numbered)


def _line(
    model: MeshBuilder, theme: Theme, icon: str, chips: list[tuple[int, bool]], indent: int, numbered: bool
) -> None:
    """Models one line of a sign. A chip is one unit across, and one that means off is dark and struck through."""
    if icon:
        model.decal(ICONS[icon], 0.62, "label", (0, 0, 0.02))
    if icon == "needs":
        model.decal(stretched(SQUARE, 0.17, 0.15), 1, "frame", (0, 0.125, 0.035))
    if not chips:
        model.decal(stretched(SQUARE, 0.4, 0.09), 1, "label", (indent, 0, 0.02))
    for x, (state, on) in enumerate(chips, indent):
        paint = state_paint(state)
        model.tile((0.92, 0.92, 0.06), paint if on else "ink", (x, 0, 0), 0.04)
        model.label(mark_of(state, numbered), 0.48, theme.ink_on(paint) if on else paint, (x, 0, 0.08))
        if not on:
            with model.placed((x, 0, 0.1), (0, 0, 45)):
                model.decal(stretched(SQUARE, 1.1, 0.08), 1, "label")


def cables(model: MeshBuilder, theme: Theme, runs: tuple[Cable, ...] = (), radius: float = 0.02) -> None:
    for state, path in runs or (Cable(0, ((0, 0, 0), (1, 0, 0))),):
        model.rod(path, radius, state_paint(state), 5)
        model.ball(2 * radius, state_paint(state), path[-1], 6)


def power_track(model: MeshBuilder, theme: Theme, length: float = 1) -> None:
    """Models the track of the power line, from its origin along +x.

    Its first block hides the power while that is off.
    """
    model.tile((length, 0.2, 0.026), "frame", (length / 2, 0, 0))
    model.tile((length, 0.14, 0.004), "glass", (length / 2, 0, 0.026), 0.002)
    model.tile((0.26, 0.26, 0.045), "frame", (0.04, 0, 0), 0.02)
    model.decal(CIRCLE, 0.12, "accent", (0.04, 0, 0.045))


def power(model: MeshBuilder, theme: Theme, length: float = 1) -> None:
    model.tile((length, 0.14, 0.008), "goal", (length / 2, 0, 0.028), 0.002)
    for x, _ in evenly(length, 0.3):
        model.decal(CHEVRON, 0.11, "glass", (length / 2 + x, 0, 0.036))


def door_glow(model: MeshBuilder, theme: Theme) -> None:
    """Models the strips that glow on the wall at both sides of a door's frame."""
    for side in SIDES:
        model.block((0.07, 0.1, DOOR_HEIGHT + 0.3), "goal", (side * (DOOR_WIDTH / 2 + DOOR_POST + 0.11), -0.04, 0))
