"""Models for the grids of lights, in cells. They lie flat, with their face towards +z."""

from ..geometry.footprints import Footprint
from ..geometry.mesh_builder import MeshBuilder
from ..geometry.outlines import DIAMOND, SQUARE
from ..theme import Theme

PANEL_BORDER = 0.32
PANEL_DEPTH = 0.12


def panel(model: MeshBuilder, theme: Theme, width: int = 3, height: int = 3, shape: str = "") -> None:
    """Models the panel that holds a grid, whose cells stand on z = 0."""
    footprint = Footprint(width, height, shape)
    for (x, y), size in footprint.rectangles:
        model.block((*size, PANEL_DEPTH), "joint", (x, y, -PANEL_DEPTH))
    back = -PANEL_DEPTH
    out = PANEL_BORDER
    footprint.border(model, [(0, back), (out, back), (out, 0.08), (out - 0.04, 0.12), (0.09, 0.12)], "panel")
    footprint.border(model, [(0.09, 0.12), (0.08, 0.14), (0.04, 0.14), (0, 0)], "strip")
    for edge in footprint.edges(join_diagonals=True):
        if edge.turns[0] > 0:
            with model.placed(edge.at(-0.17, 0.17, 0.12), scale=0.26 if shape else 0.36):
                theme.stud(model)


def cell_dim(model: MeshBuilder, theme: Theme) -> None:
    """Models a dim light. It is smaller than a lit one and of another shape, so that it reads without colour."""
    rings = [[(x * size, y * size, z) for x, y in DIAMOND] for size, z in ((0.62, 0.05), (0.48, 0.13))]
    model.loft(rings, "dim", caps="top")


def goal_mark(model: MeshBuilder, theme: Theme) -> None:
    model.rim((0.98, 0.98, 0.125), 0.06, "goal", radius=0.15)


def goal_sign(model: MeshBuilder, theme: Theme, rows: tuple[str, ...] = ("22", "22")) -> None:
    """Models a small picture of the goal, in metres.

    `rows` hold 0 for dark, 1 for dim, 2 for lit and a dot for no cell.
    """
    model.box((0.62, 0.78, 0.05), "frame", bevel=0.015, radius=0.05)
    model.label("GOAL", 0.085, "goal", (0, 0.29, 0.053))
    for x in (-0.25, 0.25):
        with model.placed((x, 0.29, 0.05), scale=0.06):
            theme.stud(model)
    pitch = 0.5 / max(len(rows), len(rows[0]))
    with model.placed((0, -0.07, 0.052), scale=pitch):
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if value != ".":
                    at = (x - (len(row) - 1) / 2, (len(rows) - 1) / 2 - y, 0)
                    model.decal(SQUARE, 0.5 if value == "1" else 0.82, ("ink", "dim", "lit")[int(value)], at)
