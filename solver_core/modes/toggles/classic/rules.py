"""Classic: levers that flip lasers. The board and its rules."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .... import fields
from ....fields import Json
from ....labels import counted, letter, marks
from ...common.challenge import Rating
from ...common.relabelling import StandardForm, standard_form
from ..algebra import Digits, LinearSystem
from ..rules import ToggleBoard, ToggleRules, Values, effects_of
from .challenge import rate_classic
from .settings import MOST


@dataclass(frozen=True)
class ClassicBoard(ToggleBoard):
    switches: tuple[Values, ...]  # the states that each flips, in rising order

    @cached_property
    def system(self) -> LinearSystem:
        return LinearSystem(effects_of(self.switches, len(self.start)), 2)

    @cached_property
    def overlap(self) -> int:
        """The number of states that two or more switches share."""
        return sum(users > 1 for users in Counter(state for rule in self.switches for state in rule).values())

    @property
    def duplicates(self) -> int:
        return len(self.switches) - len(set(self.switches))

    @property
    def idle_states(self) -> int:
        """The number of states that no switch flips."""
        return len(self.start) - len({state for rule in self.switches for state in rule})

    def dummies(self, solution: Values) -> list[int]:
        """Lists the switches that are in no solution, given any one solution."""
        optional = self.system.quiet_basis.any(axis=0)
        return [switch for switch in range(len(self.switches)) if not optional[switch] and switch not in solution]

    @property
    def masks(self) -> list[int]:
        return [sum(1 << state for state in rule) for rule in self.switches]

    @property
    def wanted(self) -> int:
        """The states that must flip, as a bit mask."""
        return sum(1 << state for state, (start, goal) in enumerate(zip(self.start, self.goal)) if start != goal)

    @cached_property
    def standard_form(self) -> StandardForm:
        kinds = [2 * start + goal for start, goal in zip(self.start, self.goal)]
        return standard_form(kinds, [tuple((state, 0) for state in rule) for rule in self.switches])


@lru_cache(1)  # the generator and the search each ask about a draft
def _rating(board: ClassicBoard, par: int) -> Rating:
    masks = board.masks
    different = [masks[switch] for switch in board.standard_form.order if masks[switch]]
    return rate_classic(board.wanted, masks, different, par, board.system.rank)


class ClassicRules(ToggleRules[ClassicBoard]):
    move_in_words = "A lever flips each laser in its list; 1 is on."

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

    def system(self, board: ClassicBoard) -> LinearSystem:
        return board.system

    def rating(self, board: ClassicBoard, best: Digits) -> Rating:
        return _rating(board, int(best.sum()))

    def identity(self, board: ClassicBoard) -> object:
        return board.standard_form.table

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
