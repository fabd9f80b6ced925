"""What varies a room's architecture, in metres: coloured wall panels, pilasters and floor inlays."""

from math import cos, pi, sin

from ..geometry.mesh_builder import SIDES, UPRIGHT, MeshBuilder, Outline
from ..geometry.ornaments import evenly
from ..geometry.outlines import CHEVRON, DIAMOND, SQUARE, mirrored, polygon, star, stretched
from ..theme import Theme

TINTS = tuple(f"tint_{number}" for number in range(1, 6))  # paints that every theme has
PANELS = ("square", "arch", "bands", "gable", "clipped")
PILASTERS = ("none", "column", "brace")
INLAYS = ("runner", "border", "diamonds", "medallion")
PANEL_FOOT = 1.12
PANEL_TOP = 3.15
PANEL_RELIEF = 0.05
INLAY_HEIGHT = 0.012


def _panel_outline(shape: str, half: float, height: float) -> Outline:
    rise = min(half, 0.55)
    tops = {
        "square": [(half, height)],
        "arch": [(half * cos(step * pi / 11), height - rise + rise * sin(step * pi / 11)) for step in range(6)],
        "gable": [(half, height - 0.7 * rise), (0, height)],
        "clipped": [(half, height - 0.5 * rise), (half - 0.5 * rise, height)],
    }
    return mirrored((half, 0), *tops[shape])


def wall_trim(
    model: MeshBuilder,
    theme: Theme,
    bays: int = 2,
    bay: float = 2,
    height: float = 3.5,
    tint: str = TINTS[0],
    panel: str = "arch",
    pilaster: str = "column",
) -> None:
    """Models a panel in each bay, and pilasters between them. Its origin is on the floor, at the face of the wall."""
    tall = min(PANEL_TOP, height - 0.3) - PANEL_FOOT
    for number in range(bays):
        with model.placed(((number - (bays - 1) / 2) * bay, 0, PANEL_FOOT), UPRIGHT):
            _wall_panel(model, panel, tint, bay, tall, 0.1 if pilaster == "none" else 0.24)
    if pilaster != "none":
        for number in range(1, bays):
            _pilaster(model, theme, pilaster, (number - bays / 2) * bay, height)
    model.shadow(2, 0, 0.8)
    model.shadow(2, height - 0.1, 1.1)


def _wall_panel(model: MeshBuilder, shape: str, tint: str, bay: float, tall: float, margin: float) -> None:
    if shape == "bands":
        for y, wide in ((0.3, 0.12), (tall / 2, tall - 0.9), (tall - 0.3, 0.12)):
            model.tile((bay, wide, PANEL_RELIEF), tint, (0, y, 0), 0.015)
    else:
        half = bay / 2 - margin
        model.slab(_panel_outline(shape, half, tall), 1, PANEL_RELIEF - 0.01, "coping")
        model.slab(_panel_outline(shape, half - 0.07, tall - 0.14), 1, PANEL_RELIEF, tint, (0, 0.07, 0))


def _pilaster(model: MeshBuilder, theme: Theme, kind: str, x: float, height: float) -> None:
    if kind == "column":
        with model.placed((x, 0.02, 0), scale=(0.68, 0.68, 1)):
            theme.column(model, height - 0.16)
    else:
        model.box((0.24, 0.3, height), theme.beams, (x, 0, 0), 0.02)
        model.box((0.32, 0.38, 0.3), "frame", (x, 0, 0), 0.02)
        model.block((0.2, 0.85, 0.16), theme.beams, (x, -0.5, height - 0.165))
        model.rod([(x, -0.1, height - 0.85), (x, -0.75, height - 0.12)], 0.1, theme.beams, 4)


def floor_inlay(
    model: MeshBuilder, theme: Theme, width: float = 2, depth: float = 3, tint: str = TINTS[0], style: str = "runner"
) -> None:
    """Models a pattern on the floor around its origin, flat enough to walk over."""
    top = (0, 0, INLAY_HEIGHT)
    if style == "border":
        for inset, band, paint in ((0, 0.22, tint), (0.56, 0.05, "accent")):
            model.rim((width - inset, depth - inset, INLAY_HEIGHT), band, paint, radius=0.01)
    elif style == "ring":
        with model.placed(scale=(width / 2, depth / 2, INLAY_HEIGHT)):
            for outer, inner, paint in ((1, 0.9, tint), (0.875, 0.86, "accent")):
                model.lathe([(outer, 0), (outer, 1), (inner, 1), (inner, 0)], paint, sides=32, caps="none")
    elif style == "medallion":
        size = min(1.3 * width, depth)
        model.slab(polygon(16), size, INLAY_HEIGHT, tint)
        model.decal(star(8, 0.2), 0.85 * size, "coping", top)
    elif style == "diamonds":
        for y, _ in evenly(depth, 0.9):
            model.slab(stretched(DIAMOND, 1.3, 0.8), 1, INLAY_HEIGHT, tint, (0, y, 0))
    else:
        model.tile((width, depth, INLAY_HEIGHT), tint)
        for side in SIDES:
            model.decal(stretched(SQUARE, 0.05, depth - 0.2), 1, "accent", (side * (width / 2 - 0.12), 0, INLAY_HEIGHT))
        with model.placed((0, 0.5 - depth / 2, INLAY_HEIGHT), (0, 0, 90)):
            model.decal(CHEVRON, 0.5, "accent")
