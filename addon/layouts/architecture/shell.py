"""What stands around a puzzle: an enclosed room that holds a player, or an open stage for a camera."""

from collections.abc import Iterator, Sequence
from math import pi

from ...kit.models.building import DADO, WALL_THICKNESS
from ...kit.models.props import Prop
from ...settings.look import Look
from ..parts import Extent, Part, Pose
from .doors import SHUT
from .doorways import FurtherDoorway, with_doorways
from .dressing import DressedSpace
from .gates import SEALS_OVER_A_DOOR
from .walls import JAMB, LINTEL, Area, PartMaker, light_on

SHELL = "Shell"  # the part on which the others hang
TALL_SIDE = 1.5  # metres of an open shell's side walls that are as high as its back wall
SCONCE_HEIGHT = 2.55
PORCH = Area(-1.2, 1.2, WALL_THICKNESS, 2.3)
PORCH_HEIGHT = 3.0  # behind a door that leads nowhere else
SIDES = (("Left", -1), ("Right", 1))
ROOM = PartMaker(SHELL)


def shell(extent: Extent, look: Look, doorways: Sequence[FurtherDoorway] = (), entrance: float = 0) -> Iterator[Part]:
    """Yields the walls, floor, lights and perhaps the ceiling of a box, parents first. `entrance` is its x."""
    area = Area(extent.left, extent.right, -extent.depth, 0)
    return with_doorways(_plain_shell(area, extent.height, look, entrance), ROOM, area, doorways)


def _plain_shell(area: Area, height: float, look: Look, entrance: float) -> Iterator[Part]:
    yield Part(SHELL, fixture=True, shell=True)
    yield from _back_wall(area, height, look)
    for (name, outwards), x in zip(SIDES, area):
        yield ROOM.column(f"Column_{name}_1", (x, 0), area, height)
        sconce = ROOM.part(
            f"Sconce_{name}", Prop("sconce"), (x, -TALL_SIDE / 2 + 0.07, SCONCE_HEIGHT), -outwards * pi / 2
        )
        yield sconce
        yield light_on(sconce, f"Light_{name}")
    yield from _enclosure(area, height, look, entrance) if look.enclosed else _stage(area, height)


def _back_wall(area: Area, height: float, look: Look) -> Iterator[Part]:
    """Yields the wall of the door. A room without one has an open doorway there, or else a whole wall."""
    if not (look.door or look.open_exit):
        yield ROOM.wall("Wall_Back", *area.side("Back"), height)
        return
    names = "Wall_Back_Left", "Wall_Over_Door", "Wall_Back_Right"
    yield from ROOM.wall_with_doorway(names, *area.side("Back"), (0, 0), height)
    if not look.door:
        yield ROOM.part("Exit_Frame", Prop("entrance"))


def symbol_parts(entrance: Pose, look: Look) -> Iterator[Part]:
    """Yields the symbol that a room wears: on the floor at its entrance, and high on the wall that faces that."""
    symbol = look.symbol - 1
    yield Part("Symbol_Floor", Prop("floor_seal", (symbol,)), entrance, fixture=True, shell=True)
    if look.shell:
        yield Part(
            "Symbol_Wall", Prop("seal", (symbol,)), Pose((0, -0.02, SEALS_OVER_A_DOOR)), fixture=True, shell=True
        )


def space_in(
    extent: Extent, look: Look, keep_clear: Sequence[Area], doorways: Sequence[FurtherDoorway], entrance: float
) -> DressedSpace:
    """Describes the inside of a room's shell, so that it can be dressed."""
    own = tuple(part for part in shell(extent, look, doorways, entrance) if not part.name.startswith("Porch_"))
    return DressedSpace(ROOM, Area(extent.left, extent.right, -extent.depth, 0), extent.height, own, tuple(keep_clear))


def _stage(area: Area, height: float) -> Iterator[Part]:
    """Yields the rest of an open shell, which has no front and whose sides step down."""
    yield ROOM.part("Floor", Prop("floor", area.size), (*area.middle, 0))
    for (name, outwards), x in zip(SIDES, area):
        yield ROOM.wall(f"Wall_{name}", *area._replace(front=-TALL_SIDE).side(name), height)
        yield ROOM.wall(f"Wall_Low_{name}", *area._replace(back=-TALL_SIDE).side(name), DADO)
        for number, y, top in ((2, -TALL_SIDE, height), (3, area.front, DADO)):
            yield ROOM.part(
                f"Column_{name}_{number}", Prop("column", (top,)), (x + outwards * WALL_THICKNESS / 2, y, 0)
            )


def _enclosure(area: Area, height: float, look: Look, entrance: float) -> Iterator[Part]:
    """Yields the rest of a shell that holds a player."""
    outer = area.grown(WALL_THICKNESS, WALL_THICKNESS)
    yield ROOM.floor(outer)
    yield ROOM.ceiling(outer, height)
    yield from ROOM.lamps(area, height)
    for (name, _), x in zip(SIDES, area):
        yield ROOM.wall(f"Wall_{name}", *area.side(name), height)
        yield ROOM.column(f"Column_{name}_3", (x, area.front), area, height)
    names = "Wall_Front_Right", "Wall_Over_Entrance", "Wall_Front_Left"
    yield from ROOM.wall_with_doorway(names, *area.side("Front"), (entrance, area.front), height, cutaway=True)
    yield ROOM.part("Entrance_Frame", Prop("entrance"), (entrance, area.front, 0), pi, cutaway=True)
    if not look.open_entrance:
        yield from shut_entrance(entrance, area.front)
    if look.door and not look.open_exit:
        yield from porch()


def shut_entrance(middle: float, y: float) -> Iterator[Part]:
    """Yields the door that the player came in by, and a wall behind it for doors that are see-through."""
    for name, shut in SHUT.items():
        x, _, z = shut.location
        turn = shut.rotation[2]
        yield ROOM.part(f"Entrance_{name}", Prop("door"), (middle + x, y - WALL_THICKNESS / 2, z), turn, cutaway=True)
    behind = y - WALL_THICKNESS
    yield ROOM.wall("Entrance_Wall", (middle + JAMB, behind), (middle - JAMB, behind), LINTEL, cutaway=True)


def porch() -> Iterator[Part]:
    """Yields the small closed space behind a door that leads nowhere else."""
    maker = PartMaker(SHELL, "Porch_")
    outer = PORCH.grown(WALL_THICKNESS, 0)._replace(back=PORCH.back + WALL_THICKNESS)
    yield maker.floor(outer)
    yield maker.ceiling(outer, PORCH_HEIGHT)
    yield from maker.lamps(PORCH, PORCH_HEIGHT)
    for name in ("Left", "Back", "Right"):
        yield maker.wall(f"Wall_{name}", *PORCH.side(name), PORCH_HEIGHT)
