"""Rooms of small typed boards, for tests that must not depend on what a generator draws."""

from functools import cache

import bpy
from artist import panel
from typed_boards import board_text

import puzzle_rooms
from puzzle_rooms.addon.common.steps import finished
from puzzle_rooms.addon.rooms.building.add_rooms import add_rooms
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.window import viewport
from puzzle_rooms.solver_core.packs.pack import Pack
from puzzle_rooms.solver_core.packs.verify import verify


@cache
def proven(mode, text):
    """Returns the pack entry of a typed board. It has a seed, as that of a generated board does."""
    [checked] = verify(puzzle_rooms.read_text(text, mode=mode).puzzles)
    return checked.puzzle.entry | {"seed": "typed"}


def typed_room(mode="classic", text="", shell=False):
    """Builds `text`, or else the mode's harder board, as a selected candidate in one undo step, as Generate does."""
    scene_index = SceneIndex(bpy.context.scene)
    name = f"{mode}-{len(scene_index.rooms) + 1}"
    puzzle = puzzle_rooms.Puzzle.read(proven(mode, text or board_text(mode, 1)) | {"id": name})
    panel().look.shell = shell
    bpy.ops.ed.undo_push()
    [room] = finished(add_rooms(scene_index, Pack([puzzle]), panel().read_style()))
    viewport.select(bpy.context, [room.root])
    bpy.ops.ed.undo_push()
    return room
