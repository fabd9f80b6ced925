"""What all plans share: the pieces that join rooms. A plan needs only a graph and the rooms' shapes.

A level is laid like a track. Each piece starts at the outer face of the last one's wall and runs along its own +y.
Each is laid `beside` one room, given by its place in the level, and takes that room's theme and dressing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from ....solver_core.levels.plans.graph import LevelGraph
from ...kit.geometry.mesh_builder import Flat
from ...kit.models.building import WALL_THICKNESS
from ...kit.models.props import Prop
from ...settings.look import Look
from ..architecture.dressing import DressedSpace, dressing
from ..architecture.gates import GateModel, PlannedGate, wired
from ..architecture.shell import PORCH, SHELL
from ..architecture.walls import Area, PartMaker
from ..parts import Extent, Part, Pose
from .clusters import bounds_of
from .heading import Heading

SPAWN = "Spawn"
FINISH = "Finish"
CORRIDOR_WIDTH = 2.4
CORRIDOR_HEIGHT = 3.0
CORRIDOR_LENGTH = 4.0
SHORTEST_CORRIDOR = 1.5
LONGEST_UNLIT = 2  # metres of corridor that the rooms at its ends light
CHAMBER = Area(-2.5, 2.5, WALL_THICKNESS, 5 + WALL_THICKNESS)
TREASURY = Area(-2, 2, WALL_THICKNESS, 3.5 + WALL_THICKNESS)
CHAMBER_HEIGHT = 3.5
HALL_HEIGHT = 4.5
NICHE = Area(-1.5, 1.5, 0, 2.3)  # with its walls
RELIC_SETBACK = 0.45  # from the back wall of a niche
CLEARANCE = 1.0  # between the walls of rooms that are not joined


class RoomShape(NamedTuple):
    """What a plan knows of a room, in the room's own space, whose origin is at its door."""

    extent: Extent
    entrance: float = 0  # the x of its entrance
    look: Look = Look()  # as it is built in the level
    run: str = ""  # rooms that share one are lessons, which must be met in their order

    @property
    def root(self) -> Heading:
        """Where the room's root is, from the outer face of its entrance."""
        return Heading(-self.entrance, WALL_THICKNESS + self.extent.depth)

    @property
    def outside(self) -> Area:
        """What the room covers, with its walls."""
        left, right, depth, _ = self.extent
        return Area(left, right, -depth, 0).grown(WALL_THICKNESS, WALL_THICKNESS)


class LevelLayout:
    """Where a level's rooms stand, and the parts that join them. Each plan lays its pieces in `__init__`."""

    opens_exits = True  # otherwise each room keeps the porch behind its door
    lighter_dressing: ClassVar[dict[str, str]] = {}  # the amount that a piece gets beside a room with another

    def __init__(self, shapes: Sequence[RoomShape], graph: LevelGraph) -> None:
        self.shapes = shapes
        self.graph = graph
        self.rooms = [Pose()] * len(shapes)  # of their roots
        self.parts = [Part(SHELL, fixture=True, shell=True)]
        self.floors: dict[str, Area] = {}  # of each piece, in its own space
        self.areas: list[Area] = []  # what each room and piece covers, with its walls
        self.gates: list[PlannedGate] = []  # but for the rooms' own doors
        self._spaces: list[DressedSpace] = []
        self._looks: dict[str, Look] = {}  # of each piece

    @property
    def bounds(self) -> Area:
        return bounds_of(self.areas)

    @property
    def optional(self) -> set[int]:
        """The places of the rooms that a player need not solve."""
        return self.graph.optional

    def dress(self) -> None:
        """Adds seeded dressing, and gives each part the theme of its piece."""
        below = defaultdict(list)
        for part in self.parts:
            below[part.parent].append(part)
        for space in self._spaces:
            name = space.maker.parent
            self.parts += dressing(space._replace(shell=tuple(below[name])), self._looks[name], _seed_of(name))
        themes = {name: look.theme for name, look in self._looks.items()}
        for index, part in enumerate(self.parts):
            if part.parent in themes:
                themes[part.name] = themes[part.parent]
                self.parts[index] = part._replace(theme=themes[part.name])

    def begin(self, name: str, at: Heading, area: Area, beside: int) -> PartMaker:
        """Starts a piece with the Empty on which its parts hang. `area` includes its walls."""
        self.floors[name] = area
        self.areas.append(at.covers(area))
        return self._anchor(name, at, beside)

    def to_be_dressed(self, piece: PartMaker, height: float, keep_clear: Sequence[Area] = ()) -> None:
        """Notes that a piece gets seeded dressing."""
        inside = self.floors[piece.parent].grown(-WALL_THICKNESS, -WALL_THICKNESS)
        self._spaces.append(DressedSpace(piece, inside, height, (), tuple(keep_clear), inlaid=False))

    def _anchor(self, name: str, at: Heading, beside: int) -> PartMaker:
        self.parts.append(Part(name, None, at.pose, SHELL, fixture=True, shell=True))
        look = self.shapes[beside].look
        self._looks[name] = replace(look, dressing=self.lighter_dressing.get(look.dressing, look.dressing))
        return PartMaker(name, f"{name}_")

    def covered(self, name: str, at: Heading, area: Area, height: float, beside: int, slots: str = "") -> PartMaker:
        """Starts a dressed piece with its floor and its ceiling."""
        piece = self.begin(name, at, area, beside)._replace(slots=slots)
        self.to_be_dressed(piece, height)
        self.parts += [piece.floor(area), piece.ceiling(area, height)]
        return piece

    def room(self, number: int, at: Heading) -> Heading:
        """Stands a room with its entrance at a heading, and returns the heading behind its door."""
        shape = self.shapes[number]
        root = at.moved(shape.root.x, shape.root.y)
        outside = shape.outside if self.opens_exits else shape.outside._replace(back=PORCH.back + WALL_THICKNESS)
        self.rooms[number] = root.pose
        self.areas.append(root.covers(outside))
        if shape.look.door and not self.opens_exits:
            piece = self._anchor(f"Niche_{number + 1}", root, number)
            self.parts.append(piece.part("Relic", Prop("relic"), (0, PORCH.back - RELIC_SETBACK, 0)))
        return root.moved(0, WALL_THICKNESS)

    def gate(self, model: GateModel, rooms: Sequence[int]) -> None:
        """Lays a gate, with its seals, that opens once the rooms at these places are solved."""
        parts, gate = wired(model, rooms)
        self.parts += parts
        self.gates.append(gate)

    def corridor(self, name: str, at: Heading, length: float, beside: int) -> Heading:
        """Lays a straight corridor, and returns the heading at its end."""
        area = Area(-CORRIDOR_WIDTH / 2, CORRIDOR_WIDTH / 2, 0, length)
        piece = self.covered(name, at, area.grown(WALL_THICKNESS, 0), CORRIDOR_HEIGHT, beside, "corridor_")
        self.parts += [piece.wall(f"Wall_{side}", *area.side(side), CORRIDOR_HEIGHT) for side in ("Left", "Right")]
        if length > LONGEST_UNLIT:
            self.parts += piece.lamps(area, CORRIDOR_HEIGHT)
        return at.moved(0, length)

    def corner(self, name: str, at: Heading, turn: int, beside: int) -> Heading:
        """Lays a corner, and returns the heading after it. `turn` is 1 to the left and -1 to the right."""
        half = CORRIDOR_WIDTH / 2
        outside = "Right" if turn > 0 else "Left"
        area = Area(-half, half, 0, CORRIDOR_WIDTH)
        left, right = sorted((-turn * half, turn * (half + WALL_THICKNESS)))
        floor = Area(left, right, 0, area.back + WALL_THICKNESS)
        piece = self.covered(name, at, floor, CORRIDOR_HEIGHT, beside, "corridor_")
        self.parts += [
            *(piece.wall(f"Wall_{side}", *area.side(side), CORRIDOR_HEIGHT) for side in ("Back", outside)),
            piece.column("Column_Inner", (-turn * half, 0), area, CORRIDOR_HEIGHT),
            piece.column("Column_Outer", (turn * half, area.back), area, CORRIDOR_HEIGHT),
            *piece.lamps(area, CORRIDOR_HEIGHT),
        ]
        return at.moved(-turn * half, half, turn)

    def niche(self, beside: int, at: Heading) -> None:
        """Lays the small space with a relic behind a door that leads nowhere else."""
        inside = NICHE.grown(-WALL_THICKNESS, 0)._replace(back=NICHE.back - WALL_THICKNESS)
        piece = self.begin(f"Niche_{beside + 1}", at, NICHE, beside)
        self.parts += [
            piece.floor(NICHE),
            piece.ceiling(NICHE, CORRIDOR_HEIGHT),
            *(piece.wall(f"Wall_{side}", *inside.side(side), CORRIDOR_HEIGHT) for side in ("Left", "Back", "Right")),
            *piece.lamps(inside, CORRIDOR_HEIGHT),
            piece.part("Relic", Prop("relic"), (0, inside.back - RELIC_SETBACK, 0)),
        ]

    def treasury(self, beside: int, at: Heading) -> None:
        """Lays the chamber with the reward of an optional room."""
        piece = self._chamber(f"Treasury_{beside + 1}", at, "Front", beside, TREASURY)
        self.parts.append(piece.part("Treasure", Prop("treasure"), (0, TREASURY.back - 0.8, 0)))

    def _chamber(self, name: str, at: Heading, doorway: str, beside: int, area: Area = CHAMBER) -> PartMaker:
        """Lays a small room with a doorway in the side that is named."""
        piece = self.covered(name, at, area.grown(WALL_THICKNESS, WALL_THICKNESS), CHAMBER_HEIGHT, beside)
        self.parts += piece.lamps(area, CHAMBER_HEIGHT)
        for side in ("Back", "Right", "Front", "Left"):
            self.parts += side_wall(piece, area, side, CHAMBER_HEIGHT, side == doorway)
            self.parts.append(piece.column(f"Column_{side}", area.side(side)[0], area, CHAMBER_HEIGHT))
        return piece

    def start(self) -> Heading:
        """Lays the chamber that holds Spawn, and returns the heading behind its doorway."""
        self.mark_start(self._chamber("Start", Heading(), "Back", 0), 1.8)
        return Heading().moved(0, CHAMBER.back + WALL_THICKNESS)

    def mark_start(self, piece: PartMaker, y: float) -> None:
        self.parts += [
            piece.part("Pad", Prop("start_pad"), (0, y, 0)),
            piece._replace(prefix="").part(SPAWN, None, (0, y, 0)),
        ]

    def finish(self, at: Heading) -> None:
        """Lays the last corridor and the chamber that holds Finish, beside the room from which a player comes."""
        beside = len(self.shapes) - 1 if self.opens_exits else 0
        self.end_chamber(beside, self.corridor("Corridor_End", at, CORRIDOR_LENGTH, beside))

    def end_chamber(self, beside: int, at: Heading) -> None:
        piece = self._chamber("End", at, "Front", beside)
        self.parts += [
            piece.part("Pad", Prop("finish_pad"), (0, 2.6, 0)),
            piece.part("Trophy", Prop("finish_trophy"), (0, 4.4, 0)),
            piece._replace(prefix="").part(FINISH, None, (0, 2.6, 0)),
        ]


def _seed_of(piece: str) -> str:
    """Returns the seed of a piece's dressing. Pieces that are seen as one share it, and so their colour and trim."""
    if piece.startswith("Hall"):
        return "Hall"
    return piece.replace("Gallery", "Junction").rstrip("BC").replace("Corner", "Corridor")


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
