"""Long exports: the cost of a room, memory, hint data, and a second job.

Reading a peak of memory needs Linux or macOS.
"""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import bpy

import puzzle_rooms
from puzzle_rooms.addon.common.quiet import quiet
from puzzle_rooms.addon.common.wheel_exit import shut_down_at_exit
from puzzle_rooms.addon.export.batch import export
from puzzle_rooms.addon.export.formats.hints import hint_data
from puzzle_rooms.addon.export.request import ExportRequest
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.settings.look import Look

from .commands import COMMAND, command, folder
from .timing import Action, Case, line, many, ratio, ratios_table, row, seconds, shown, sizes, table, times_table

PACK = Path(folder.name, "pack.json")
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the unit of ru_maxrss


def exported(count: int, *flags: str) -> tuple[float, int]:
    """Exports rooms with the command, and returns the seconds and the peak of memory in MB."""
    puzzle_rooms.write_pack(PACK, puzzles[:count])
    began = time.perf_counter()
    words = [COMMAND, "export", PACK, "--out", f"out-{count}", *flags]
    process = subprocess.Popen(words, cwd=folder.name, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss // MEGABYTE


def against_the_bare_exporter(count: int) -> tuple[float, float]:
    """Returns the seconds for a room of our export, and of Blender's exporter alone on the same objects.

    While our export pauses after a room, that room is still in the scene.
    """
    request = ExportRequest(PACK, Path(folder.name, "glb"), puzzle_rooms.Pack(puzzles[:count]), jobs=1)
    results = export(request)
    bare_path = str(Path(folder.name, "bare.glb"))
    ours = 0.0
    bare = 0.0
    next(results)
    for _ in range(count - 1):
        ours += seconds(lambda: next(results))
        with quiet():
            bare += seconds(lambda: bpy.ops.export_scene.gltf(filepath=bare_path, export_extras=True))
    return ours / (count - 1), bare / (count - 1)


def hint_data_alone(case: Case) -> Action:
    puzzle = case.puzzle()
    return partial(hint_data, layout_of(puzzle, Look()).table, puzzle.verdict.solution)


def room_with_hint_data(case: Case) -> Action:
    puzzle_rooms.write_pack(PACK, [case.puzzle()])
    return command(f"export {PACK.name} --out hints --engine godot")


shut_down_at_exit()
puzzles = puzzle_rooms.generate_batch("all", many(300), jobs=0)
table("`export --jobs 1`, all modes", "for each room", "peak memory", "again, with nothing changed")
for count in sizes(many(30), 300):
    spent, memory = exported(count, "--jobs", "1")
    line(f"{count:,} rooms", shown(spent / count), f"{memory} MB", shown(exported(count, "--jobs", "1")[0]))

times_table("hint data")
row("working it out", hint_data_alone, seeds=1)
row("`export --engine godot`, 1 room", room_with_hint_data, ["gridlock", "klotski", "ordered"], 1, warm_up=False)

ratios_table()
ratio(f"`export --jobs 2`, {count} rooms", exported(count, "--jobs", "2", "--force")[0], "`--jobs 1`", spent)
ours, bare = against_the_bare_exporter(many(36))
ratio("a room proven, built and written as glb", ours, "Blender's exporter on the same objects", bare)
