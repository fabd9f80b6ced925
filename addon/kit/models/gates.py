"""Models of a level's ready gate and bridge, in metres. Whatever has a front faces -y."""

from itertools import pairwise, product

from ..geometry.masonry import RELIEF, pave
from ..geometry.mesh_builder import ALONG_X, ORIGIN, SIDES, MeshBuilder
from ..geometry.ornaments import evenly, sagging
from ..theme import Theme
from .building import DOOR_HEIGHT, DOOR_WIDTH, WALL_THICKNESS, entrance

BRIDGE_LENGTH = 5.0
BRIDGE_WIDTH = 2.0
DECK_TOP = 0.03  # so that the end of a bridge can rest on a floor
RAIL_HEIGHT = 1.05
POST_PITCH = 1.25
SEAL_BEAM_DEPTH = 0.42
GANTRY_HEIGHT = 3.1
GANTRY_SETBACK = 1.3  # from the hinge, which leaves room for the rails of a raised bridge


def gate_frame(model: MeshBuilder, theme: Theme) -> None:
    """Models the frame of a doorway under a beam for its seals, with its origin at the face of the wall."""
    entrance(model, theme)
    with model.placed((0, WALL_THICKNESS / 2, DOOR_HEIGHT + 0.32)):
        _seal_beam(model, theme, 2.2)


def _seal_beam(model: MeshBuilder, theme: Theme, width: float) -> None:
    model.box((width, SEAL_BEAM_DEPTH, 0.6), theme.gate_style.beams, bevel=0.03)
    for z in (-0.03, 0.57):
        model.box((width + 0.04, SEAL_BEAM_DEPTH + 0.04, 0.05), "accent", (0, 0, z))


def portcullis(model: MeshBuilder, theme: Theme) -> None:
    """Models bars that fill a doorway, around the middle of their foot. A player sees through them."""
    with model.placed((0, 0, 0.02)):
        theme.gate_style.grille(model, DOOR_WIDTH - 0.01, DOOR_HEIGHT - 0.03)


def bridge(model: MeshBuilder, theme: Theme, length: float = BRIDGE_LENGTH) -> None:
    """Models the deck of a bridge, from its hinge along +y. Its underside shows while it is raised."""
    style = theme.gate_style
    model.block((BRIDGE_WIDTH, length, 0.06), "joint", (0, length / 2, DECK_TOP - RELIEF - 0.06))
    pave(model, BRIDGE_WIDTH, length, style.deck, (0, length / 2, DECK_TOP))
    with model.placed((0, length / 2, DECK_TOP - 0.1), (0, 180, 0)):
        pave(model, BRIDGE_WIDTH, length, style.deck, ORIGIN)
        for y, _ in evenly(length, POST_PITCH):
            model.box((BRIDGE_WIDTH - 0.1, 0.16, 0.1), style.beams, (0, y, 0))
    for side in SIDES:
        model.box((0.16, length, 0.26), style.beams, (side * BRIDGE_WIDTH / 2, length / 2, DECK_TOP - 0.24), 0.02)
    with model.placed((-BRIDGE_WIDTH / 2 - 0.14, 0.1, -0.09), ALONG_X):
        model.disc(0.1, BRIDGE_WIDTH + 0.28, "metal", sides=8)


def bridge_rail(model: MeshBuilder, theme: Theme, length: float = BRIDGE_LENGTH) -> None:
    """Models the railing of one side of a bridge, from its hinge along +y."""
    style = theme.gate_style
    bays = max(1, round(length / POST_PITCH))
    posts = [0.08 + (length - 0.16) * post / bays for post in range(bays + 1)]
    for y in posts:
        model.box((0.11, 0.11, RAIL_HEIGHT), style.beams, (0, y, DECK_TOP), 0.015)
        with model.placed((0, y, DECK_TOP + RAIL_HEIGHT), scale=0.14):
            theme.stud(model)
    for (start, end), z in product(pairwise(posts), (0.55, RAIL_HEIGHT - 0.07)):
        model.rod(sagging((0, start, z), (0, end, z), style.sag), 0.028, style.rails)


def bridge_gantry(model: MeshBuilder, theme: Theme) -> None:
    """Models two posts before the hinge of a bridge, and the beam between them that carries its seals."""
    with model.placed((0, -GANTRY_SETBACK, 0)):
        for side in SIDES:
            with model.placed((side * (BRIDGE_WIDTH / 2 + 0.35), 0, 0)):
                theme.column(model, GANTRY_HEIGHT)
        with model.placed((0, 0, GANTRY_HEIGHT - 0.55)):
            _seal_beam(model, theme, BRIDGE_WIDTH + 0.4)
