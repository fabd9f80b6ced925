"""The plan `branching`: turns a graph of halls and gates into architecture, for rooms of any size.

Each hall is arranged with its branches as one cluster. A branch lies wholly beyond the wall that it leaves by, and is
pushed outwards until it clears the others. So the lanes that lead straight out of a hall's walls are always free. The
clusters are then laid one after the other, each as near to the last gate as it fits with a free lane behind its own.
Far enough along a free lane anything fits, so laying cannot fail. A hall that needs a long corridor is drawn again
with its gate in another wall.
"""

from collections.abc import Sequence
from functools import partial
from math import ceil
from operator import itemgetter
from typing import ClassVar, NamedTuple

from ....solver_core.levels.plans.branching import Branching, branching
from ....solver_core.levels.plans.graph import START, Kind, Place, Way
from ....solver_core.stream import Stream
from ...kit.models.building import WALL_THICKNESS
from ..architecture.gates import portcullis
from ..architecture.walls import SIDE_TURNS, Area
from .base import CHAMBER, CLEARANCE, CORRIDOR_WIDTH, NICHE, SHORTEST_CORRIDOR, TREASURY, LevelLayout, RoomShape
from .clusters import MARGIN, Block, Cluster, Ground, bounds_of
from .halls import BESIDE_DOORWAY, FLIGHT, GALLERY_DEPTH, STOREY, Doorway, Hall
from .heading import Heading

HALF_LANE = CORRIDOR_WIDTH / 2 + WALL_THICKNESS
LEAST_HALL = 7.0
STAIR_HALL_WIDTH = 8.5
BEFORE_STAIRS = 3.0
PILLARED_FROM = 10.0  # metres of a hall's longer side
LONGEST_GOOD_WALK = 7.0  # metres of corridor before and behind a hall


class Mouth(NamedTuple):
    """Where a branch is joined to its hall."""

    x: float
    name: str  # of the corridor that joins them


class Branch(NamedTuple):
    """What lies off one wall of a hall. The origin of its cluster is midway between its mouths."""

    cluster: Cluster
    mouths: list[Mouth]
    way: Way

    @property
    def wall_needed(self) -> float:
        return ceil(abs(self.mouths[0].x - self.mouths[-1].x) + 2 * BESIDE_DOORWAY)


class BranchingLayout(LevelLayout):
    """Halls follow each other, each with rooms around it and a gate that those open."""

    # Its halls have much wall, and each prop is an object.
    lighter_dressing: ClassVar[dict[str, str]] = {"medium": "light", "rich": "medium"}

    def __init__(self, shapes: Sequence[RoomShape], settings: Branching) -> None:
        super().__init__(shapes, branching([shape.run or number for number, shape in enumerate(shapes)], settings))
        self._stream = Stream(f"halls {settings.layout}")
        self._ground = Ground()
        at = self.start()
        self._ground.take(list(self.areas))
        [way] = self.graph.out_of(START)
        while way.end.kind is not Kind.FINISH:
            at = self._link(at, self._drafts(way, at), *self._way_in(way))
            way = self.graph.out_of(way.end)[-1]
        last = len(shapes) - 1
        end = Block(Heading(), CHAMBER.grown(WALL_THICKNESS, WALL_THICKNESS), partial(self.end_chamber, last))
        self._link(at, [Cluster([end])], "Corridor_End", last)

    def _way_in(self, way: Way) -> tuple[str, int]:
        """Returns the name of the corridor at the end of a way, and the room whose theme it takes."""
        name = f"Corridor_{way.end.number + 1}" if way.end.kind is Kind.ROOM else f"To_{_name_of(way.end)}"
        return name, self._first_room(way.end)

    def _first_room(self, place: Place) -> int:
        while place.kind is not Kind.ROOM:
            place = self.graph.out_of(place)[0].end
        return place.number

    def _drafts(self, way: Way, at: Heading) -> list[Cluster]:
        """Returns the forms that the place at the end of a way may take. None leads back towards the start."""
        if way.end.kind is Kind.ROOM:
            return [self._room(way.end.number)]
        is_level = self.graph.out_of(way.end)[-1].storey == way.storey
        sides = [side for side in ("Back", "Left", "Right") if (at.turns + SIDE_TURNS[side]) % 4 != 2]
        gate_sides = self._stream.shuffled(sides) if is_level and way.start != START else ["Back"]
        return [self._hall(way, side) for side in gate_sides]

    def _link(self, at: Heading, drafts: Sequence[Cluster], name: str, beside: int) -> Heading:
        """Lays a corridor and the first draft with short walks, or else the best. Returns where the level goes on."""
        fits = []
        for draft in drafts:
            length = self._ground.distance_to_fit(draft, at, SHORTEST_CORRIDOR)
            walk = length + self._ground.crowding(draft.moved(at.moved(0, length)))
            fits.append((max(walk, LONGEST_GOOD_WALK), length, draft))
        _, length, draft = min(fits, key=itemgetter(0))
        first = len(self.areas)
        cluster = draft.moved(self.corridor(name, at, length, beside))
        for block in cluster.blocks:
            block.lay(block.at)
        self._ground.take(self.areas[first:])
        return cluster.exit or at

    def _room(self, number: int) -> Cluster:
        shape = self.shapes[number]
        block = Block(Heading(), shape.root.covers(shape.outside), partial(self.room, number))
        return Cluster([block], shape.root.moved(0, WALL_THICKNESS))

    def _corridor(self, name: str, at: Heading, length: float, beside: int) -> Block:
        lay = partial(self.corridor, name, length=length, beside=beside)
        return Block(at, Area(-HALF_LANE, HALF_LANE, 0, length), lay)

    def _branch(self, way: Way) -> Branch:
        rooms, end = self.graph.follow(way)
        mouth = Mouth(0, self._way_in(way)[0])
        if end == way.start:
            return self._loop(way, *rooms)
        if not rooms:
            return Branch(self._hall(way, None), [mouth], way)
        [number] = rooms
        blocks, behind = self._room(number)
        if end.kind is Kind.NICHE:
            blocks.append(Block(behind, NICHE, partial(self.niche, number)))
        else:
            blocks.append(self._corridor(f"To_Treasury_{number + 1}", behind, SHORTEST_CORRIDOR, number))
            area = TREASURY.grown(WALL_THICKNESS, WALL_THICKNESS)
            blocks.append(Block(behind.moved(0, SHORTEST_CORRIDOR), area, partial(self.treasury, number)))
        return Branch(Cluster(blocks), [mouth], way)

    def _loop(self, way: Way, first: int, second: int) -> Branch:
        """Arranges two rooms side by side. The second faces back, so that its door is a short cut to the hall."""
        turn = self._stream.choice((-1, 1))
        outward = self._room(first)
        homeward = self._room(second)
        homeward = homeward.moved(Heading(homeward.exit.x, homeward.exit.y, 2))  # its door is now at the origin
        [one] = outward.areas
        [other] = homeward.areas
        apart = (one.right - other.left) if turn < 0 else (other.right - one.left)
        homeward = homeward.moved(Heading(-turn * ceil(2 * (apart + CLEARANCE)) / 2))
        far = max(one.back, other.back) + SHORTEST_CORRIDOR
        bend = self._bend(outward.exit, homeward.blocks[0].at, far, turn, second)
        middle = homeward.exit.x / 2
        cluster = Cluster([*outward.blocks, *bend, *homeward.blocks]).moved(Heading(-middle))
        return Branch(cluster, [Mouth(-middle, f"Corridor_{first + 1}"), Mouth(middle, f"Short_Cut_{second + 1}")], way)

    def _bend(self, start: Heading, end: Heading, far: float, turn: int, room: int) -> list[Block]:
        """Returns the corridors and two corners that lead from one heading out to `far`, and back to another."""
        half = CORRIDOR_WIDTH / 2
        lengths = far - start.y, abs(end.x - start.x) - CORRIDOR_WIDTH, far - end.y
        blocks = []
        at = start
        for letter, length in zip(("", "B", "C"), lengths):
            blocks.append(self._corridor(f"Corridor_{room + 1}{letter}", at, round(length, 3), room))
            at = at.moved(0, length)
            if letter != "C":
                lay = partial(self.corner, f"Corner_{room + 1}{letter}", turn=turn, beside=room)
                blocks.append(Block(at, Area(-HALF_LANE, HALF_LANE, 0, half + HALF_LANE), lay))
                at = at.moved(-turn * half, half, turn)
        return blocks

    def _hall(self, way: Way, gate_side: str | None) -> Cluster:
        """Arranges the hall at the end of a way, with its branches. A side hall has no gate."""
        ways = self.graph.out_of(way.end)
        gate = ways[-1] if gate_side else None
        sides = [*self._stream.shuffled(("Left", "Right")), "Back"]
        free = [side for side in sides if side != gate_side]
        branches = dict(zip(free, (self._branch(each) for each in ways if each != gate)))
        climb = gate.storey - way.storey if gate else 0
        if climb:
            hall, middles = _stair_hall(_name_of(way.end), branches, min(way.storey, gate.storey))
        else:
            hall, middles = _level_hall(_name_of(way.end), branches)
        # Stairs that lead down are those of a hall that is entered from behind.
        entrance = Doorway("Back", 0, is_upstairs=True) if climb < 0 else Doorway("Front", 0)
        doorways = [entrance, *_doorways_of(branches, middles)]
        if gate:
            side = "Front" if climb < 0 else gate_side
            doorways.append(Doorway(side, hall.middle_of(side), is_upstairs=climb > 0, is_gate=True))
        hall = hall._replace(doorways=tuple(doorways))
        blocks = [Block(Heading(), hall.outside, partial(self._lay_hall, hall, way.end, gate))]
        blocks += self._attach(hall, branches, middles)
        cluster = Cluster(blocks, hall.leaving_by(doorways[-1]) if gate else None)
        return cluster.moved(Heading(0, hall.outside.back, 2, -STOREY)) if climb < 0 else cluster

    def _attach(self, hall: Hall, branches: dict[str, Branch], middles: dict[str, Doorway]) -> list[Block]:
        """Returns the blocks of a hall's branches, each behind corridors as short as the others allow."""
        ground = Ground()
        blocks = []
        for side, (cluster, mouths, way) in branches.items():
            at = hall.leaving_by(middles[side])
            least = max(SHORTEST_CORRIDOR, ceil(MARGIN - bounds_of(cluster.areas).front))
            length = ground.distance_to_fit(cluster, at, least)
            placed = cluster.moved(at.moved(0, length))
            ground.take(placed.areas)
            rooms = self.graph.follow(way)[0] or [self._first_room(way.end)]
            blocks += [self._corridor(name, at.moved(x, 0), length, room) for (x, name), room in zip(mouths, rooms)]
            blocks += placed.blocks
        return blocks

    def _lay_hall(self, hall: Hall, place: Place, gate: Way | None, at: Heading) -> None:
        beside = self._first_room(place)
        court, top = hall.lay(self, at, beside)
        if gate:
            doorway = hall.doorways[-1]
            piece = top if doorway.is_upstairs else court
            pose = Heading(*hall.inside.point_on(doorway.side, doorway.at), SIDE_TURNS[doorway.side]).pose
            model = portcullis(f"Gate_{len(self.gates) + 1}", pose, piece.parent)
            self.gate(model._replace(seal_places=model.seal_places[:1]), gate.keys)  # nobody sees it shut from behind


def _name_of(hall: Place) -> str:
    return f"Junction_{hall.number + 1}"


def _level_hall(name: str, branches: dict[str, Branch]) -> tuple[Hall, dict[str, Doorway]]:
    """Returns a hall that is large enough for its branches, and the middle of each on its wall."""
    needs = dict.fromkeys(SIDE_TURNS, LEAST_HALL) | {side: branch.wall_needed for side, branch in branches.items()}
    width = max(LEAST_HALL, needs["Back"])
    depth = max(LEAST_HALL, needs["Left"], needs["Right"])
    hall = Hall(name, width, depth, has_pillars=max(width, depth) >= PILLARED_FROM)
    return hall, {side: Doorway(side, hall.middle_of(side)) for side in branches}


def _stair_hall(name: str, branches: dict[str, Branch], low: int) -> tuple[Hall, dict[str, Doorway]]:
    """Returns a hall with stairs, and the middle of each branch. The stairs run along the wall that has none below."""
    [(side, below)] = [(side, branch) for side, branch in branches.items() if branch.way.storey == low]
    court = max(BEFORE_STAIRS + FLIGHT, below.wall_needed)
    hall = Hall(name, STAIR_HALL_WIDTH, court + GALLERY_DEPTH, stairs_at=SIDE_TURNS[side])
    middles = {each: Doorway(each, hall.gallery.middle[1], is_upstairs=True) for each in branches}
    return hall, middles | {side: Doorway(side, WALL_THICKNESS + max(below.wall_needed, LEAST_HALL) / 2)}


def _doorways_of(branches: dict[str, Branch], middles: dict[str, Doorway]) -> list[Doorway]:
    """Returns a doorway for each mouth. Whoever leaves by the right wall has their right towards the front."""
    doorways = []
    for side, branch in branches.items():
        middle = middles[side]
        for mouth in branch.mouths:
            doorways.append(middle._replace(at=middle.at + (-mouth.x if side == "Right" else mouth.x)))
    return doorways
