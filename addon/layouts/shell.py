"""Floor, walls and lamps. The front is open and the sides step down, so that a camera can see in."""

from collections.abc import Iterator
from math import pi

from ..kit.building_models import DADO, DOOR_HEIGHT, DOOR_POST, DOOR_WIDTH, WALL_THICKNESS
from ..kit.mesh_builder import Point
from ..kit.props import LIGHT, Prop
from .parts import Extent, Part, Pose

SHELL = "Shell"  # the part on which the others hang
TALL_SIDE = 1.5  # metres of each side wall that are as high as the back wall
SCONCE_HEIGHT = 2.55


def shell(extent: Extent) -> Iterator[Part]:
    left, right, depth, height = extent
    jamb, half = DOOR_WIDTH / 2 + DOOR_POST, WALL_THICKNESS / 2

    def part(name: str, prop: Prop, location: Point, turn: float = 0) -> Part:
        return Part(name, prop, Pose(location, (0, 0, turn)), SHELL, fixture=True, shell=True)

    yield Part(SHELL, fixture=True, shell=True)
    yield part("Floor", Prop("floor", (right - left, depth)), ((left + right) / 2, -depth / 2, 0))
    yield part("Wall_Over_Door", Prop("wall", (2 * jamb, height, DOOR_HEIGHT + 0.2)), (0, 0, 0))
    for name, x, outwards in (("Left", left, -1), ("Right", right, 1)):
        turn, middle, low = -outwards * pi / 2, x + outwards * half, depth - TALL_SIDE
        yield part(f"Wall_Back_{name}", Prop("wall", (abs(x) - jamb, height)), ((x + outwards * jamb) / 2, 0, 0))
        yield part(f"Wall_{name}", Prop("wall", (TALL_SIDE, height)), (x, -TALL_SIDE / 2, 0), turn)
        yield part(f"Wall_Low_{name}", Prop("wall", (low, DADO)), (x, -TALL_SIDE - low / 2, 0), turn)
        for number, (y, top) in enumerate(((half, height), (-TALL_SIDE, height), (-depth, DADO)), 1):
            yield part(f"Column_{name}_{number}", Prop("column", (top,)), (middle, y, 0))
        yield part(f"Sconce_{name}", Prop("sconce"), (x, -TALL_SIDE / 2 + 0.07, SCONCE_HEIGHT), turn)
        yield Part(f"Light_{name}", Prop(LIGHT), Pose((0, -0.45, 0)), f"Sconce_{name}", fixture=True, shell=True)
