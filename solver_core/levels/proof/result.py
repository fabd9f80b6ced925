"""What the proof of a level finds. Importing this needs no numpy."""

from enum import Enum
from typing import NamedTuple

from ..player import Point

OWN_LOCK = "is a key behind its own lock"  # follows the name of the puzzle in such a fault's message


class FaultKind(Enum):
    NO_WAY = "a player who never jumps cannot get somewhere"
    HIDDEN = "a control cannot be aimed at"
    SHORT_CUT = "a required room can be skipped"
    TRAP = "a player who never jumps can be stranded"
    FALL = "a player who never jumps can fall out of the world"
    UNDECIDED = "the proof cannot tell"


class Waypoint(NamedTuple):
    """A point for the feet."""

    point: Point
    jumps: bool = False  # the player jumps here, towards the next point
    solves: int | None = None  # the puzzle that is solved here


class Fault(NamedTuple):
    kind: FaultKind
    message: str  # names the cause, and what to do
    point: Point
    solids: tuple[int, ...] = ()  # that are to blame
    puzzles: tuple[int, ...] = ()  # that it concerns
    way: tuple[Waypoint, ...] = ()  # by which a player comes to it
    is_certain: bool = True  # otherwise it may be a matter of rounding


class FloorTile(NamedTuple):
    """A square of floor that a player who never jumps can get to."""

    middle: Point
    stage: int  # how many puzzles of the route are solved by then


class Proof(NamedTuple):
    """A level is Proven if it has no faults."""

    faults: list[Fault]
    order: list[int]  # the puzzles that can be solved, in an order that works
    route: list[Waypoint]  # from Spawn through all puzzles to Finish, or as far as there is a way
    after: list[list[int]]  # for each puzzle, those without any one of which its controls cannot be reached
    idle_gates: list[int]  # that join no floor when they open
    floor: list[FloorTile]
    tile_size: float

    @classmethod
    def refused(cls, fault: Fault) -> "Proof":
        """Returns the result for a level in which a search cannot even start."""
        return cls([fault], [], [], [], [], [], 0)

    @property
    def is_proven(self) -> bool:
        return not self.faults
