"""Cases on fresh seeds, clocks and tables."""

import sys
import time
from collections.abc import Callable, Iterable
from statistics import mean
from typing import Any, NamedTuple, TypeVar

import puzzle_rooms
from puzzle_rooms.solver_core.stream import fresh_seed

Action = Callable[[], object]
Size = TypeVar("Size")

TEN_TIMES = {  # the cells or the rules of the default board, or else the mode's limit
    "classic": dict(states=20, switches=20),
    "ordered": dict(states=20, switches=32),
    "lights_out": dict(width=16, height=16),
    "trilight": dict(width=13, height=13),
    "gridlock": dict(width=8, height=8),
    "klotski": dict(width=8, height=8),
    "clear": dict(width=25, height=25),
}
SMOKE = "--smoke" in sys.argv
MODES = tuple(puzzle_rooms.MODES)


def many(count: int) -> int:
    """Returns the count, or at most two in a smoke run."""
    return min(count, 2) if SMOKE else count


def sizes(small: Size, large: Size) -> list[Size]:
    """Returns both sizes, or only the small one in a smoke run."""
    return [small] if SMOKE else [small, large]


class Case(NamedTuple):
    """One input to time: a mode and a seed, at the usual size or at ten times that."""

    mode: str
    seed: str
    times: int  # the usual size: 1 or 10

    @property
    def settings(self) -> dict[str, Any]:
        return TEN_TIMES[self.mode] if self.times > 1 else {}

    def puzzle(self) -> puzzle_rooms.Puzzle:
        return puzzle_rooms.generate(self.mode, seed=self.seed, **self.settings)


def seconds(action: Action) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def shown(time: float) -> str:
    """Writes seconds for a table, in a unit that suits them."""
    if time >= 1:
        return f"{time:.2f} s"
    decimals = 0 if time >= 0.01 else 1
    return f"{time * 1000:.{decimals}f} ms"


def line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    line(*headings)
    line(*["---"] * len(headings))


def times_table(title: str) -> None:
    table(title, "usual: mean", "slowest", "ten times: mean", "slowest")


def row(
    name: str, prepare: Callable[[Case], Action], modes: Iterable[str] = MODES, seeds: int = 2, warm_up: bool = True
) -> None:
    """Prints the mean and the slowest time at each size. `prepare` is not timed, but the action it returns is."""
    cells = []
    modes = list(modes)
    if SMOKE:
        modes = modes[:1]
    if warm_up:
        prepare(Case(modes[0], fresh_seed(), 1))()  # imports and caches
    for times in sizes(1, 10):
        cases = [Case(mode, fresh_seed(), times) for mode in modes for _ in range(many(seeds))]
        spent = {case: seconds(prepare(case)) for case in cases}
        worst = max(spent, key=spent.__getitem__)
        cells += [shown(mean(spent.values())), f"{shown(spent[worst])} ({worst.mode} `{worst.seed}`)"]
    line(name, *cells)


def ratios_table() -> None:
    table("what", "against", "times", "ratio")


def ratio(name: str, ours: float, yardstick: str, theirs: float) -> None:
    line(name, yardstick, f"{shown(ours)}, {shown(theirs)}", f"{ours / theirs:.2g}")


def best(action: Action, runs: int = 7) -> float:
    return min(seconds(action) for _ in range(many(runs)))
