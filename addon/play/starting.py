"""Starts play. A large room is made ready in steps, so that the window stays live."""

import bpy
from bpy.types import Context

from ..common.steps import new_slice
from ..jobs.room_ref import CHANGED_MEANWHILE
from ..jobs.work import ApplyResult, Outcome, Work
from ..layouts.modes import parts_of
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex
from .play_mode import PlayMode


def start_play(context: Context, room: Room) -> None:
    """Plays a room, and gives play the window's mouse and keys."""
    play_mode = PlayMode(context, room)
    if not bpy.app.background:
        with play_mode.guard():
            from .controls import Controls

            Controls(play_mode)


def start_play_in_steps(room: Room) -> Work:
    """Returns the work of finding out what play will ask of a large room, and then starting it."""
    uid = room.root.session_uid
    name = room.root.name
    puzzle = room.puzzle
    look = room.look

    def apply(context: Context, results: list[None]) -> ApplyResult:
        rules = puzzle.mode.rules
        rules.moves(puzzle.board, rules.start(puzzle.board))  # the board remembers what blocks what
        yield from new_slice()
        parts_of(puzzle, look)
        yield from new_slice()
        room = SceneIndex(context.scene).find(uid)
        if room is None:
            raise SceneError(f"{name} {CHANGED_MEANWHILE}")
        start_play(context, room)
        return Outcome("")

    return Work(lambda watch: iter(()), apply, changes_scene=False)
