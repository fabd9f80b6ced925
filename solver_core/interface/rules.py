"""How a mode's boards are stored, played and solved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ..fields import Json
from .verdict import StarBands, Verdict

Board = TypeVar("Board")
Position = TypeVar("Position")
Move = TypeVar("Move")

# A long search calls this every few hundredths of a second with the states seen so far. It may raise Cancelled.
Pulse = Callable[[int], None]


class Limits(NamedTuple):
    max_states: int = 0  # for one board; 0 is the mode's default
    pulse: Pulse = lambda states: None
    sharers: int = 1  # processes that share the memory; a search that outgrows its part of it ends as undecided


class Rules(ABC, Generic[Board, Position, Move]):
    """A board is a frozen dataclass, and a position is hashable."""

    star_bands: ClassVar[StarBands]  # of the measure that its stars come from, which need not be the window's
    facts: ClassVar[tuple[str, ...]] = ()  # the keys that its verdicts may add
    proven_facts: ClassVar[tuple[str, ...]] = ()  # those of them that make a stored verdict wrong if they differ

    @abstractmethod
    def read_board(self, data: Json) -> Board:
        """Raises InputError, naming the part that is wrong."""

    @abstractmethod
    def write_board(self, board: Board) -> Json: ...

    @abstractmethod
    def read_move(self, board: Board, data: object) -> Move:
        """An item of a stored solution; raises InputError."""

    @abstractmethod
    def start(self, board: Board) -> Position: ...

    @abstractmethod
    def moves(self, board: Board, position: Position) -> Iterable[Move]:
        """The moves that change something now."""

    @abstractmethod
    def apply(self, board: Board, position: Position, move: Move) -> Position:
        """The movement law. Raises InputError, saying why, if the move is blocked."""

    @abstractmethod
    def won(self, board: Board, position: Position) -> bool: ...

    @abstractmethod
    def solve(self, board: Board, limits: Limits) -> Verdict: ...

    def solve_all(self, boards: Sequence[Board], limits: Limits) -> Iterator[Verdict]:
        """The same verdicts as `solve`, in order; for modes that gain by searching boards together."""
        return (self.solve(board, limits) for board in boards)

    def move_group(self, board: Board, move: Move) -> int | None:
        """Moves in a row that have the same group count as one, for par and for undo. None always counts alone."""
        return None

    def count_moves(self, board: Board, moves: Iterable[Move]) -> int:
        """How many moves these count as."""
        groups = [None, *(self.move_group(board, move) for move in moves)]
        return sum(group is None or group != before for before, group in pairwise(groups))

    def solution_keys(self, board: Board, solution: Sequence[Move]) -> frozenset[Hashable]:
        """The positions along a solution, for modes in which different boards often end with the same moves."""
        return frozenset()

    def measure(self, verdict: Verdict) -> int:
        """What the settings' window applies to."""
        return verdict.par or 0

    def star_measure(self, verdict: Verdict) -> str:
        """What the stars come from, in a few characters for a list. A stored verdict may lack the mode's facts."""
        return f"par {verdict.par}"

    def identity(self, board: Board) -> object:
        """Has the same `repr` for boards that a player would call the same."""
        return board

    @abstractmethod
    def settings_like(self, board: Board) -> Json:
        """The settings for another board of this size and kind."""

    @abstractmethod
    def size_in_words(self, board: Board) -> str: ...

    @abstractmethod
    def picture(self, board: Board) -> list[str]:
        """Lines of ASCII for a terminal."""

    @abstractmethod
    def name_move(self, board: Board, move: Move) -> str:
        """The move as people read it, with the labels of `picture`."""

    @abstractmethod
    def sidecar_keys(self, board: Board) -> Json:
        """What a sidecar says about the rules, besides the board."""


AnyRules = Rules[Any, Any, Any]  # for code that passes boards, positions and moves along without looking inside
