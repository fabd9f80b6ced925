"""What fills the opening of a ready gate. Each stands on the middle of its foot, and looks the same from both sides."""

from math import cos, pi, sin

from .mesh_builder import SIDES, UPRIGHT, MeshBuilder
from .ornaments import evenly
from .outlines import CIRCLE, star

_STRIPE = ((0.05, 0.04), (-0.05, 0.04), (-0.05, -0.04), (0.05, -0.04))


def _border(model: MeshBuilder, width: float, height: float, paint: str, band: float = 0.1) -> None:
    for side in SIDES:
        model.box((band, 0.1, height), paint, (side * (width - band) / 2, 0, 0))
    for z in (0, height - band):
        model.box((width - 2 * band, 0.09, band), paint, (0, 0, z))


def spiked_bars(model: MeshBuilder, width: float, height: float) -> None:
    """Models iron bars with gilt teeth, strapped to beams of oak."""
    for x, _ in evenly(width, 0.23):
        model.lathe([(0.004, 0), (0.06, 0.2), (0.035, 0.27)], "accent", (x, 0, 0), 4)
        model.block((0.055, 0.055, height - 0.25), "frame", (x, 0, 0.25))
    for z in (0.45, 1.05, 2.0):
        model.box((width, 0.1, 0.14), "door", (0, 0, z))
        for x, _ in evenly(width, 0.23):
            model.block((0.05, 0.13, 0.05), "metal", (x, 0, z + 0.045))
    for x, _ in evenly(width - 0.23, 0.23):
        with model.placed((x, 0, 0.82), UPRIGHT, (1, 2.3, 1)):
            model.hoop(0.1, 0.025, "metal", sides=6)


def cargo_net(model: MeshBuilder, width: float, height: float) -> None:
    """Models a net of knotted rope in a frame of timber, over a skirt of planks."""
    _border(model, width, height, "door", 0.12)
    for x, wide in evenly(width - 0.24, 0.2):
        model.box((wide - 0.012, 0.05, 0.5), "plank", (x, 0, 0.12), 0.008)
    model.box((width - 0.24, 0.09, 0.1), "body", (0, 0, 0.62))
    columns = [x for x, _ in evenly(width - 0.2, 0.28)]
    rows = [z + (height + 0.6) / 2 for z, _ in evenly(height - 0.8, 0.32)]
    across = (columns[1] - columns[0]) / 2
    up = (rows[1] - rows[0]) / 2
    for x in columns:
        for z in rows:
            for side in SIDES:
                model.rod([(x - across, 0, z - side * up), (x + across, 0, z + side * up)], 0.016, "rope", 4)
            model.ball(0.035, "rope", (x, 0, z), 6)


def light_bars(model: MeshBuilder, width: float, height: float) -> None:
    """Models glowing tubes in a frame of steel, with a warning stripe at the foot."""
    _border(model, width, height, "frame")
    model.box((width - 0.2, 0.07, 0.34), "ink", (0, 0, 0.1))
    for x, _ in evenly(width - 0.4, 0.22):
        lower, upper = ([(x + lean + right, y, z) for right, y in _STRIPE] for lean, z in ((-0.07, 0.14), (0.07, 0.4)))
        model.loft([lower, upper], "accent")
    for z in (0.44, height - 0.24):
        model.box((width - 0.2, 0.11, 0.14), "body", (0, 0, z), 0.02)
    for x, _ in evenly(width - 0.2, 0.2):
        model.lathe([(0.018, 0.58), (0.018, height - 0.24)], "strip", (x, 0, 0), 6, "none")
        for z in (0.58, height - 0.34):
            model.disc(0.04, 0.1, "metal", (x, 0, z), 6)


def sunburst(model: MeshBuilder, width: float, height: float) -> None:
    """Models a golden sun whose rays reach a frame of lapis, over a row of reeds."""
    _border(model, width, height, "lapis")
    sill = 0.7
    model.box((width - 0.2, 0.09, 0.1), "turquoise", (0, 0, sill))
    for x, _ in evenly(width - 0.2, 0.17):
        model.lathe([(0.025, 0.1), (0.025, sill - 0.16), (0.05, sill)], "accent", (x, 0, 0), 6)
    middle = (sill + height) / 2
    for ray in range(20):
        right, up = cos(2 * pi * (ray + 0.5) / 20), sin(2 * pi * (ray + 0.5) / 20)
        reach = min((width - 0.12) / 2 / abs(right), (height - middle - 0.06) / abs(up))
        model.rod([(0, 0, middle), (reach * right, 0, middle + reach * up)], 0.022, "accent", 4)
    with model.placed((0, 0, middle), UPRIGHT):
        model.slab(star(12, 0.36), 0.62, 0.06, "accent", (0, 0, -0.03))
        model.slab(CIRCLE, 0.34, 0.1, "clay", (0, 0, -0.05))
