"""Models of a level's ready gate and bridge, in metres. Whatever has a front faces -y."""

from ..geometry.mesh_builder import SIDES, UPRIGHT, MeshBuilder
from ..geometry.ornaments import evenly
from ..theme import Theme
from .building import DOOR_HEIGHT, DOOR_WIDTH

BRIDGE_LENGTH = 5.0
BRIDGE_WIDTH = 2.0
DECK_TOP = 0.03  # so that the end of a bridge can rest on a floor
RAIL_HEIGHT = 1.05
GANTRY_HEIGHT = 3.1
GANTRY_SETBACK = 1.3  # from the hinge, which leaves room for the rails of a raised bridge


def portcullis(model: MeshBuilder, theme: Theme) -> None:
    """Models bars that fill a doorway, around the middle of their foot. A player sees through them."""
    for x, _ in evenly(DOOR_WIDTH, 0.2):
        model.rod([(x, 0, 0), (x, 0, DOOR_HEIGHT)], 0.025, "metal")


def bridge(model: MeshBuilder, theme: Theme, length: float = BRIDGE_LENGTH) -> None:
    """Models the deck of a bridge, from its hinge along +y."""
    model.block((BRIDGE_WIDTH, length, 0.2), "door", (0, length / 2, DECK_TOP - 0.2))


def bridge_rail(model: MeshBuilder, theme: Theme, length: float = BRIDGE_LENGTH) -> None:
    """Models the railing of one side of a bridge, from its hinge along +y."""
    model.block((0.08, length, RAIL_HEIGHT), "frame", (0, length / 2, 0))


def bridge_gantry(model: MeshBuilder, theme: Theme) -> None:
    """Models two posts before the hinge of a bridge, and the beam between them that carries its seals."""
    with model.placed((0, -GANTRY_SETBACK, 0)):
        for side in SIDES:
            with model.placed((side * (BRIDGE_WIDTH / 2 + 0.3), 0, 0)):
                theme.column(model, GANTRY_HEIGHT)
        with model.placed((0, 0, GANTRY_HEIGHT - 0.25), UPRIGHT):
            model.box((BRIDGE_WIDTH + 0.3, 0.6, 0.34), "frame", (0, 0, -0.17))
