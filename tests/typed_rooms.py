"""Rooms of small typed boards, for tests that must not depend on what a generator draws."""

from functools import cache

import bpy
from artist import panel

import puzzle_rooms
from puzzle_rooms.addon.common.steps import finished
from puzzle_rooms.addon.rooms.building.add_rooms import add_rooms
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.window import viewport
from puzzle_rooms.solver_core.packs.pack import Pack
from puzzle_rooms.solver_core.packs.verify import verify

BOARDS = {
    "classic": "A: 12\nB: 23\nC: 34\nD: 15\nE: 5",
    "ordered": "goal: ###\nA: needs 2, turns 3\nB: needs 1 -3, turns 2\nC: turns 1",
    "lights_out": "##./.##/..#",
    "trilight": "120/221/012",
    # The hero, A, has one free cell ahead. B or E must make way for C, and D must move too.
    "gridlock": "..BB../...C../AA.C.D/.....D/...EE./FF....",
    "klotski": "BAAC/BAAC/.DE./....",
    "clear": "size: 4x3\n1: block r1c1 R right\n2: snake r2c3 UR right\n3: block r3c1 up",
}


@cache
def proven(mode, text):
    """Returns the pack entry of a typed board. It has a seed, as that of a generated board does."""
    [checked] = verify(puzzle_rooms.read_text(text, mode=mode).puzzles)
    return checked.puzzle.entry | {"seed": "typed"}


def typed_room(mode="classic", text="", shell=False):
    """Builds a board as a candidate, selects it and pushes an undo step, as Generate does."""
    scene_index = SceneIndex(bpy.context.scene)
    name = f"{mode}-{len(scene_index.rooms) + 1}"
    puzzle = puzzle_rooms.Puzzle.read(proven(mode, text or BOARDS[mode]) | {"id": name})
    panel().look.shell = shell
    bpy.ops.ed.undo_push()
    [room] = finished(add_rooms(scene_index, Pack([puzzle]), panel().read_style()))
    viewport.select(bpy.context, [room.root])
    bpy.ops.ed.undo_push()
    return room
