"""Models for Classic and Ordered, in metres: levers, lasers, consoles and lamps."""

from collections.abc import Callable

from ..geometry.mesh_builder import ALONG_X, SIDES, UPRIGHT, MeshBuilder, Point, rectangle
from ..geometry.symbols import mark_paint
from ..theme import Theme

DESK_HEIGHT = 0.98  # of the working face of a pedestal
DESK_TILT = 22  # degrees
WALL_DESK: Point = (0, -0.12, 1.3)  # the working face of a switch on a wall, which is upright
GATE_WIDTH = 2.3
GATE_HEIGHT = 2.3  # between its towers
EMITTER_HEIGHT = 0.27
LAMP_PITCH = 0.5
Desk = Callable[[MeshBuilder, Theme], None]


def _lever_desk(model: MeshBuilder, theme: Theme) -> None:
    theme.desk(model)
    model.tile((0.07, 0.29, 0.016), "ink", bevel=0.002)
    for x in (-0.085, 0.04):
        with model.placed((x, 0, 0), ALONG_X):
            model.lathe([(0.08, 0), (0.1, 0.014), (0.1, 0.031), (0.08, 0.045)], "metal", sides=10)


def _console_desk(model: MeshBuilder, theme: Theme) -> None:
    theme.desk(model)
    model.disc(0.155, 0.026, "glass", sides=16)


def _name_plate(model: MeshBuilder, label: str, at: Point) -> None:
    """Models the plate with a switch's label. Without a label a switch has no plate."""
    with model.placed(at, UPRIGHT):
        if label:
            model.box((0.26, 0.26, 0.08), "frame", (0, 0, -0.06))
            model.tile((0.21, 0.21, 0.008), "glass", (0, 0, 0.02), 0.004)
        model.label(label, 0.15, "label", (0, 0, 0.031))


def _on_pedestal(model: MeshBuilder, theme: Theme, desk: Desk, label: str) -> None:
    _name_plate(model, label, (0, -theme.pedestal(model), 0.52))
    with model.placed((0, 0, DESK_HEIGHT), (DESK_TILT, 0, 0)):
        desk(model, theme)


def _on_wall(model: MeshBuilder, theme: Theme, desk: Desk, label: str) -> None:
    """Models a switch on a wall, with its origin on the floor at the face of the wall."""
    height = WALL_DESK[2]
    model.box((0.36, 0.07, 0.9), "frame", (0, -0.03, height - 0.3))
    _name_plate(model, label, (0, -0.07, height + 0.43))
    with model.placed(WALL_DESK, UPRIGHT):
        desk(model, theme)


def lever(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    _on_pedestal(model, theme, _lever_desk, label)


def console(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    _on_pedestal(model, theme, _console_desk, label)


def wall_lever(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    _on_wall(model, theme, _lever_desk, label)


def wall_console(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    _on_wall(model, theme, _console_desk, label)


def ready_light(model: MeshBuilder, theme: Theme) -> None:
    model.lathe([(0.148, 0.02), (0.14, 0.04), (0.115, 0.04), (0.108, 0.02)], "goal", sides=16, caps="none")


def gate(model: MeshBuilder, theme: Theme) -> None:
    for side in SIDES:
        with model.placed((side * (GATE_WIDTH / 2 + 0.15), 0, 0)):
            theme.gate_post(model)


def emitter(model: MeshBuilder, theme: Theme, label: str = "", size: float = 1) -> None:
    """Models both ends of a laser, with its number or symbol."""
    for side in SIDES:
        x = side * (GATE_WIDTH / 2 + 0.15)
        model.box((0.31, 0.31, EMITTER_HEIGHT * size), "frame", (x, 0, -EMITTER_HEIGHT / 2 * size))
        with model.placed((side * GATE_WIDTH / 2, 0, 0), (0, -90 * side, 0), size):
            theme.nozzle(model)
        with model.placed((x, -0.158, 0), UPRIGHT):
            model.tile((0.26, 0.23 * size, 0.004), "ink", (0, 0, -0.004), 0.002)
            model.label(label, 0.145 * size, mark_paint(label, "label"), (0, 0, 0.003))


def beam(model: MeshBuilder, theme: Theme, size: float = 1) -> None:
    """Models a laser's beam, from its origin along +x."""
    with model.placed(turn=ALONG_X):
        for radius, paint in ((0.009, "beam"), (0.028, "halo")):
            model.lathe([(radius * size, 0), (radius * size, GATE_WIDTH)], paint, sides=8, caps="none")


def lamp_board(model: MeshBuilder, theme: Theme, columns: int = 4, rows: int = 1) -> None:
    width = columns * LAMP_PITCH + 0.16
    height = rows * LAMP_PITCH + 0.12
    model.box((width, height, 0.14), "frame", (0, 0, -0.14), 0.025, 0.06)
    for corner in rectangle(width - 0.16, height - 0.16, 0):
        with model.placed(corner, scale=0.08):
            theme.stud(model)


def lamp(model: MeshBuilder, theme: Theme, label: str = "", wanted: bool = True) -> None:
    """Models a lamp's socket. A lamp that must end dark has a plain rim."""
    if wanted:
        theme.lamp_rim(model, "accent")
    else:
        model.hoop(0.19, 0.03, "joint", (0, 0, 0.01), 16)
    model.disc(0.178, 0.02, "glass", sides=16)
    model.label(label, 0.16, mark_paint(label, "body"), (0, 0, 0.023))


def lamp_light(model: MeshBuilder, theme: Theme, label: str = "") -> None:
    model.disc(0.172, 0.05, "lit", sides=16)
    model.label(label, 0.16, "ink", (0, 0, 0.053))
