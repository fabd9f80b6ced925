"""How a mode keeps pinned parts through a re-roll, and which small changes it can make to a board."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from ..stream import Stream
from .cells import Cell
from .editing.editor import Change
from .generator import AnyGenerator
from .roles import PartRef, Role
from .rules import AnyRules, Board
from .verdict import Verdict


class Pins(NamedTuple):
    """A board, and the indices of the pieces, switches or cells that another board must share with it."""

    board: Any
    indices: tuple[int, ...]


class Tweak(NamedTuple):
    """A small change to a board, with what it takes to tell it and to show it."""

    change: Change
    words: str  # an order, such as `remove piece B`
    parts: tuple[PartRef, ...] = ()  # what it changes, in the board before
    cells: tuple[Cell, ...] = ()  # what the changed pieces cover afterwards
    arrows: tuple[tuple[Cell, Cell], ...] = ()  # the ways in which they move or point
    size: int = 1  # in pieces, switches or presses

    @property
    def board(self) -> Any:
        """The board after the change."""
        return self.change.board


class Steering(ABC, Generic[Board]):
    """What one mode knows about pins, and about making a board easier or harder."""

    role: ClassVar[Role]  # of what can be pinned
    noun: ClassVar[str]
    listing_work: ClassVar[int] = 20  # for each tweak that is listed, in the units of `work`
    pulse_work: ClassVar[int] = 0  # for each pulse of the solver, where a verdict does not tell what it cost

    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules

    @abstractmethod
    def held(self, board: Board) -> dict[int, object]:
        """Returns, for each index that can be pinned, the value that a pin keeps."""

    @abstractmethod
    def name(self, board: Board, index: int) -> str:
        """Returns the label that follows the `noun`, such as `B`."""

    @abstractmethod
    def misfits(self, pins: Pins, settings: Any) -> list[int]:
        """Lists the pins that have no place on a board of these settings."""

    @abstractmethod
    def generator(self, settings: Any, pins: Pins) -> AnyGenerator:
        """Returns a generator whose boards keep the pins, and the goal of their board where the settings allow it."""

    @abstractmethod
    def tweaks(self, board: Board, pinned: Collection[int], harder: bool, stream: Stream) -> Sequence[Tweak]:
        """Lists changes that may make the board harder, or easier, in the order in which to try them.

        None may change a pinned part or its index. Nothing else is trusted, since each is solved.
        """

    @abstractmethod
    def work(self, board: Board, verdict: Verdict) -> int:
        """Estimates what a tweak with this verdict cost to make and solve, in units of about a microsecond."""

    def has_own_goal(self, board: Board, settings: Any) -> bool:
        """Tells whether the settings allow the board's goal, but would not give it by themselves."""
        return False

    def changed_by(self, tweak: Tweak) -> list[int]:
        """Lists the indices, in the board after a tweak, of the parts that a second one must leave alone."""
        changed = [index for role, index in tweak.parts if role == self.role]
        if origins := tweak.change.origins.get(self.role):
            return [index for index, origin in enumerate(origins) if origin is None or origin in changed]
        return changed

    def score(self, verdict: Verdict) -> int:
        """Returns the measure that the stars come from."""
        return verdict.par or 0

    def max_states(self, verdict: Verdict) -> int:
        """Returns the budget for solving a tweak of a board that has this verdict; 0 is the mode's default."""
        return 0

    def qualities(self, settings: Any, board: Board, verdict: Verdict) -> set[str]:
        """Names what the settings ask for and a solvable board has, as far as no offer may lose it."""
        return {"unique"} if settings.unique and verdict.unique else set()


AnySteering = Steering[Any]


def without(count: int, index: int) -> list[int]:
    """Lists the indices that are left when one is removed. The last takes its place, so that no other changes."""
    left = list(range(count))
    left[index] = count - 1
    return left[:-1]
