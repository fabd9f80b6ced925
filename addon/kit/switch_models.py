"""Models for Classic and Ordered, in metres: levers, lasers, consoles and lamps."""

from .building_models import pillar
from .mesh_builder import UPRIGHT, MeshBuilder
from .themes import Theme

DESK_HEIGHT, DESK_TILT = 0.98, 22  # the working face of a pedestal, and its slope in degrees
GATE_WIDTH, GATE_HEIGHT = 2.3, 2.3  # between its towers
LAMP_PITCH = 0.5


def _pedestal(model: MeshBuilder, theme: Theme, label: str) -> None:
    model.box((0.52, 0.46, 0.09), "frame", bevel=0.02, radius=0.06)
    pillar(model, theme, (0.38, 0.3, 0.78), (0, 0, 0.09))
    with model.placed((0, 0, DESK_HEIGHT), (DESK_TILT, 0, 0)):
        model.box((0.5, 0.44, 0.17), "frame", (0, 0, -0.17), 0.022, 0.06)
    with model.placed((0, -0.15, 0.52), UPRIGHT):
        model.box((0.29, 0.29, 0.025), "glass", bevel=0.008, radius=0.04)
        model.label(label, 0.17, "label", (0, 0, 0.028))
        model.tile((0.24, 0.025, 0.014), "strip", (0, -0.24, 0), 0.004)


def lever(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    _pedestal(model, theme, label)
    with model.placed((0, 0, DESK_HEIGHT), (DESK_TILT, 0, 0)):
        model.tile((0.38, 0.33, 0.012), "body")
        model.tile((0.07, 0.29, 0.016), "ink", bevel=0.002)
        for x in (-0.085, 0.04):
            with model.placed((x, 0, 0), (0, 90, 0)):
                model.lathe([(0.085, 0), (0.1, 0.012), (0.1, 0.033), (0.085, 0.045)], "metal")


def handle(model: MeshBuilder, theme: Theme) -> None:
    """Its origin is the pivot."""
    with model.placed((-0.038, 0, 0), (0, 90, 0)):
        model.disc(0.06, 0.076, "frame", sides=12)
    model.lathe([(0.024, 0), (0.018, 0.36)], "metal", sides=10)
    model.ball(0.068, "accent", (0, 0, 0.4), 16)


def console(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    _pedestal(model, theme, label)
    with model.placed((0, 0, DESK_HEIGHT), (DESK_TILT, 0, 0)):
        model.tile((0.42, 0.36, 0.012), "body")
        model.disc(0.155, 0.026, "glass", sides=20)


def button(model: MeshBuilder, theme: Theme) -> None:
    model.lathe([(0.1, 0), (0.1, 0.055), (0.085, 0.078), (0.045, 0.09)], "accent", sides=20)


def ready_light(model: MeshBuilder, theme: Theme) -> None:
    model.lathe([(0.148, 0.02), (0.14, 0.04), (0.115, 0.04), (0.108, 0.02)], "goal", sides=20, caps="none")


def gate(model: MeshBuilder, theme: Theme) -> None:
    for side in (-1, 1):
        x = side * (GATE_WIDTH / 2 + 0.15)
        model.box((0.44, 0.44, 0.14), "frame", (x, 0, 0), 0.025)
        model.box((0.3, 0.28, GATE_HEIGHT), "frame", (x, 0, 0.1), 0.025)
        model.box((0.38, 0.36, 0.1), "accent", (x, 0, GATE_HEIGHT + 0.08), 0.025)


def emitter(model: MeshBuilder, theme: Theme, label: str = "", size: float = 1) -> None:
    """Both ends of a laser, with its number."""
    for side in (-1, 1):
        with model.placed((side * GATE_WIDTH / 2, 0, 0), (0, -90 * side, 0), size):
            model.lathe([(0.085, -0.01), (0.085, 0.035), (0.055, 0.06), (0.05, 0.12), (0.035, 0.13)], "metal", sides=12)
        with model.placed((side * (GATE_WIDTH / 2 + 0.15), -0.143, 0), UPRIGHT):
            model.label(label, 0.13 * size, "label")


def beam(model: MeshBuilder, theme: Theme, size: float = 1) -> None:
    """From its origin along +x."""
    with model.placed(turn=(0, 90, 0)):
        for radius, paint in ((0.009, "beam"), (0.028, "halo")):
            model.lathe([(radius * size, 0), (radius * size, GATE_WIDTH)], paint, sides=8, caps="none")


def lamp_board(model: MeshBuilder, theme: Theme, columns: int = 4, rows: int = 1) -> None:
    model.box((columns * LAMP_PITCH + 0.16, rows * LAMP_PITCH + 0.12, 0.14), "frame", (0, 0, -0.14), 0.025, 0.08)


def lamp(model: MeshBuilder, theme: Theme, label: str = "", wanted: bool = True) -> None:
    """A lamp that must end dark has a plain rim."""
    model.lathe(
        [(0.215, 0), (0.205, 0.035), (0.18, 0.035), (0.175, 0)], "accent" if wanted else "dado", sides=24, caps="none"
    )
    model.disc(0.178, 0.02, "glass", sides=24)
    model.label(label, 0.16, "wall_2", (0, 0, 0.023))


def lamp_light(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    model.disc(0.172, 0.05, "lit", sides=24)
    model.label(label, 0.16, "ink", (0, 0, 0.053))
