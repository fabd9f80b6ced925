"""What a plan asks of its rooms, and the layout that it gives them. Join Rooms and export share this."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from mathutils import Matrix, Vector

from ...solver_core.errors import InputError, about
from ...solver_core.fields import Json
from ...solver_core.packs.puzzle import LESSON, Puzzle
from ..layouts.architecture.walls import Area
from ..layouts.modes import layout_of
from ..layouts.modes.base import AnyLayout
from ..layouts.parts import Pose
from ..layouts.plans import PLANS, laid_out
from ..layouts.plans.base import LevelLayout, RoomShape
from ..layouts.plans.hub import Hub
from ..layouts.plans.kept import shapes_from_text, without_plan
from ..layouts.plans.placed import Placed
from ..layouts.reading import matrix_of
from ..settings.level import Plan
from ..settings.look import SIZE_KEYS, Look

PLACED = "placed"
SYMBOL = "symbol"
MOST_ROOMS = 200
MIRROR = Matrix.Scale(-1, 4, (1, 0, 0))


class Member(NamedTuple):
    """One room of a level."""

    name: str
    puzzle: Puzzle
    look: Look  # its own
    joined: Json = {}  # what a level has imposed on it so far
    matrix: Matrix | None = None  # where it stands in the level's space, if it is in a scene
    key: str = ""  # by which the artist's gates name it
    optional: bool = False  # as the artist has marked it

    @property
    def built_look(self) -> Look:
        return replace(self.look, **self.joined)

    @property
    def layout(self) -> AnyLayout:
        return layout_of(self.puzzle, self.built_look)

    @property
    def is_mirrored(self) -> bool:
        return bool(self.matrix and self.matrix.is_negative)

    def standing_at(self, pose: Pose) -> "Member":
        """Returns the member at a pose in its level. A mirrored room stays mirrored."""
        return self._replace(matrix=matrix_of(pose) @ MIRROR if self.is_mirrored else matrix_of(pose))


def check_members(plan: str, members: Sequence[Member]) -> None:
    """Raises InputError, naming the room, if these cannot be a level."""
    if len(members) > MOST_ROOMS:
        raise InputError(f"a level has at most {MOST_ROOMS} rooms, not {len(members):,}")
    if PLANS.get(plan) is Hub and len(members) < 2:
        raise InputError(f"a hub needs two rooms or more, and {members[0].name} is the only one")
    for name, puzzle, look, _, matrix, *_ in members:
        if fault := puzzle_fault(puzzle):
            raise InputError(f"{name} {fault}")
        if plan != PLACED and not look.shell:
            raise InputError(f"{name} has no shell, so no corridor can join it; give it one, or use the plan placed")
        if matrix and is_scaled(matrix):
            raise InputError(f"{name} is scaled, and the rooms of a level have one scale; clear its scale")
    if plan == PLACED:
        for first, second in overlapping(members):
            raise InputError(f"{first} and {second} overlap; move one of them")


def is_scaled(matrix: Matrix, scale: float = 1) -> bool:
    """Returns whether a matrix has another scale than this one. Mirroring does not count."""
    return any(abs(abs(size) / scale - 1) > 1e-3 for size in matrix.to_scale()[:])


def puzzle_fault(puzzle: Puzzle) -> str:
    """Says why a puzzle cannot be a room of a level, or nothing if it can."""
    verdict = puzzle.verdict
    if not (verdict and verdict.solvable):
        return f"is {verdict or 'not proven yet'}, so a player could not get past it"
    return "" if verdict.par else "starts solved, so its door would hold nobody back"


def joined(plan: Plan, members: Sequence[Member]) -> list[Member]:
    """Returns the members with what the level imposes on each.

    That is open ends, and a size that holds from now on unless the room sets one.
    """
    result = []
    for place, member in enumerate(members):
        ends = _ends_of(member, plan, is_first=place == 0, is_last=place == len(members) - 1)
        ends |= {SYMBOL: member.joined[SYMBOL]} if SYMBOL in member.joined else {}
        sizes = {key: getattr(member.look, key) or member.joined.get(key, 0.0) for key in SIZE_KEYS}
        layout = member._replace(joined=ends | sizes).layout
        with about(member.name):
            layout.check_fits()
        if layout.encloses:
            sizes = dict(zip(SIZE_KEYS, map(float, layout.size_of(layout.extent()))))
        result.append(member._replace(joined=ends | sizes))
    return result


def _ends_of(member: Member, plan: Plan, is_first: bool, is_last: bool) -> Json:
    """Returns the look values by which a plan opens a room's ends, and lets no player past it."""
    if laid_as := PLANS.get(plan.laid_as or plan.name):
        ends: Json = {"open_entrance": True, "open_exit": laid_as.opens_exits}
        if plan.name != PLACED or "shell" in member.joined:
            ends = {"shell": True, "enclosed": True} | ends
        if laid_as.opens_exits and not member.look.door and (plan.name != PLACED or "door" in member.joined):
            ends["door"] = True
        return ends
    ends = {} if is_first else {"open_entrance": True}
    return ends | {"open_exit": True} if member.look.door and not is_last else ends


def with_symbols(members: Sequence[Member], sealed: Container[int]) -> list[Member]:
    """Returns the members, of which those at the `sealed` places wear the symbol of their place, and no others."""
    result = []
    for place, member in enumerate(members):
        imposed = {key: value for key, value in member.joined.items() if key != SYMBOL}
        if place in sealed:
            imposed[SYMBOL] = place + 1
        result.append(member._replace(joined=imposed))
    return result


def sealed_by(layout: LevelLayout) -> list[int]:
    """Returns the places of the rooms that open the gates of a plan."""
    return sorted({room for gate in layout.gates for room in gate.rooms})


def optional_among(members: Sequence[Member], layout: LevelLayout) -> set[int]:
    """Returns the places of the rooms that the artist or the plan has made optional."""
    return layout.optional | {place for place, member in enumerate(members) if member.optional}


def layout_for(plan: Plan, members: Sequence[Member]) -> LevelLayout:
    """Returns the corridors and places for these rooms, which must have been `joined` already."""
    if plan.name != PLACED:
        return _laid(plan, shapes_of(members))
    if plan.laid_as in PLANS:
        looks = {replace(shape.look, door=True) for shape in shapes_of(members)}
        return _kept(plan, looks.pop() if len(looks) == 1 else None)
    first = members[0]
    last = members[-1]
    return Placed(first.matrix, first.layout.entrance(), last.matrix, [floor_of(member) for member in members])


@lru_cache(maxsize=8)
def _laid(plan: Plan, shapes: tuple[RoomShape, ...]) -> LevelLayout:
    return laid_out(plan, shapes)


@lru_cache(maxsize=8)
def _kept(plan: Plan, shared: Look | None) -> LevelLayout:
    """Returns what a placed level keeps of its former plan, in the look that all its rooms share, or else as it was."""
    shapes = shapes_from_text(plan.shapes)
    if shared:
        shapes = [shape._replace(look=replace(shared, door=shape.look.door)) for shape in shapes]
    return without_plan(laid_out(Plan(plan.laid_as, plan.settings), shapes))


def shapes_of(members: Sequence[Member]) -> tuple[RoomShape, ...]:
    """Returns what a plan needs to know of these rooms. A mirrored room has its sides swapped."""
    shapes = []
    for member, run in zip(members, runs_of(members)):
        layout = member.layout
        extent = layout.extent()
        entrance = layout.entrance().location[0]
        if member.is_mirrored:
            extent = extent._replace(left=-extent.right, right=-extent.left)
            entrance = -entrance
        own = layout.look
        look = Look(theme=own.theme, dressing=own.dressing, variation=own.variation, door=own.door)
        shapes.append(RoomShape(extent, entrance, look, run))
    return tuple(shapes)


def runs_of(members: Sequence[Member]) -> list[str]:
    """Names the run of a course that each room is a lesson of, which is its mode. Any other room has none."""
    return [member.puzzle.mode.name if LESSON in member.puzzle.entry else "" for member in members]


def overlapping(members: Sequence[Member]) -> list[tuple[str, str]]:
    """Names the pairs of rooms whose shells take up the same space."""
    shelled = {member.name: member for member in members if member.built_look.shell}
    found = []
    for first, second, _ in overlaps({name: floor_of(member) for name, member in shelled.items()}):
        lower, upper = sorted((shelled[first], shelled[second]), key=lambda member: member.matrix.translation.z)
        lowest = upper.matrix.translation.z - upper.layout.pit_depth
        if lowest < lower.matrix.translation.z + lower.layout.extent().height:
            found.append((first, second))
    return found


def floor_of(member: Member) -> list[Vector]:
    """Returns the corners of a member's floor in the level's space."""
    left, right, depth, _ = member.layout.extent()
    return corners_of(Area(left, right, -depth, 0), member.matrix)


def corners_of(area: Area, matrix: Matrix) -> list[Vector]:
    return [(matrix @ Vector((*area.side(side)[0], 0))).xy for side in ("Back", "Right", "Front", "Left")]


def overlaps(floors: dict[str, list[Vector]]) -> list[tuple[str, str, Vector]]:
    """Returns the pairs of rectangles that overlap by more than a centimetre, each with a point between them."""
    circles = [(name, (each[0] + each[2]) / 2, (each[0] - each[2]).length / 2) for name, each in floors.items()]
    return [
        (name, other, ((middle + centre) / 2).to_3d())
        for at, (name, middle, reach) in enumerate(circles)
        for other, centre, radius in circles[at + 1 :]
        if (middle - centre).length < reach + radius and not _are_apart(floors[name], floors[other])
    ]


def _are_apart(first: list[Vector], second: list[Vector]) -> bool:
    """Returns whether two rectangles are apart, which they are if their shadows on a side of one do not meet."""
    for corners in (first, second):
        for axis in ((corners[1] - corners[0]).normalized(), (corners[2] - corners[1]).normalized()):
            one, two = ([axis.dot(corner) for corner in each] for each in (first, second))
            if min(max(one), max(two)) - max(min(one), min(two)) < 0.01:
                return True
    return False


def distance_to(corners: list[Vector], point: Vector) -> float:
    """Returns the distance of a point from a rectangle on the floor, which is 0 inside it."""
    start = corners[1]
    sides = (corners[0] - corners[1], corners[2] - corners[1])
    along = [(point.xy - start).dot(side.normalized()) for side in sides]
    return hypot(*(max(0, -length, length - side.length) for length, side in zip(along, sides)))
