"""How a mode explains one of its boards: figures, facts, solutions and hints."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

from ..labels import counted, joined
from .analysis_items import Fact, Figure, Item, Moves, SolutionRole
from .rules import Board, Limits, Move, Position, Rules
from .verdict import Verdict

Node = TypeVar("Node")
MOST_NAMED = 12  # things in one sentence


class Analyser(ABC, Generic[Board, Position, Move]):
    """Answers the questions about one board. Making one, and drawing its figures, runs no solver."""

    modest_states: ClassVar[int] = 0  # the budget of an analysis that nobody asked for; 0 is the mode's default
    move_noun: ClassVar[str] = "move"
    best_noun: ClassVar[str] = "shortest solution"

    def __init__(self, rules: Rules[Board, Position, Move], board: Board, verdict: Verdict) -> None:
        self.rules = rules
        self.board = board
        self.verdict = verdict

    def name(self, move: Move) -> str:
        return self.rules.name_move(self.board, move)

    def spelled(self, moves: Iterable[Move]) -> str:
        """Lists the names of the moves, with commas between them."""
        return ", ".join(map(self.name, moves))

    @abstractmethod
    def figure(self, position: Position, coming: Move | None = None) -> Figure:
        """Draws the board in a position, with the move that comes next picked out."""

    @abstractmethod
    def board_items(self) -> Iterable[Item]:
        """Returns the items of the Board section, which shows the start."""

    @abstractmethod
    def rule_items(self) -> Iterable[Item]:
        """Returns the items of the Rules section, which gives the rules in words."""

    def trial(self, position: Position, played: Sequence[Move]) -> list[Figure]:
        """Draws the board with tiles that play it, marked with the moves made and wanted.

        The list is empty if the mode's boards cannot be tried.
        """
        return []

    def still_wanted(self, played: Sequence[Move]) -> list[Move]:
        """Returns the moves that finish the best solution after these moves of a trial."""
        return []

    def diagnostics(self) -> Iterable[Item]:
        """Returns the diagnostics that hold whether or not the board can be solved."""
        return ()

    def search(self, limits: Limits) -> bool:
        """Prepares a solvable board for the methods below. Returns False if the budget ran out."""
        return True

    @abstractmethod
    def solutions(self) -> Iterator[Moves]:
        """Yields the solutions that the verdict counts: the shortest first, then in the order of their moves."""

    def roles(self) -> Sequence[SolutionRole]:
        """Returns the part that each switch, cell or piece plays in the solutions."""
        return ()

    def role_items(self) -> Iterable[Item]:
        roles = self.roles()
        for role in ("required", "optional", "dummy", "decoy", "trap", "idle"):
            if role in roles:
                yield Fact(role.title(), ", ".join(map(self.label, self.having(role))))

    def having(self, *roles: str) -> list[int]:
        """Returns the indices of the switches, cells or pieces that have one of these roles."""
        return [index for index, role in enumerate(self.roles()) if role in roles]

    def label(self, index: int) -> str:
        """Names the switch, cell or piece with this index."""
        return self.name(cast("Move", index))

    def design_notes(self) -> Iterable[Item]:
        """Returns the diagnostics that depend on the solutions."""
        return ()

    def reasoning(self) -> Iterable[Item]:
        """Returns the items of the Reasoning section, which says how a player can work a solvable board out."""
        return ()

    def mindless_strategy(self) -> str:
        """Names a way to win without thought, such as `pulling every lever`; empty if none is known."""
        return ""

    @abstractmethod
    def hints(self) -> Iterable[str]:
        """Returns the hints, the mildest first. The solution itself is added to them, in the same way in every mode."""

    def least_moves(self) -> str:
        return f"It takes at least {counted(self.verdict.par or 0, self.move_noun)}."


AnyAnalyser = Analyser[Any, Any, Any]


class SequenceAnalyser(Analyser[Board, Position, Move], Generic[Board, Position, Move, Node]):
    """An analyser for modes whose solutions are the walks of par moves through a graph without dead ends."""

    @abstractmethod
    def origin(self) -> Node:
        """Returns the node at which every solution starts."""

    @abstractmethod
    def onward(self, node: Node, depth: int) -> Iterator[tuple[Move, Node]]:
        """Yields the moves that keep to a solution, in order, each with the node that it leads to."""

    def solutions(self) -> Iterator[Moves]:
        if not self.verdict.par:
            yield ()
            return
        moves: list[Move] = []
        turns = [self.onward(self.origin(), 0)]  # a stack, because par can be far beyond the recursion limit
        while turns:
            if (turn := next(turns[-1], None)) is None:
                turns.pop()
                continue
            move, node = turn
            moves[len(turns) - 1 :] = [move]
            if len(moves) == self.verdict.par:
                yield tuple(moves)
            else:
                turns.append(self.onward(node, len(moves)))

    @cached_property
    def openings(self) -> list[Move]:
        return [move for move, _ in self.onward(self.origin(), 0)] if self.verdict.par else []

    def opening_hints(self) -> Iterator[str]:
        """Hints at the first move, and then at up to half of the solution for as long as there is no choice."""
        if len(self.openings) <= MOST_NAMED:
            yield f"Every shortest solution starts with {joined(map(self.name, self.openings), 'or')}."
        node = self.origin()
        forced = []
        for depth in range((self.verdict.par or 0) // 2):
            (move, node), *others = self.onward(node, depth)
            if others:
                break
            forced.append(move)
        if len(forced) > 1:
            yield f"Every shortest solution starts with {', then '.join(map(self.name, forced))}."


def some_of(names: Iterable[str]) -> str:
    """Joins names as `A, B and C`, cut short if they are many."""
    names = list(names)
    extra = len(names) - MOST_NAMED
    return joined([*names[:MOST_NAMED], f"{extra:,} more"] if extra > 1 else names)


def not_needed(count: int, things: str) -> str:
    return f"One of the {things} is not needed." if count == 1 else f"{count} of the {things} are not needed."
