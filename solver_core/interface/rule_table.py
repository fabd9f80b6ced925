"""A board's rules as plain numbers, which an engine plays without knowing the mode."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from .hint_data import Cycle, Distances
from .rules import Board, Move, Position, Rules

Pairs = Sequence[tuple[int, int]]  # a variable and a value
NONE = -1  # in place of a variable


@dataclass(frozen=True)
class Action(Generic[Move]):
    """A move, or one step of a slide. It is refused if a condition fails, or if it would change no variable."""

    move: Move
    direction: str = ""  # of a slide
    needs: Pairs = ()
    zeros: Sequence[range] = ()  # further conditions: all of these variables are 0
    sets: Pairs = ()
    adds: Pairs = ()
    modulus: int = 0  # of the sums, if they wrap round
    anchor: int = NONE  # a variable whose value is added to the variable numbers of `needs` and `sets`
    ready: int = NONE  # a variable that is 1 while the action can be made, and otherwise 0


class RuleTable(ABC, Generic[Board, Position, Move]):
    """Compiles a board's rules into actions on a list of whole numbers, the variables, which stand for a position."""

    any_order = False  # whether a solution still wins after other moves, once those are made up for

    def __init__(self, rules: Rules[Board, Position, Move], board: Board) -> None:
        self.rules = rules
        self.board = board

    @abstractmethod
    def values(self, position: Position, played: Sequence[Move]) -> list[int]:
        """Returns the values of the variables after the moves `played`, which led to `position`."""

    @abstractmethod
    def actions(self) -> Iterator[Action[Move]]:
        """Yields everything that a player can try on this board."""

    @abstractmethod
    def win(self) -> Pairs:
        """Returns the variables that decide the game, each with the value that wins."""

    def steps(self, move: Move) -> tuple[Move, int]:
        """Returns the move of the action that makes this move, and how often the action is repeated."""
        return move, 1

    def distances(self, solution: Sequence[Move]) -> Distances | None:
        """Returns the moves that are left in each position of a solvable board, unless hints can do without."""
        return None

    def cycles(self) -> list[list[Cycle]]:
        """Returns, where order does not matter, the cycles whose sums turn one solution into all the others.

        They come in families that share no move, so that the best sum of each can be found alone.
        """
        return []
