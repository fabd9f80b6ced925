"""Levels: joining against building the same rooms, Check Level, and export."""

from functools import partial
from pathlib import Path

import puzzle_rooms
from puzzle_rooms.solver_core.stream import fresh_seed

from .commands import command, folder
from .scene import call, empty_scene, ops
from .timing import line, many, seconds, shown, sizes, table

PACK = Path(folder.name, "pack.json")
COUNTS = sizes(many(7), 50)


def of_a_plan(plan: str, count: int) -> None:
    """Prints a row with the times of building, joining, checking and exporting a level."""
    empty_scene("all", count, "", {})
    building = seconds(partial(call, ops.import_pack, filepath=str(PACK)))
    joining = seconds(partial(call, ops.join_rooms, plan=plan.upper()))
    checking = seconds(partial(call, ops.check_level))
    export = command(f"export {PACK.name} --out {plan}-{count} --engine godot --level {plan} --game")
    times = shown(checking), shown(seconds(export)), shown(seconds(export))
    line(f"{plan}, {count} rooms", shown(building), shown(joining), f"{joining / building:.2g}", *times)


puzzle_rooms.register()
table(
    "level", "building its rooms", "Join Rooms", "ratio", "Check Level", "`export --level --game`", "again, unchanged"
)
for count in COUNTS:
    puzzle_rooms.write_pack(PACK, puzzle_rooms.generate_batch("all", count, ramp=True, jobs=0))
    for plan in ("line", "winding", "hub", "branching"):
        of_a_plan(plan, count)

table("Generate Level, winding", "time")
for count in COUNTS:
    seed = fresh_seed()
    empty_scene("all", count, seed, {})
    line(f"{count} rooms (`{seed}`)", shown(seconds(partial(call, ops.generate_level, plan="WINDING"))))
