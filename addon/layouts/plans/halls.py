"""The halls at which ways meet. One with stairs has a court below, and a gallery that looks down on it."""

from collections.abc import Sequence
from math import pi
from typing import NamedTuple

from ...kit.models.building import WALL_THICKNESS
from ...kit.models.halls import RAILING_THICKNESS, STEP, TREAD
from ...kit.models.props import Prop
from ..architecture.shell import SCONCE_HEIGHT
from ..architecture.walls import SIDE_TURNS, Area, PartMaker, light_on
from .base import LevelLayout
from .heading import Heading

STEPS = 20
STOREY = STEPS * STEP
FLIGHT = STEPS * TREAD  # its length
STAIRS_WIDTH = 2.4
GALLERY_DEPTH = 4.0
HEIGHT = 5.0  # which leaves room for seals over a gate
BESIDE_DOORWAY = 1.75  # from its middle to a corner


class Doorway(NamedTuple):
    """An opening in a wall of a hall."""

    side: str
    at: float  # its x in the front or back wall, and its y in the others
    is_upstairs: bool = False
    is_gate: bool = False  # which has a frame of its own


class Hall(NamedTuple):
    """A hall's form. Its origin is at the outer face of its front wall, on its lowest floor. A gallery is behind."""

    name: str
    width: float
    depth: float
    stairs_at: int = 0  # -1 for stairs along the left wall, 1 along the right, and 0 for none
    doorways: tuple[Doorway, ...] = ()
    has_pillars: bool = False  # otherwise a level hall has a fountain

    @property
    def inside(self) -> Area:
        return Area(-self.width / 2, self.width / 2, WALL_THICKNESS, WALL_THICKNESS + self.depth)

    @property
    def outside(self) -> Area:
        return self.inside.grown(WALL_THICKNESS, WALL_THICKNESS)

    @property
    def gallery(self) -> Area:
        return self.inside._replace(front=self.inside.back - GALLERY_DEPTH)

    def middle_of(self, side: str) -> float:
        return self.inside.middle[1] if side in ("Left", "Right") else 0

    def leaving_by(self, doorway: Doorway) -> Heading:
        """Returns the heading of someone who has just left by a doorway."""
        x, y = self.outside.point_on(doorway.side, doorway.at)
        return Heading(x, y, SIDE_TURNS[doorway.side], STOREY if doorway.is_upstairs else 0)

    def lay(self, layout: LevelLayout, at: Heading, beside: int) -> tuple[PartMaker, PartMaker]:
        """Lays the hall, and returns the pieces of its lowest and its highest floor."""
        if self.stairs_at:
            return self._lay_court(layout, at, beside), self._lay_gallery(layout, at, beside)
        x, y = self.inside.middle
        reach = 2.3 if self.has_pillars else 1.2
        clear = Area(x, x, y, y).grown(reach, reach)
        piece = layout.begin(self.name, at, self.outside, beside)
        layout.to_be_dressed(piece, HEIGHT, [clear])
        layout.parts += [piece.floor(self.outside), piece.ceiling(self.outside, HEIGHT)]
        self._lay_walls(layout, piece, HEIGHT, self.doorways)
        layout.parts += piece.lamps(self.inside, HEIGHT)
        if self.has_pillars:
            corners = (clear.grown(-0.5, -0.5).side(side)[0] for side in SIDE_TURNS)
            pillar = Prop("column", (HEIGHT - 0.16,))
            layout.parts += [piece.part(f"Pillar_{n}", pillar, (*corner, 0)) for n, corner in enumerate(corners, 1)]
        else:
            layout.parts.append(piece.part("Fountain", Prop("fountain"), (x, y, 0)))
        return piece, piece

    def _lay_walls(self, layout: LevelLayout, piece: PartMaker, height: float, doorways: Sequence[Doorway]) -> None:
        for side in SIDE_TURNS:
            own = [doorway for doorway in doorways if doorway.side == side]
            layout.parts += piece.pierced_wall(self.inside, side, [doorway.at for doorway in own], height)
            framed = [doorway.at for doorway in own if not doorway.is_gate]
            layout.parts += piece.frames(self.inside, side, framed)
            layout.parts.append(piece.column(f"Column_{side}", self.inside.side(side)[0], self.inside, height))

    @property
    def _flight(self) -> Area:
        x = self.stairs_at * (self.width - STAIRS_WIDTH) / 2
        return Area(x - STAIRS_WIDTH / 2, x + STAIRS_WIDTH / 2, self.gallery.front - FLIGHT, self.gallery.front)

    def _lay_court(self, layout: LevelLayout, at: Heading, beside: int) -> PartMaker:
        """Lays the lower storey, with the stairs and the wall that bears the gallery."""
        flight = self._flight
        x = flight.middle[0]
        approach = flight._replace(front=flight.front - 1.5).grown(0.6, 0)
        clear = [approach, self.gallery._replace(front=self.gallery.front + 0.2)]
        height = STOREY - 0.1  # the coping makes up the rest
        piece = layout.begin(self.name, at, self.outside, beside)
        layout.to_be_dressed(piece, height, clear)
        layout.parts.append(piece.floor(self.outside))
        self._lay_walls(layout, piece, height, [doorway for doorway in self.doorways if not doorway.is_upstairs])
        court = self.inside._replace(back=self.gallery.front)
        railing_x = x - self.stairs_at * (STAIRS_WIDTH - RAILING_THICKNESS) / 2
        layout.parts += [
            piece.wall("Wall_Inner", *court.side("Back"), STOREY - 0.4),
            piece.part("Stairs", Prop("stairs", (STAIRS_WIDTH, STEPS)), (x, flight.front, 0)),
            piece.part("Stair_Railing", Prop("stair_railing", (STEPS,)), (railing_x, flight.front, 0)),
            piece.part("Fountain", Prop("fountain"), (-self.stairs_at * STAIRS_WIDTH / 2, court.back - 2.4, 0)),
        ]
        for name, y, turn in (("Front", court.front, pi), ("Back", court.back, 0)):
            place = (-self.stairs_at * (self.width / 2 - 1), y, SCONCE_HEIGHT)
            sconce = piece.part(f"Sconce_{name}", Prop("sconce"), place, turn)
            layout.parts += [sconce, light_on(sconce, f"{sconce.name}_Light", 2)]
        return piece

    def _lay_gallery(self, layout: LevelLayout, at: Heading, beside: int) -> PartMaker:
        """Lays the upper storey. Nothing stands on it, so that nothing helps a player over the railing."""
        floor = self.outside._replace(front=self.gallery.front)
        piece = layout.begin(self.name.replace("Junction", "Gallery"), at.then(Heading(z=STOREY)), self.outside, beside)
        layout.to_be_dressed(piece, HEIGHT, [self.inside.grown(-0.2, -0.2)])
        layout.parts += [piece.floor(floor), piece.ceiling(self.outside, HEIGHT)]
        self._lay_walls(layout, piece, HEIGHT, [doorway for doorway in self.doorways if doorway.is_upstairs])
        layout.parts += piece.lamps(self.inside, HEIGHT)
        length = self.width - STAIRS_WIDTH + RAILING_THICKNESS
        place = (-self.stairs_at * (self.width - length) / 2, floor.front + RAILING_THICKNESS / 2, 0)
        layout.parts.append(piece.part("Railing", Prop("railing", (round(length, 3),)), place))
        return piece
