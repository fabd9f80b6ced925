"""Classic: levers that flip lasers. The board, its rules and its challenge score."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ... import fields
from ...fields import Json
from ...interface.verdict import Verdict, stars_for
from ...labels import counted, letter, marks
from .algebra import System
from .classic_settings import MOST
from .rules import ToggleBoard, ToggleRules, Values, effects_of

POINTS_PER_MOVE = 10
MAX_BONUS = 28
MAX_PENALTY = 24


@dataclass(frozen=True)
class ClassicBoard(ToggleBoard):
    switches: tuple[Values, ...]  # the states that each flips, in rising order

    @cached_property
    def system(self) -> System:
        return System(effects_of(self.switches, len(self.start)), 2)

    @cached_property
    def overlap(self) -> int:
        """States that two or more switches share."""
        return sum(users > 1 for users in Counter(state for rule in self.switches for state in rule).values())

    @property
    def duplicates(self) -> int:
        return len(self.switches) - len(set(self.switches))

    def dummies(self, solution: Values) -> list[int]:
        """The switches that are in no solution, given any one solution."""
        optional = self.system.quiet_basis.any(axis=0)
        return [switch for switch in range(len(self.switches)) if not optional[switch] and switch not in solution]

    def challenge(self, par: int) -> int:
        states, sizes = len(self.start), list(map(len, self.switches))
        bonus = (
            12 * self.overlap // states
            + min(8, max(0, 4 * sum(sizes) // len(sizes) - 4))
            + min(8, 2 * (len(sizes) - par))
        )
        degenerate = self.duplicates + sum(size <= 1 or size == states for size in sizes)
        return max(0, POINTS_PER_MOVE * par + bonus - min(12, 4 * len(self.system.free)) - min(12, 3 * degenerate))


class ClassicRules(ToggleRules[ClassicBoard]):
    star_bands = (40, 50, 60, 80)
    move_in_words = "A lever flips each laser in its list; 1 is on."
    facts = ("challenge",)

    def read_board(self, data: Json) -> ClassicBoard:
        states = len(fields.listed(data.get("start"), "start", 1, MOST))
        start, goal = (fields.wholes(data.get(key), key, states, 1) for key in ("start", "goal"))
        rules = enumerate(fields.listed(data.get("switches"), "switches", 1, MOST))
        switches = (fields.indices(rule, f"switch {letter(index)}", states) for index, rule in rules)
        return ClassicBoard(start, goal, tuple(tuple(sorted(rule)) for rule in switches))

    def write_board(self, board: ClassicBoard) -> Json:
        return {"start": list(board.start), "goal": list(board.goal), "switches": list(map(list, board.switches))}

    def reach(self, board: ClassicBoard) -> tuple[Values, ...]:
        return board.switches

    def system(self, board: ClassicBoard) -> System:
        return board.system

    def rated(self, board: ClassicBoard, solution: Values, count: int) -> Verdict:
        score = board.challenge(len(solution))
        stars = stars_for(score, self.star_bands)
        return Verdict(True, len(solution), count, True, stars, solution, {"challenge": score})

    def settings_like(self, board: ClassicBoard) -> Json:
        opposite = all(start != goal for start, goal in zip(board.start, board.goal))
        return {
            "states": len(board.start),
            "switches": len(board.switches),
            "start": "opposite" if opposite else "mixed",
            "goal": "all_on" if all(board.goal) else "all_off",
        }

    def size_in_words(self, board: ClassicBoard) -> str:
        return f"{counted(len(board.start), 'laser')}, {counted(len(board.switches), 'lever')}"

    def picture(self, board: ClassicBoard) -> list[str]:
        states = range(len(board.start))
        rows = [
            ("laser", [str(state + 1) for state in states]),
            ("start", list(marks(board.start))),
            ("goal", list(marks(board.goal))),
            *(
                (letter(at), ["x" if state in rule else "-" for state in states])
                for at, rule in enumerate(board.switches)
            ),
        ]
        span = len(str(len(states))) + 1
        return [f"{name:6}{''.join(cell.rjust(span) for cell in cells)}" for name, cells in rows]

    def name_move(self, board: ClassicBoard, move: int) -> str:
        return letter(move)
