"""Mixed ramps, shapes, bent pieces, paths and large boards. A row takes one seed through every interface."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import puzzle_rooms
from puzzle_rooms.solver_core.stream import fresh_seed

from .commands import command, folder
from .scene import call, empty_scene, ops
from .timing import line, many, seconds, shown, sizes, table

PACK = Path(folder.name, "pack.json")
BOARDS = [  # a name, the mode, its settings, and a small and a large size
    ("a heart in Lights Out", "lights_out", dict(shape="heart"), (7, 6), (16, 16)),
    ("a circle in Gridlock", "gridlock", dict(shape="circle"), (6, 6), (8, 8)),
    ("a solid heart in Clear", "clear", dict(shape="heart", fill=1), (11, 10), (60, 52)),
    ("Klotski with 2 bent pieces", "klotski", dict(bent_pieces=2), (4, 5), (6, 6)),
    ("Klotski counting paths", "klotski", dict(counting="paths"), (4, 5), (6, 6)),
    ("flat Clear with snakes", "clear", dict(snake_ratio=0.5), (10, 10), (100, 100)),
    ("a Clear lattice", "clear", {}, (5, 5, 5), (24, 24, 24)),
]


def through_every_interface(name: str, mode: str, count: int, settings: dict[str, Any]) -> None:
    """Prints a row with the time of one request in Python, on the command line and in the panel."""
    seed = fresh_seed()
    ramp = mode == "all"
    puzzles: list[puzzle_rooms.Puzzle] = []
    flags = "".join(f" --{key.replace('_', '-')} {value}" for key, value in settings.items())
    if ramp:
        flags += " --ramp"
    empty_scene(mode, count, seed, settings)
    times = [
        seconds(action)
        for action in (
            lambda: puzzles.extend(puzzle_rooms.generate_batch(mode, count, seed=seed, ramp=ramp, **settings)),
            lambda: list(map(puzzle_rooms.solve, puzzles)),
            command(f"generate --mode {mode} --count {count} --seed {seed} --out {PACK.name}{flags}"),
            command(f"verify {PACK.name}"),
            command(f"export {PACK.name} --out {seed} --engine godot"),
            partial(call, ops.generate),
        )
    ]
    near_miss = ", a near miss" if any(puzzle.misses for puzzle in puzzles) else ""
    line(
        f"{name} (`{seed}`{near_miss})", *map(shown, times), f"{largest_table(Path(folder.name, seed)) / 1000:,.0f} kB"
    )


def largest_table(exported: Path) -> int:
    """Returns the size of the largest exported table, in bytes of JSON without spaces."""
    tables = (json.loads(path.read_bytes())["puzzles"][0]["export"]["table"] for path in exported.glob("*.json"))
    return max(len(json.dumps(each, separators=(",", ":"))) for each in tables)


puzzle_rooms.register()
puzzle_rooms.generate_batch("all", 7, seed="imports")
table("feature", "`generate_batch`", "`solve`", "`generate`", "`verify`", "`export`", "Generate", "largest table")
for count in sizes(many(7), 70):
    through_every_interface(f"a ramp of {count} in all modes", "all", count, {})
for name, mode, settings, small, large in BOARDS:
    for size in sizes(small, large):
        sides = dict(zip(("width", "height", "depth"), size))
        through_every_interface(f"{name}, {'×'.join(map(str, size))}", mode, 1, settings | sides)
