"""Models for the grids of lights, in cells. They lie flat, with their face towards +z."""

from .mesh_builder import DIAMOND, MeshBuilder
from .themes import Theme

PANEL_BORDER, PANEL_DEPTH = 0.32, 0.12


def panel(model: MeshBuilder, theme: Theme, width: int = 3, height: int = 3) -> None:
    """Cells stand on z = 0."""
    outer = (width + 2 * PANEL_BORDER, height + 2 * PANEL_BORDER)
    with model.placed((0, 0, -PANEL_DEPTH)):
        model.box((outer[0] - 0.1, outer[1] - 0.1, PANEL_DEPTH), "joint")
        model.rim((*outer, PANEL_DEPTH + 0.12), PANEL_BORDER - 0.06, "frame", radius=0.25)
    model.rim((width + 0.42, height + 0.42, 0.025), 0.04, "strip", (0, 0, 0.115), 0.14)


def cell(model: MeshBuilder, theme: Theme) -> None:
    model.rim((0.94, 0.94, 0.09), 0.075, "door", radius=0.14)
    model.tile((0.82, 0.82, 0.06), "glass", bevel=0.05)


def cell_dim(model: MeshBuilder, theme: Theme) -> None:
    """Smaller than a lit cell and of another shape, so that it reads without colour."""
    model.loft(
        [[(x * size, y * size, z) for x, y in DIAMOND] for size, z in ((0.7, 0.05), (0.56, 0.13))], "dim", caps="top"
    )


def cell_lit(model: MeshBuilder, theme: Theme) -> None:
    model.box((0.76, 0.76, 0.12), "lit", (0, 0, 0.04), 0.04, 0.1)


def goal_mark(model: MeshBuilder, theme: Theme) -> None:
    model.rim((0.97, 0.97, 0.115), 0.06, "goal", radius=0.15)


def goal_sign(model: MeshBuilder, theme: Theme, rows: tuple[str, ...] = ("22", "22")) -> None:
    """A small picture of the goal, in metres. `rows` hold 0 for dark, 1 for dim and 2 for lit."""
    model.box((0.62, 0.78, 0.05), "frame", bevel=0.015, radius=0.05)
    model.label("GOAL", 0.085, "goal", (0, 0.29, 0.053))
    pitch = 0.5 / max(len(rows), len(rows[0]))
    with model.placed((0, -0.07, 0.05), scale=pitch):
        for y, row in enumerate(rows):
            for x, value in enumerate(map(int, row)):
                side = 0.55 if value == 1 else 0.84
                at = (x - (len(row) - 1) / 2, (len(rows) - 1) / 2 - y, 0)
                model.tile((side, side, 0.1), ("joint", "dim", "lit")[value], at, 0.06)
