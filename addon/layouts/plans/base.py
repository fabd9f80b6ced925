"""What all plans share: the pieces that join rooms. A plan needs only the rooms' sizes.

A level is laid like a track. Each piece starts at the outer face of the last one's wall and runs along its own +y.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import pi
from typing import NamedTuple

from ...kit.geometry.mesh_builder import Flat
from ...kit.models.building import WALL_THICKNESS
from ...kit.models.props import Prop
from ...settings.look import Look
from ..architecture.dressing import DressedSpace, dressing
from ..architecture.gates import GateModel, PlannedGate, wired
from ..architecture.shell import PORCH, SHELL
from ..architecture.walls import Area, PartMaker
from ..parts import Extent, Part, Pose

SPAWN = "Spawn"
FINISH = "Finish"
CORRIDOR_WIDTH = 2.4
CORRIDOR_HEIGHT = 3.0
CORRIDOR_LENGTH = 4.0
SHORTEST_CORRIDOR = 1.5
LONGEST_UNLIT = 2  # metres of corridor that the rooms at its ends light
CHAMBER = Area(-2.5, 2.5, WALL_THICKNESS, 5 + WALL_THICKNESS)
CHAMBER_HEIGHT = 3.5
HALL_HEIGHT = 4.5
CLEARANCE = 1.0  # between the walls of rooms that are not joined


class Heading(NamedTuple):
    """A point on the floor, and the quarter turns to the left of +y at which the track goes on from there."""

    x: float = 0
    y: float = 0
    turns: int = 0

    def moved(self, right: float, ahead: float, turns: int = 0) -> "Heading":
        """Returns the heading after a step to the right and ahead, and then some quarter turns to the left."""
        for _ in range(self.turns % 4):
            turned = -ahead
            ahead = right
            right = turned
        return Heading(round(self.x + right, 3), round(self.y + ahead, 3), self.turns + turns)

    def covers(self, area: Area) -> Area:
        """Returns an area that is given from this heading in the level's own space."""
        xs, ys, _ = zip(self.moved(area.left, area.front), self.moved(area.right, area.back))
        return Area(min(xs), max(xs), min(ys), max(ys))

    @property
    def pose(self) -> Pose:
        return Pose((self.x, self.y, 0), (0, 0, self.turns * pi / 2))


class LevelLayout:
    """Where a level's rooms stand, and the parts that join them. Each plan lays its pieces in `__init__`."""

    opens_exits = True  # otherwise each room keeps the porch behind its door

    def __init__(self, extents: Sequence[Extent]) -> None:
        self.rooms: list[Pose] = []  # of their roots
        self.parts = [Part(SHELL, fixture=True, shell=True)]
        self.floors: dict[str, Area] = {}  # of each piece, in its own space
        self._spaces: list[DressedSpace] = []
        self.areas: list[Area] = []  # what each room and piece covers, with its walls
        self.gates: list[PlannedGate] = []  # but for the rooms' own doors
        self.optional: set[int] = set()  # the places of the rooms that a player need not solve

    @property
    def bounds(self) -> Area:
        lefts, rights, fronts, backs = zip(*self.areas)
        return Area(min(lefts), max(rights), min(fronts), max(backs))

    def dress(self, look: Look) -> None:
        """Adds seeded dressing. Pieces of one kind, such as the stretches of a hall, share colour and trim."""
        below = defaultdict(list)
        for part in self.parts:
            below[part.parent].append(part)
        for space in self._spaces:
            name = space.maker.parent
            seed = "Hall" if name.startswith("Hall") else name.removesuffix("B").replace("Corner", "Corridor")
            self.parts += dressing(space._replace(shell=tuple(below[name])), look, seed)

    def _begin(self, name: str, at: Heading, floor: Area, height: float, slots: str = "") -> PartMaker:
        """Starts a piece with its floor, its ceiling and the Empty on which its parts hang."""
        piece = PartMaker(name, f"{name}_", slots)
        self.parts += [
            Part(name, None, at.pose, SHELL, fixture=True, shell=True),
            piece.floor(floor),
            piece.ceiling(floor, height),
        ]
        self.floors[name] = floor
        self._spaces.append(
            DressedSpace(piece, floor.grown(-WALL_THICKNESS, -WALL_THICKNESS), height, (), inlaid=False)
        )
        self.areas.append(at.covers(floor))
        return piece

    def _room(self, at: Heading, extent: Extent) -> Heading:
        """Stands a room with its entrance at a heading, and returns the heading behind its door."""
        root = at.moved(0, WALL_THICKNESS + extent.depth)
        inside = Area(extent.left, extent.right, -extent.depth, 0 if self.opens_exits else PORCH.back)
        self.rooms.append(root.pose)
        self.areas.append(root.covers(inside.grown(WALL_THICKNESS, WALL_THICKNESS)))
        return root.moved(0, WALL_THICKNESS)

    def _gate(self, model: GateModel, rooms: Sequence[int], needed: int = 0) -> None:
        """Lays a gate, with its seals, that opens once `needed` of the rooms at these places are solved; 0 is all."""
        parts, gate = wired(model, rooms, needed)
        self.parts += parts
        self.gates.append(gate)

    def _corridor(self, name: str, at: Heading, length: float) -> Heading:
        """Lays a straight corridor, and returns the heading at its end."""
        area = Area(-CORRIDOR_WIDTH / 2, CORRIDOR_WIDTH / 2, 0, length)
        piece = self._begin(name, at, area.grown(WALL_THICKNESS, 0), CORRIDOR_HEIGHT, "corridor_")
        self.parts += [piece.wall(f"Wall_{side}", *area.side(side), CORRIDOR_HEIGHT) for side in ("Left", "Right")]
        if length > LONGEST_UNLIT:
            self.parts += piece.lamps(area, CORRIDOR_HEIGHT)
        return at.moved(0, length)

    def _corner(self, name: str, at: Heading, turn: int) -> Heading:
        """Lays a corner, and returns the heading after it. `turn` is 1 to the left and -1 to the right."""
        half = CORRIDOR_WIDTH / 2
        outside = "Right" if turn > 0 else "Left"
        area = Area(-half, half, 0, CORRIDOR_WIDTH)
        left, right = sorted((-turn * half, turn * (half + WALL_THICKNESS)))
        piece = self._begin(name, at, Area(left, right, 0, area.back + WALL_THICKNESS), CORRIDOR_HEIGHT, "corridor_")
        self.parts += [
            *(piece.wall(f"Wall_{side}", *area.side(side), CORRIDOR_HEIGHT) for side in ("Back", outside)),
            piece.column("Column_Inner", (-turn * half, 0), area, CORRIDOR_HEIGHT),
            piece.column("Column_Outer", (turn * half, area.back), area, CORRIDOR_HEIGHT),
            *piece.lamps(area, CORRIDOR_HEIGHT),
        ]
        return at.moved(-turn * half, half, turn)

    def _chamber(self, name: str, at: Heading, doorway: str) -> PartMaker:
        """Lays a small room with a doorway in the side that is named."""
        piece = self._begin(name, at, CHAMBER.grown(WALL_THICKNESS, WALL_THICKNESS), CHAMBER_HEIGHT)
        self.parts += piece.lamps(CHAMBER, CHAMBER_HEIGHT)
        for side in ("Back", "Right", "Front", "Left"):
            self.parts += side_wall(piece, CHAMBER, side, CHAMBER_HEIGHT, side == doorway)
            self.parts.append(piece.column(f"Column_{side}", CHAMBER.side(side)[0], CHAMBER, CHAMBER_HEIGHT))
        return piece

    def _start(self) -> Heading:
        """Lays the chamber that holds Spawn, and returns the heading behind its doorway."""
        self._mark_start(self._chamber("Start", Heading(), "Back"), 1.8)
        return Heading().moved(0, CHAMBER.back + WALL_THICKNESS)

    def _mark_start(self, piece: PartMaker, y: float) -> None:
        self.parts += [
            piece.part("Pad", Prop("start_pad"), (0, y, 0)),
            piece._replace(prefix="").part(SPAWN, None, (0, y, 0)),
        ]

    def _finish(self, at: Heading) -> None:
        """Lays the last corridor and the chamber that holds Finish."""
        piece = self._chamber("End", self._corridor("Corridor_End", at, CORRIDOR_LENGTH), "Front")
        self.parts += [
            piece.part("Pad", Prop("finish_pad"), (0, 2.6, 0)),
            piece.part("Trophy", Prop("finish_trophy"), (0, 4.4, 0)),
            piece._replace(prefix="").part(FINISH, None, (0, 2.6, 0)),
        ]


def wall_names(side: str) -> list[str]:
    """Names the three parts of a wall with a doorway."""
    return [f"Wall_{side}_{end}" for end in ("1", "Over_Door", "2")]


def side_wall(piece: PartMaker, area: Area, side: str, height: float, doorway: bool = False) -> Iterator[Part]:
    """Yields the wall on one side of an area, perhaps with a framed doorway in its middle."""
    start, end = area.side(side)
    if not doorway:
        yield piece.wall(f"Wall_{side}", start, end, height)
        return
    middle: Flat = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    before, over, after = piece.wall_with_doorway(wall_names(side), start, end, middle, height)
    yield from (before, over, after, piece.part(f"Frame_{side}", Prop("entrance"))._replace(pose=over.pose))
