"""Pins, Easier and Harder, and courses, in Python, on the command line and in the panel."""

import warnings
from collections.abc import Callable
from functools import partial

import bpy

import puzzle_rooms
from puzzle_rooms.solver_core.stream import fresh_seed

from .commands import command
from .scene import call, empty_scene, ops
from .timing import MODES, Action, Case, line, many, row, seconds, shown, sizes, table, times_table

PINS = (0, 1)


def in_python(function: Callable[..., object], **options: object) -> Callable[[Case], Action]:
    def prepare(case: Case) -> Action:
        return partial(function, case.puzzle(), **options)

    return prepare


def in_the_panel(operator: Callable[..., object]) -> Callable[[Case], Action]:
    def prepare(case: Case) -> Action:
        empty_scene(case.mode, 1, case.seed, case.settings)
        call(ops.generate)
        return partial(call, operator)

    return prepare


def of_a_course(count: int) -> None:
    """Prints a row with the times of one course through each interface."""
    seed = fresh_seed()
    empty_scene("all", count, seed, {})
    bpy.context.scene.puzzle_rooms.teach = True
    actions = (
        partial(puzzle_rooms.generate_batch, "all", count, seed=seed, teach=True),
        command(f"generate --mode all --count {count} --seed {seed} --teach --out course.json"),
        partial(call, ops.generate),
    )
    line(f"{count} rooms (`{seed}`)", *(shown(seconds(action)) for action in actions))


puzzle_rooms.register()
times_table("steering")
for mode in MODES[: many(len(MODES))]:
    row(f"`reroll` {mode}, with two pins", in_python(puzzle_rooms.reroll, pinned=PINS), [mode])
    row(f"`easier` {mode}", in_python(puzzle_rooms.easier), [mode])
    row(f"`harder` {mode}", in_python(puzzle_rooms.harder), [mode])
row("Easier", in_the_panel(ops.easier), seeds=1)
row("Harder", in_the_panel(ops.harder), seeds=1)

table("a course", "`generate_batch`", "`generate`", "Generate")
warnings.simplefilter("ignore", UserWarning)  # that a short course leaves out modes
for count in sizes(3, 21):
    of_a_course(count)
