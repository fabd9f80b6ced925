"""One game of any puzzle, on the same rules as the solver."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import InputError
from ..fields import Json
from ..interface.play_rules import Reason
from ..interface.roles import PartRef
from ..interface.rules import Limits
from ..interface.verdict import Verdict
from ..labels import counted
from ..packs.puzzle import Puzzle
from ..packs.verify import wins
from ..progress import ignore
from .hint_search import Route, SearchResult, Situation, search_back

if TYPE_CHECKING:
    from ..workers.job import Task


class Blocked(NamedTuple):
    reason: str
    blockers: tuple[PartRef, ...] = ()


class Hint(NamedTuple):
    text: str
    move: Any = None  # the first of a shortest solution from here, if there is one
    moves_left: int = 0  # of that solution
    undo: int = 0  # at a dead end: how many moves to take back


class Event(NamedTuple):
    kind: str  # loaded, reset, moved, blocked, undone, solved or timed_out
    move: Any = None
    blocked: Blocked | None = None


def marks_for(moves: int, par: int) -> int:
    """Gives a win 3 marks within par, 2 within a quarter more or two moves more, and otherwise 1."""
    return 3 if moves <= par else 2 if moves <= par + max(2, par // 4) else 1


class Session:
    """A game in progress. Time passes only in `update`, so it needs no thread and suits any event loop."""

    def __init__(
        self,
        puzzle: Puzzle | Json,
        *,
        on_event: Callable[[Event], None] | None = None,
        time_limit: float = 0,
        max_states: int = 0,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.listeners = [on_event] if on_event else []
        self.time_limit = time_limit
        self._max_states = max_states
        self._clock = clock
        self.load(puzzle)

    def load(self, puzzle: Puzzle | Json) -> None:
        """Starts a game of this puzzle.

        One without a verdict, or whose stored solution does not win in par, is solved first.
        """
        self.puzzle = puzzle if isinstance(puzzle, Puzzle) else Puzzle.read(puzzle)
        mode = self.puzzle.mode
        verdict = self.puzzle.verdict
        self._rules = mode.rules
        self._board = self.puzzle.board
        self.play_rules = mode.parts.play
        self._reasons = self.play_rules.reasons(self._board)
        if verdict is None or (verdict.solvable and not self._wins_in_par(verdict)):
            verdict = self._rules.solve(self._board, Limits(self._max_states))
        self.par = verdict.par
        self.stars = verdict.stars
        self._routes = {Situation(self._rules.start(self._board)): Route(verdict.solvable, verdict.solution)}
        self._begin("loaded")

    def _wins_in_par(self, stored: Verdict) -> bool:
        moves = self._rules.count_moves(self._board, stored.solution)
        return moves == stored.par and wins(self.puzzle, self.puzzle.entry["verdict"]["solution"])

    def reset(self) -> None:
        self._begin("reset")

    def _begin(self, kind: str) -> None:
        self.played: tuple[object, ...] = ()
        self._situations = [Situation(self._rules.start(self._board))]  # before each move, and now
        self._counts = [0]  # of moves, in each of those positions
        self.auto_solving = False
        self.assisted = False
        self.timed_out = False
        self._seconds = 0.0
        self._updated = self._clock()
        self._tell(Event(kind))

    def _tell(self, event: Event) -> None:
        for listener in list(self.listeners):
            listener(event)

    # How the game stands

    @property
    def position(self) -> object:
        return self._situations[-1].position

    @property
    def positions(self) -> list[object]:
        """The position before each move, and the present one."""
        return [situation.position for situation in self._situations]

    @property
    def move_count(self) -> int:
        """The moves made so far. They are fewer than `played` where the rules count several in a row as one."""
        return self._counts[-1]

    def _added_by(self, moves: Iterable[object]) -> int:
        """Returns how much playing these moves now would raise `move_count`."""
        last = self.played[-1:]
        return self._rules.count_moves(self._board, (*last, *moves)) - len(last)

    @property
    def solved(self) -> bool:
        return self._rules.won(self._board, self.position)

    @property
    def marks(self) -> int:
        """The marks earned, from 1 to 3. They are 0 until the win, and after an auto-solve."""
        if self.assisted or not self.solved:
            return 0
        return 1 if self.par is None else marks_for(self.move_count, self.par)

    @property
    def objective(self) -> str:
        return self.play_rules.objective(self._board)

    @property
    def counter(self) -> str:
        return self.play_rules.counter(self._board, self.position)

    @property
    def time_left(self) -> float | None:
        """The seconds that are left, or None without a time limit."""
        return max(0.0, self.time_limit - self._seconds) if self.time_limit else None

    # Moves

    def moves(self) -> list[object]:
        """Returns the moves that would change something now."""
        return [] if self.solved or self.timed_out else list(self._rules.moves(self._board, self.position))

    def why_blocked(self, move: object) -> Blocked | None:
        """Says why a move cannot be made now, or returns None if it can."""
        move = self._read(move)
        if self.solved or self.timed_out:
            return Blocked("the time is up" if self.timed_out else "the puzzle is solved")
        try:
            if self._rules.apply(self._board, self.position, move) == self.position:
                return Blocked(f"{self._rules.name_move(self._board, move)} would change nothing now")
        except InputError as error:
            return Blocked(str(error), tuple(self.play_rules.blockers(self._board, self.position, move)))
        return None

    def move(self, move: object) -> bool:
        """Makes a move, and returns False if it is blocked. It cancels an auto-solve."""
        move = self._read(move)
        self.cancel_auto_solve()
        self.update()
        if blocked := self.why_blocked(move):
            self._tell(Event("blocked", move, blocked))
        else:
            self._make(move)
        return not blocked

    def _read(self, move: object) -> object:
        """Reads one of `moves`, or an item of a stored solution.

        Raises InputError for what is no move on this board.
        """
        return self._rules.read_move(self._board, move._asdict() if hasattr(move, "_asdict") else move)

    def _make(self, move: object) -> None:
        route = self._routes.get(self._situations[-1])
        after = Situation(
            self._rules.apply(self._board, self.position, move), self._rules.move_group(self._board, move)
        )
        if route and route.moves[route.made : route.made + 1] == (move,):
            self._routes[after] = route._replace(made=route.made + 1)
        elif route and (reason := self._first_reason(route)) and reason.move == move:
            rest = list(route.moves[route.made :])
            rest.remove(move)  # where moves have reasons, their order does not matter
            self._routes[after] = Route(True, tuple(rest))
        self._counts.append(self.move_count + self._added_by([move]))
        self._situations.append(after)
        self.played += (move,)
        if self.solved:
            self.auto_solving = False
        self._tell(Event("moved", move))
        if self.solved:
            self._tell(Event("solved"))

    def undo(self) -> bool:
        """Takes back the last move. Returns False if there is none, or the time is up."""
        self.cancel_auto_solve()
        self.update()
        if not self.played or self.timed_out:
            return False
        count = self.move_count
        while self.move_count == count:
            move = self.played[-1]
            self.played = self.played[:-1]
            self._situations.pop()
            self._counts.pop()
            self._tell(Event("undone", move))
        return True

    # Hints

    def hint(self) -> Hint:
        """Returns a hint, and searches if it must.

        For a search that does not block, give `learn` the results of `hint_task`.
        """
        while (hint := self.known_hint()) is None:
            self.learn(self.hint_task()(ignore))
        return hint

    def known_hint(self) -> Hint | None:
        """Returns a hint, or None if that would take a search."""
        if self.solved:
            return Hint("The puzzle is solved")
        if self._routes[self._situations[0]].solvable is False:
            return Hint("This puzzle has no solution")
        for back, situation in enumerate(reversed(self._situations)):
            route = self._routes.get(situation)
            if route is None:
                return None
            if back and route.solvable is not False:
                return Hint(f"There is no solution from here; undo {counted(back, 'move')}", undo=back)
            if route.solvable:
                return self._hint_along(route)
            if route.solvable is None:
                break
        return Hint("The search ran out of its budget before it found a solution")

    def _hint_along(self, route: Route) -> Hint:
        reason = self._first_reason(route)
        move = reason.move if reason else route.moves[route.made]
        left = self._added_by(route.moves[route.made :])
        advice = self.play_rules.advice(self._rules, self._board, move)
        to_go = f"{counted(left, 'move')} to go" if left else "still the same move"
        return Hint(f"{advice} ({to_go})", move, left)

    def hint_reason(self) -> str:
        """Says why the move of `known_hint` must be made. It is empty unless that can be reasoned out."""
        route = self._routes.get(self._situations[-1])
        reason = self._first_reason(route) if route else None
        return reason.text if reason else ""

    def _first_reason(self, route: Route) -> Reason | None:
        return next((reason for reason in self._reasons if reason.move in route.moves[route.made :]), None)

    def hint_task(self) -> Task[SearchResult]:
        """Returns the search that `hint` needs, as a task for a `Job`."""
        unknown = [situation for situation in reversed(self._situations) if situation not in self._routes]
        return partial(search_back, self.puzzle.mode, self._board, unknown, self._max_states)

    def learn(self, findings: Iterable[SearchResult]) -> None:
        """Takes in the results of a `hint_task`. They may arrive late, after more moves or another puzzle."""
        self._routes |= {each.situation: each.route for each in findings if each.board == self._board}

    # Time

    def auto_solve(self, delay: float = 0.6) -> bool:
        """Plays on from here, a move every `delay` seconds of `update`.

        Returns False if there is no way; `hint` says why.
        """
        self.update()
        self.auto_solving = not self.timed_out and self.hint().move is not None
        self._delay = delay
        self._due = self._clock()
        started = self.auto_solving
        self.update()
        return started

    def cancel_auto_solve(self) -> None:
        self.auto_solving = False

    def update(self) -> None:
        """Runs the time limit and an auto-solve. Call it often while either is on."""
        now = self._clock()
        if not (self.solved or self.auto_solving):
            self._seconds += now - self._updated
        self._updated = now
        if self.time_left == 0 and not self.timed_out:
            self.timed_out = True
            self._tell(Event("timed_out"))
        while self.auto_solving and now >= self._due:
            self.assisted = True
            self._due = now + self._delay
            route = self._routes[self._situations[-1]]
            self._make(route.moves[route.made])
