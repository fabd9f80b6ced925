"""Models of the building, in metres: floor, walls, ceiling and doors. Whatever has a front faces -y."""

from ..geometry.masonry import CLEARANCE, RELIEF, pave
from ..geometry.mesh_builder import UPRIGHT, MeshBuilder
from ..theme import Theme

DOOR_WIDTH = 1.6
DOOR_HEIGHT = 2.4
DOOR_POST = 0.24
WALL_THICKNESS = 0.3
FLOOR_BORDER = 2 * WALL_THICKNESS + 0.1
DADO = 1.0  # the height of a low wall
BEAM_PITCH = 2


def _slab(model: MeshBuilder, width: float, depth: float) -> None:
    """Models the backing of a floor, or of a ceiling that is turned over."""
    model.block((width, depth, 0.28), "joint", (0, 0, -0.28 - RELIEF))
    for axis, length in enumerate((width, depth)):
        if length > 3:  # a narrow floor has no tiles in the middle to stay bright
            model.shadow(axis, -length / 2, 1.6)
            model.shadow(axis, length / 2, 1.6)


def floor(model: MeshBuilder, theme: Theme, width: float = 2, depth: float = 2, border: float = FLOOR_BORDER) -> None:
    """Models a floor. `border` is added to both the width and the depth, half on each side."""
    _slab(model, width + border, depth + border)
    pave(model, width + border, depth + border, theme.floor, (0, 0, 0))


def ceiling(model: MeshBuilder, theme: Theme, width: float = 2, depth: float = 2) -> None:
    """Models a ceiling around the middle of its underside. No beam crosses the middle, where a lamp may hang."""
    with model.placed(turn=(180, 0, 0)):
        _slab(model, width, depth)
        pave(model, width, depth, theme.ceiling, (0, 0, 0))
        count = 2 * round(depth / BEAM_PITCH / 2)
        for number in range(count):
            at = (0, ((number + 0.5) / count - 0.5) * depth, theme.ceiling.unevenness / 2 + 0.008)
            model.block((width, 0.24, 0.11), theme.beams, at, (0, 0.03))


def wall(model: MeshBuilder, theme: Theme, length: float = 2, top: float = 3.4, bottom: float = 0) -> None:
    """Models a wall, with its origin on the floor at the middle of its inner face."""
    model.block((length, WALL_THICKNESS - 2 * RELIEF, top - bottom), "joint", (0, WALL_THICKNESS / 2, bottom))
    with model.placed(turn=UPRIGHT):
        start = bottom
        for course in theme.wall:
            if (end := min(course.top, top)) > start:
                pave(model, length, end - start, course.masonry, (0, (start + end) / 2, 0))
                start = end
    with model.placed(turn=(90, 0, 180)):
        pave(model, length, top - bottom, theme.outer_wall, (0, (bottom + top) / 2, WALL_THICKNESS))
    coping = (length, WALL_THICKNESS + 0.08, 0.1 - CLEARANCE)
    model.block(coping, "coping", (0, WALL_THICKNESS / 2, top + CLEARANCE), (0, 0.025))
    model.shadow(2, 0, 0.8)
    if top > 2 * DADO:
        model.shadow(2, top - 0.1, 1.1)


def entrance(model: MeshBuilder, theme: Theme) -> None:
    with model.placed((0, WALL_THICKNESS / 2, 0)):
        theme.door_frame(model)
        model.block((DOOR_WIDTH, WALL_THICKNESS + 0.16, 0.02), "frame", taper=(0, 0.02))


def doorway(model: MeshBuilder, theme: Theme) -> None:
    entrance(model, theme)
    with model.placed((0, -0.13, DOOR_HEIGHT + 0.15), UPRIGHT):
        theme.exit_sign(model)


def door(model: MeshBuilder, theme: Theme) -> None:
    """Models one leaf of a door, hinged at its origin and reaching along +x."""
    with model.placed((0, 0, 0.03)):
        theme.door_leaf(model, DOOR_WIDTH / 2 - 0.004, DOOR_HEIGHT - 0.04)
