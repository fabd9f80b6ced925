"""The settings and presets of Classic."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import comb
from typing import Self

from ....errors import InputError
from ....fields import Json
from ....interface.settings import ParSettings, setting
from ....labels import letter, marks, read_marks

MOST = 32  # states, and switches
STARTS = ("opposite", "mixed")
LETTERS = [letter(index) for index in range(MOST)]


def read_levers(solution: str, run_together: bool) -> list[int]:
    """Reads letters such as `A,D,E`. With `run_together` each is one character, so `ADE` will do."""
    names = re.findall(r"[^\s,;+]" if run_together else r"[^\s,;+]+", solution.upper())
    if strange := [name for name in names if name not in LETTERS]:
        raise InputError(f"solution has {strange[0]!r}; write lever letters, such as A,D,E")
    if len(set(names)) < len(names):
        raise InputError(f"solution {solution!r} names a lever twice, which cancels it")
    return sorted(map(LETTERS.index, names))


@dataclass(frozen=True)
class ClassicSettings(ParSettings):
    states: int = setting(6, "Lasers", "How many lasers (states) bar the door", 2, MOST)
    switches: int = setting(6, "Levers", "How many levers (switches) there are", 2, MOST)
    solution_style: str = setting(
        "any",
        "Solutions",
        "How many lever sets win: single (1), few (2 to 4), many (8 or more) or any",
        choices=("any", "single", "few", "many"),
    )
    dummies: str = setting("allow", "Dummies", "Levers that are in no solution", choices=("none", "allow", "require"))
    deducible: bool = setting(
        False, "No Guessing", "Each lever can be reasoned out in turn, from one laser or by comparing two"
    )
    start: str = setting(
        "opposite",
        "Start",
        "The lasers at the start: opposite (of the goal), mixed, or a row such as #.## where # is on",
        suggestions=STARTS,
        advanced=True,
    )
    goal: str = setting(
        "all_off", "Goal", "The lasers that open the door", choices=("all_off", "all_on"), advanced=True
    )
    solution: str = setting(
        "", "Solution", "Levers that must be a shortest solution, such as A,D,E; empty accepts any", advanced=True
    )
    states_per_switch_min: int = setting(
        0, "Flips Min", "The fewest lasers that a lever flips; 0 is automatic", 0, MOST, advanced=True
    )
    states_per_switch_max: int = setting(
        0, "Flips Max", "The most lasers that a lever flips; 0 is automatic", 0, MOST, advanced=True
    )
    overlap_min: int = setting(
        0, "Overlap Min", "The fewest lasers that two or more levers share", 0, MOST, advanced=True
    )
    forbid_single_state: bool = setting(False, "No One-Laser Levers", "No lever flips just one laser", advanced=True)
    forbid_all_state: bool = setting(False, "No All-Laser Levers", "No lever flips every laser", advanced=True)
    forbid_duplicates: bool = setting(False, "No Twin Levers", "No two levers flip the same lasers", advanced=True)

    @classmethod
    def implied(cls, typed: Json) -> Json:
        start = typed.get("start", "").lower()
        implied = {}
        if re.fullmatch(r"[#.01\s]+", start):
            implied["states"] = len(read_marks(start, "start"))
        if levers := read_levers(typed.get("solution", ""), typed.get("switches", 0) <= 26):
            implied["switches"] = max(cls.switches, levers[-1] + 1)
            implied.setdefault("states", max(cls.states, len(levers)))
        return implied

    @classmethod
    def over_preset(cls, preset: Json, values: Mapping[str, object]) -> Json:
        merged = preset | dict(values)
        settings, _ = cls.read(merged)
        has_several_solutions = settings.switches > settings.states or settings.solution_style in ("few", "many")
        if has_several_solutions and "deducible" not in values:
            merged.pop("deducible", None)
        return merged

    def ceilings(self) -> Iterator[tuple[str, int]]:
        return ((name, self.states) for name in ("states_per_switch_min", "states_per_switch_max", "overlap_min"))

    def checked(self) -> Self:
        start = self.start.lower() or STARTS[0]
        levers = self.levers()
        if start not in STARTS:
            start = marks(read_marks(start, f"start, which is neither {' nor '.join(STARTS)},"))
            if len(start) != self.states:
                raise InputError(f"start {start} has {len(start)} lasers, but states is {self.states}")
        if levers and levers[-1] >= self.switches:
            raise InputError(f"solution names lever {letter(levers[-1])}, but the last is {letter(self.switches - 1)}")
        return replace(self, start=start, solution=",".join(map(letter, levers)))

    @property
    def fewest_dummies(self) -> int:
        return 1 if self.dummies == "require" else 0

    def levers(self) -> list[int]:
        """Lists the levers that must be a shortest solution; empty if any will do."""
        return read_levers(self.solution, self.switches <= 26)

    def goal_values(self) -> tuple[int, ...]:
        return (int(self.goal == "all_on"),) * self.states

    def start_values(self) -> tuple[int, ...] | None:
        """Returns the lasers at the start, or None if the generator may mix them."""
        if self.start in STARTS:
            return None if self.start == "mixed" else tuple(1 - value for value in self.goal_values())
        return read_marks(self.start, "start")

    def sizes(self) -> range:
        """Returns how many states one switch may flip."""
        fewest = 2 if self.forbid_single_state else 1
        most = self.states - 1 if self.forbid_all_state else self.states
        return range(max(self.states_per_switch_min, fewest), min(self.states_per_switch_max or MOST, most) + 1)

    def usual_pars(self) -> tuple[int, int]:
        """Returns pars of about two thirds of the levers that can matter; fewer where spare ones bring shortcuts."""
        rank = min(self.states, self.switches)
        high = max(2, rank // 3, min((2 * rank + 2) // 3, rank - (self.switches - rank + 1) // 3))
        return max(2, high - 1 - rank // 8), high

    def rules_of_size(self, sizes: range) -> int:
        """Counts the different switches that flip one of these numbers of states."""
        return sum(comb(self.states, size) for size in sizes)


def auto(settings: ClassicSettings) -> Json:
    """Returns a rule shape and a window that suit the number of states and switches."""
    states = settings.states
    switches = settings.switches
    par_min, par_max = settings.usual_pars()
    widest = min(max(states - 1, 2), max(3, 1 + states // 3, -(-3 * states // (2 * par_min))))
    roomy = settings.rules_of_size(range(2, widest + 1)) >= 2 * switches
    return {
        "states_per_switch_min": 2 if roomy else 1,
        "states_per_switch_max": widest if roomy else states,
        "overlap_min": min(states // 2, 2 * (switches - 2)),
        **dict.fromkeys(("forbid_single_state", "forbid_all_state", "forbid_duplicates"), roomy),
        **settings.window.moved_to(par_min, par_max),
    }


CLEAN_RULES = dict(forbid_single_state=True, forbid_all_state=True, forbid_duplicates=True)
FAIR_RULES = dict(CLEAN_RULES, deducible=True)

CLASSIC_PRESETS: dict[str, Json] = {
    "first": dict(states=5, switches=4, par_target=2, solution_style="single", stars=1, deducible=True),
    "easy": dict(states=5, switches=5, par_target=3, forbid_duplicates=True, stars=2, deducible=True),
    "medium": dict(states=6, switches=6, par_min=3, par_max=4, solution_style="single", stars=3, **FAIR_RULES),
    "hard": dict(states=8, switches=8, par_target=5, unique=True, overlap_min=7, stars=4, **FAIR_RULES),
    "expert": dict(states=12, switches=12, par_min=6, par_max=8, unique=True, stars=5, **CLEAN_RULES),
}
