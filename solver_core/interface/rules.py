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
    """The budget of a search, and the callback through which it reports and can be cancelled."""

    max_states: int = 0  # for one board; 0 is the mode's default
    pulse: Pulse = lambda states: None
    sharers: int = 1  # processes that share the memory; a search that outgrows its part of it ends as undecided


class Rules(ABC, Generic[Board, Position, Move]):
    """The rules of one mode. A board is a frozen dataclass, and a position is hashable."""

    star_bands: ClassVar[StarBands]  # of the measure that its stars come from, which need not be the window's
    facts: ClassVar[tuple[str, ...]] = ()  # the keys that its verdicts may add
    proven_facts: ClassVar[tuple[str, ...]] = ()  # those of them that make a stored verdict wrong if they differ

    @abstractmethod
    def read_board(self, data: Json) -> Board:
        """Reads a board from JSON. Raises InputError, naming the part that is wrong."""

    @abstractmethod
    def write_board(self, board: Board) -> Json:
        """Returns the board as the JSON that `read_board` takes."""

    @abstractmethod
    def read_move(self, board: Board, data: object) -> Move:
        """Reads an item of a stored solution. Raises InputError if it is no move on this board."""

    @abstractmethod
    def start(self, board: Board) -> Position:
        """Returns the position in which play begins."""

    @abstractmethod
    def moves(self, board: Board, position: Position) -> Iterable[Move]:
        """Returns the moves that change something in this position."""

    @abstractmethod
    def apply(self, board: Board, position: Position, move: Move) -> Position:
        """Returns the position after a move; this is the movement law.

        Raises InputError, saying why, if the move is blocked.
        """

    @abstractmethod
    def won(self, board: Board, position: Position) -> bool:
        """Whether the puzzle is solved in this position."""

    @abstractmethod
    def solve(self, board: Board, limits: Limits) -> Verdict:
        """Proves whether the board can be won, its par and its number of solutions, and rates it."""

    def solve_all(self, boards: Sequence[Board], limits: Limits) -> Iterator[Verdict]:
        """Yields the same verdicts as `solve`, in order.

        A mode that gains by searching boards together overrides it.
        """
        return (self.solve(board, limits) for board in boards)

    def move_group(self, board: Board, move: Move) -> int | None:
        """Returns the group of a move, or None if it always counts alone.

        Moves in a row that have the same group count as one, for par and for undo.
        """
        return None

    def count_moves(self, board: Board, moves: Iterable[Move]) -> int:
        """Counts the moves as par does, with each run of one `move_group` as one."""
        groups = [None, *(self.move_group(board, move) for move in moves)]
        return sum(group is None or group != before for before, group in pairwise(groups))

    def solution_keys(self, board: Board, solution: Sequence[Move]) -> frozenset[Hashable]:
        """Returns the positions along a solution, in modes where different boards often end with the same moves."""
        return frozenset()

    def measure(self, verdict: Verdict) -> int:
        """Returns the value that the settings' window applies to, which is par unless the mode has another."""
        return verdict.par or 0

    def identity(self, board: Board) -> object:
        """Returns a value that has the same `repr` for boards that a player would call the same."""
        return board

    @abstractmethod
    def settings_like(self, board: Board) -> Json:
        """Returns the settings for another board of this size and kind."""

    @abstractmethod
    def size_in_words(self, board: Board) -> str:
        """Says how large the board is, such as `6 lasers, 5 levers`."""

    @abstractmethod
    def picture(self, board: Board) -> list[str]:
        """Draws the board as lines of ASCII for a terminal."""

    @abstractmethod
    def name_move(self, board: Board, move: Move) -> str:
        """Names the move as people read it, with the labels of `picture`."""

    @abstractmethod
    def sidecar_keys(self, board: Board) -> Json:
        """Returns what a sidecar says about the rules, besides the board."""


AnyRules = Rules[Any, Any, Any]  # for code that passes boards, positions and moves along without looking inside
