"""The analysis of Classic, Lights Out and Trilight. Every winning set of presses counts as a solution.

A lever or cell is *required* if every solution presses it equally often, *optional* if that varies (it is then in the
null space), and otherwise a *dummy*. Solutions are listed by `listing`.
"""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from ...interface.analyser import Analyser, not_needed, some_of
from ...interface.analysis_items import Fact, Figure, Item, Note, SolutionRole, Tile, Tone
from ...labels import counted, joined, letter
from ..common import switch_analysis
from .algebra import Digits, LinearSystem
from .classic.reasons import Reasoning, reason_out
from .classic.rules import ClassicBoard
from .grid.challenge import rate_grid
from .grid.rules import GridBoard, GridRules
from .listing import sorted_solutions
from .rules import Board, ToggleRules, Values

MOST_SINGLED_OUT = 3  # hints of one kind


class ToggleAnalyser(Analyser[Board, Values, int]):
    rules: ToggleRules[Board]

    @cached_property
    def system(self) -> LinearSystem:
        return self.rules.system(self.board)

    @cached_property
    def best(self) -> Digits:
        """How often the best solution plays each move."""
        moves = len(self.rules.reach(self.board))
        return np.bincount(np.array(self.verdict.solution, np.intp), minlength=moves).astype(np.uint8)

    def solutions(self) -> Iterator[Values]:
        return sorted_solutions(self.system, self.best)

    def roles(self) -> list[SolutionRole]:
        varies = self.system.quiet_basis.any(axis=0)
        return ["optional" if free else "required" if times else "dummy" for free, times in zip(varies, self.best)]

    def mindless_strategy(self) -> str:
        return self.rules.rating(self.board, self.best).strategy

    def still_wanted(self, played: Sequence[int]) -> list[int]:
        if not self.verdict.solvable:
            return []
        made = Counter(played)
        return [move for move, times in enumerate(self.best.tolist()) for _ in range(self._net(times - made[move]))]

    def _net(self, times: int) -> int:
        return times % self.rules.modulus

    def trial(self, position: Values, played: Sequence[int]) -> list[Figure]:
        wanted = [] if self.rules.won(self.board, position) else self.still_wanted(played)
        marks = {move: "pressed" for move, times in Counter(played).items() if self._net(times)}
        return self.marked(position, marks | _press_marks(wanted))

    @abstractmethod
    def marked(self, position: Values, marks: dict[int, str]) -> list[Figure]:
        """Draws the board with a tile for each move."""


def _press_marks(presses: Iterable[int]) -> dict[int, str]:
    return {move: "once" if times == 1 else "twice" for move, times in Counter(presses).items()}


class ClassicAnalyser(ToggleAnalyser[ClassicBoard]):
    move_noun = "lever"

    def figure(self, position: Values, coming: int | None = None) -> Figure:
        return switch_analysis.lamps(position)

    def marked(self, position: Values, marks: dict[int, str]) -> list[Figure]:
        levers = [Tile("off", letter(at), marks.get(at, ""), at) for at in range(len(self.board.switches))]
        return [switch_analysis.lamps(position, "Lasers"), Figure.of("Levers", switch_analysis.wrapped(levers))]

    def board_items(self) -> Iterator[Item]:
        states = range(len(self.board.start))
        rows = ([Tile(mark="linked") if at in rule else Tile("floor") for at in states] for rule in self.board.switches)
        yield switch_analysis.matrix(self.board.start, self.board.goal, rows)

    def rule_items(self) -> Iterator[Item]:
        for index, rule in enumerate(self.board.switches):
            yield Note(f"{letter(index)} flips {switch_analysis.numbered('laser', rule) if rule else 'nothing'}.")

    def diagnostics(self) -> Iterator[Item]:
        return switch_analysis.wiring(self.board.switches, self.board.switches, len(self.board.start), "laser")

    def design_notes(self) -> Iterator[Item]:
        if self.verdict.par == 1:
            alone = [letter(at) for at in range(len(self.board.switches)) if self._wins_alone(at)]
            yield Note(f"Lever {joined(alone, 'or')} alone opens the door.", warning=True)

    def _wins_alone(self, lever: int) -> bool:
        return self.rules.won(self.board, self.rules.apply(self.board, self.board.start, lever))

    @cached_property
    def _reasons(self) -> Reasoning:
        return reason_out(self.board)

    def reasoning(self) -> Iterator[Item]:
        yield Fact("Needs guessing", "no" if self._reasons.opens else "yes")
        yield from (Note(f"{number}. {step}") for number, step in enumerate(self._reasons.steps, 1))
        yield Note(self._reasons.ending)

    def hints(self) -> Iterator[str]:
        reasons = self._reasons
        dummies = self.having("dummy")
        yield "The order does not matter, and pulling a lever twice undoes it."
        if dummies:
            yield not_needed(len(dummies), "levers")
        yield self.least_moves()
        if reasons.opens:
            yield "No guessing is needed: settle one lever at a time, and then leave it as it is."
        if reasons.steps:
            yield reasons.where_to_start
            yield from reasons.steps
        if not reasons.opens:
            yield reasons.ending
            yield from self._give_aways(reasons.unsettled)

    def _give_aways(self, levers: Sequence[int]) -> Iterator[str]:
        """Yields hints that say what to do with some of these levers, without a reason."""
        dummies = [lever for lever in self.having("dummy") if lever in levers]
        required = [lever for lever in self.having("required") if lever in levers]
        yield from list(self._pairs())[:MOST_SINGLED_OUT]
        yield from (f"Lever {letter(lever)} is not needed." for lever in dummies[:MOST_SINGLED_OUT])
        yield from (f"Lever {letter(lever)} must be pulled." for lever in required[:MOST_SINGLED_OUT])

    def _pairs(self) -> Iterator[str]:
        """Yields hints about levers that vary in step from solution to solution."""
        groups = defaultdict(list)
        for lever in self.having("optional"):
            groups[self.system.quiet_basis[:, lever].tobytes()].append(lever)
        for first, second, *_ in (group for group in groups.values() if len(group) > 1):
            pair = f"levers {letter(first)} and {letter(second)}"
            together = self.best[first] == self.best[second]
            yield f"Pull both of {pair}, or neither." if together else f"Pull just one of {pair}."


class GridAnalyser(ToggleAnalyser[GridBoard]):
    move_noun = "press"
    rules: GridRules

    def mindless_strategy(self) -> str:
        return rate_grid(
            self.rules.geometry(self.board), self.rules.wanted(self.board), self.best, thorough=True
        ).strategy

    def roles(self) -> list[SolutionRole]:
        return [role if inside else "hole" for role, inside in zip(super().roles(), self.board.grid.mask)]

    def _grid(self, title: str, values: Values, marks: dict[int, str], playable: bool = False) -> Figure:
        dims = self.rules.modulus > 2
        tones: Sequence[Tone] = ("off", "dim", "on") if dims else ("off", "on")
        texts = ("0", "1", "2") if dims else ("", "")
        tiles = [
            Tile(tones[value], texts[value], marks.get(cell, ""), cell if playable else None) if inside else Tile()
            for cell, (value, inside) in enumerate(zip(values, self.board.grid.mask))
        ]
        width = self.board.width
        rows = (tiles[at : at + width] for at in range(0, len(tiles), width))
        return Figure.of(title, rows, "lamps" if playable else "picture")

    def figure(self, position: Values, coming: int | None = None) -> Figure:
        return self._grid("", position, {} if coming is None else {coming: "once"})

    def marked(self, position: Values, marks: dict[int, str]) -> list[Figure]:
        return [self._grid("", position, marks, playable=True)]

    def board_items(self) -> Iterator[Item]:
        yield self._grid("Start", self.board.start, _press_marks(self.verdict.solution))
        if set(self.board.inside(self.board.goal)) != {self.rules.modulus - 1}:
            yield self._grid("Target", self.board.goal, {})

    def rule_items(self) -> Iterator[Item]:
        if self.rules.modulus == 2:
            yield Note("A press flips its cell and the four cells beside it.")
        else:
            yield Note("A press steps its cell and the four cells beside it from 0 to 1 to 2, and back to 0.")
        if self.board.shape:
            yield Note("A hole is no cell: it is never pressed, and a press does not reach across it.")
        goal = set(self.board.inside(self.board.goal))
        ending = "dark" if goal == {0} else "fully lit" if goal == {self.rules.modulus - 1} else "as in the target"
        yield Note(f"Every cell must end {ending}.")

    def role_items(self) -> Iterator[Item]:
        for role in ("required", "optional", "dummy"):
            if cells := self.having(role):
                yield Fact(
                    role.title(),
                    "every cell" if len(cells) == len(self.board.grid.cells) else some_of(map(self.name, cells)),
                )

    def diagnostics(self) -> Iterator[Item]:
        wrong = sum(start != goal for start, goal in zip(self.board.start, self.board.goal))
        yield Fact("Wrong at start", f"{wrong} of {counted(len(self.board.grid.cells), 'cell')}")
        if self.system.free:
            kind = "shape" if self.board.shape else "size"
            yield Note(f"Every solvable board of this {kind} has {self.system.solution_count:,} solutions.")

    def hints(self) -> Iterator[str]:
        width = self.board.width
        times = "twice" if self.rules.modulus == 2 else "three times"
        yield f"The order does not matter, and pressing a cell {times} undoes it."
        yield self.least_moves()
        if self.board.height > 1:
            yield "Work downwards: once a row's presses are made, only the cell below a wrong cell can mend it."
        for row, presses in islice(self._steady_rows(), MOST_SINGLED_OUT):
            yield f"Row {row + 1} takes {counted(presses, 'press')}."
        for cell in self.having("required")[:MOST_SINGLED_OUT]:
            once_or_twice = "once" if self.best[cell] == 1 else "twice"
            yield f"Press row {cell // width + 1}, column {cell % width + 1} {once_or_twice}."
        if self.board.height > 1:
            yield self._top_row_hint()

    def _top_row_hint(self) -> str:
        is_top = self.rules.geometry(self.board).edges[0]
        top = self.spelled(cell for cell in self.verdict.solution if is_top[cell]) or "nothing"
        where = "Of the cells with none above them" if self.board.shape else "In the top row"
        return f"{where}, one shortest solution presses {top}."

    def _steady_rows(self) -> Iterator[tuple[int, int]]:
        """Yields the rows that take the same number of presses in every solution, each with that number."""
        groups = self.system.equivalents(self.best)
        for row in sorted({y for _, y, _ in self.board.grid.cells}):
            sums = [options[:, cells // self.board.width == row].sum(axis=1) for cells, options in groups]
            if all(each.min() == each.max() for each in sums):
                yield row, sum(int(each[0]) for each in sums)
