"""What the forms share.

Each fills a rectangle, with its door in the back wall and its entrance in the front wall, both at the height of the
root. So a plan joins any form as it joins a box.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, pi

from ....kit.geometry.mesh_builder import Flat
from ....kit.models.building import WALL_THICKNESS
from ....kit.models.props import LIGHT, Prop
from ....settings.look import Look
from ...parts import Extent, Part
from ..doorways import FurtherDoorway
from ..dressing import DressedSpace
from ..shell import PORCH, PORCH_HEIGHT, ROOM, SCONCE_HEIGHT, SHELL, porch, shut_entrance
from ..walls import LAMP_AREA, SIDE_TURNS, Area, light_on

WALL_HEIGHT = 3.9
COLUMN_RADIUS = 0.23  # to the face on which a sconce hangs
ONE_LAMP_DEPTH = 7  # metres; a deeper room gets two


def in_halves(length: float) -> float:
    """Rounds a length up to half a metre, so that rooms share their meshes."""
    return ceil(2 * length - 1e-6) / 2


class Form(ABC):
    """The shell of one room, in one form."""

    setback = 0.0  # metres by which a board on the floor lies further from the door than in a box
    drop = 0.0  # metres by which it lies lower than the door
    entrance_offset = 0.0  # the form's own, to which the look's is added
    rise = 0.0  # of the roof, above the walls that are dressed
    is_roofed = True
    spreads_switches = False  # those on the floor stand round the room

    def __init__(
        self, extent: Extent, entrance: float, look: Look, clear: Sequence[Area], doorways: Sequence[FurtherDoorway]
    ) -> None:
        """Takes the inside of the room, the x of its entrance, and the areas that belong to the puzzle."""
        self.extent = extent
        self.area = Area(extent.left, extent.right, -extent.depth, 0)
        self.top = round(extent.height - self.rise, 3)
        self.entrance = entrance
        self.look = look
        self.clear = tuple(clear)
        self.doorways = doorways

    @abstractmethod
    def needed(self) -> Extent:
        """Returns what this form needs, where it was given the extent that a box would need."""

    @abstractmethod
    def structure(self) -> Iterator[Part]:
        """Yields the floor, the walls, the roof and the lamps."""

    def parts(self) -> Iterator[Part]:
        """Yields the whole shell, parents first."""
        look = self.look
        yield Part(SHELL, fixture=True, shell=True)
        yield from self.structure()
        for side in SIDE_TURNS:
            yield from ROOM.frames(self.area, side, self._further(side), cutaway=side == "Front")
        if not look.open_entrance:
            yield ROOM.group("Entrance_Door", shut_entrance(self.entrance, self.area.front), cutaway=True)
        if look.open_exit and not look.door:
            yield ROOM.part("Exit_Frame", Prop("entrance"))
        if look.door and not look.open_exit:
            yield ROOM.group("Porch_Walls", (part for part in porch() if part.prop.slot in ("floor", "wall")))
            yield ROOM.group("Porch_Ceiling", (part for part in porch() if part.cutaway), cutaway=True)
            yield ROOM.part("Porch_Light", Prop(LIGHT, (0.6,)), (*PORCH.middle, PORCH_HEIGHT - 0.7))

    def space(self) -> DressedSpace:
        """Describes the inside, so that it can be dressed."""
        fronts = self.stretches("Front", *self.area.side("Front"))  # their doorways must stay clear
        backs = self.stretches("Back", *self.area.side("Back"))
        shell = [part for part in self.parts() if part.prop and part.prop.slot in ("wall", "sconce", "ceiling_light")]
        shell += [part for part in (*fronts, *backs) if _is_lintel(part)]
        return DressedSpace(ROOM, self.area, self.top, tuple(shell), self.clear, is_spacious=True)

    def grown(self, across: float, along: float, top: float) -> Extent:
        """Returns the extent with a margin at each side and at the front, and with walls at least as high as `top`."""
        left, right, depth, height = self.extent
        return Extent(left - across, right + across, depth + along, max(height, top) + self.rise)

    def place_of(self, doorway: FurtherDoorway) -> float:
        """Returns a doorway's y in a side wall, and its x in the others."""
        return doorway.along(self.area)

    def _further(self, side: str) -> list[float]:
        return [self.place_of(doorway) for doorway in self.doorways if doorway.side == side]

    def openings(self, side: str) -> list[float]:
        """Returns the places of all doorways in one side, as `place_of` gives them."""
        has_exit = self.look.door or self.look.open_exit
        own = {"Front": [self.entrance], "Back": [0.0] if has_exit else []}.get(side, [])
        return [*own, *self._further(side)]

    def stretches(self, side: str, start: Flat, end: Flat) -> list[Part]:
        """Returns the wall of one side, in stretches between and over its doorways."""
        middles = [self.area.point_on(side, at) for at in self.openings(side)]
        return list(ROOM.pierced(f"Wall_{side}", start, end, middles, self.top, cutaway=side == "Front"))

    def walls(self, sides: dict[str, tuple[Flat, Flat]], attached: Iterable[Part]) -> Iterator[Part]:
        """Yields walls by their sides and ends. Each stretch that can be dressed is a part of its own.

        The front wall with its frame is one part. So is the rest: the walls over doorways, and what is `attached`.
        """
        stretches = [part for side, ends in sides.items() for part in self.stretches(side, *ends)]
        frame = ROOM.part("", Prop("entrance"), (self.entrance, self.area.front, 0), pi, cutaway=True)
        rest = [*stretches, *attached, frame]
        own = [part for part in stretches if not (part.cutaway or _is_lintel(part))]
        yield from own
        yield ROOM.group("Wall_Front", (part for part in rest if part.cutaway), cutaway=True)
        yield ROOM.group("Masonry", (part for part in rest if not part.cutaway and part not in own))

    def four_walls(self, attached: Iterable[Part]) -> Iterator[Part]:
        """Yields the walls of the whole rectangle. The front and the back reach past the sides."""
        wide = self.area.grown(WALL_THICKNESS, 0)
        areas = {"Back": wide, "Right": self.area, "Front": wide, "Left": self.area}
        return self.walls({side: area.side(side) for side, area in areas.items()}, attached)

    def floor(self) -> Part:
        return ROOM.floor(self.area.grown(WALL_THICKNESS, WALL_THICKNESS))

    def lamp_places(self) -> list[Flat]:
        """Returns the places of the ceiling lamps, which hang down the middle of the room."""
        x, y = self.area.middle
        depth = self.extent.depth
        return [(x, y)] if depth <= ONE_LAMP_DEPTH else [(x, y + depth / 4), (x, y - depth / 4)]

    def lamps(self, height: float) -> Iterator[Part]:
        places = self.lamp_places()
        width, depth = self.area.size
        strength = max(1, round(width * depth / len(places) / LAMP_AREA))
        for number, place in enumerate(places, 1):
            lamp = ROOM.part(f"Ceiling_Lamp_{number}", Prop("ceiling_light"), (*place, height), cutaway=True)
            yield lamp
            yield light_on(lamp, f"{lamp.name}_Light", strength)


def sconce(name: str, at: Flat, turn: float, height: float = SCONCE_HEIGHT) -> Iterator[Part]:
    """Yields a sconce and its light."""
    lamp = ROOM.part(f"Sconce_{name}", Prop("sconce"), (*at, height), turn)
    yield lamp
    yield light_on(lamp, f"Light_{name}")


def _is_lintel(wall: Part) -> bool:
    """Returns whether a wall is over a doorway, in which case it has a bottom as well as a length and a top."""
    return len(wall.prop.details) == 3
