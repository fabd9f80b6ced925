"""Restyle and Apply Kit: another look for rooms and the blockouts that follow them, and nothing else changes."""

from collections.abc import Sequence
from dataclasses import replace

import bpy
from bpy.types import Context

from ...solver_core.errors import PuzzleError
from ...solver_core.labels import counted
from ..levels.animating import animate_level
from ..levels.joining import follow_rooms
from ..rooms.animation import animate
from ..rooms.building import lifecycle
from ..rooms.building.stored_board import check_moves_read
from ..rooms.level import levels_in
from ..rooms.room import Room, SceneError, Style
from ..rooms.scene_index import SceneIndex
from ..window.properties import settings_of
from .blockout import restyling_blockouts
from .room_by_room import room_by_room
from .work import ApplyResult, Outcome, Work, summed_up


def restyle(rooms: Sequence[Room], chosen: Style, names: Sequence[str], discard_moves: bool) -> Work:
    """Gives the rooms those settings of the chosen style that are named; "kit" names its kit.

    One bad room among many is reported and passed over; on its own it is an error.
    """
    warnings: list[str] = []
    values = {name: getattr(chosen.look, name) for name in names if name != "kit"}
    animated_levels: set[str] = set()
    restyled: set[int] = set()  # the session uids of the rooms

    def change(room: Room, scene_index: SceneIndex) -> bool:
        try:
            room.check_editable()
            if not discard_moves:
                check_moves_read(room, scene_index)
            was_animated = room.metadata.animated and room.is_proven
            kit = chosen.kit if "kit" in names else room.style.kit
            lifecycle.restyle(room, Style(replace(room.style.look, **values), kit), scene_index)
            if was_animated and room.is_in_level:
                animated_levels.add(room.root.parent.name)
            elif was_animated:
                animate(room, SceneIndex(scene_index.scene))
        except PuzzleError as error:
            warnings.append(str(error))
            return False
        restyled.add(room.root.session_uid)
        return True

    def sum_up(count: int, notices: list[str]) -> Outcome:
        if warnings and not restyled:
            raise SceneError(warnings[0])
        scene = bpy.context.scene
        for name in names:
            setattr(settings_of(bpy.context).to_restyle, name, False)
        notices += follow_rooms(scene, restyle=True)  # a kit's props may have changed under its name
        for level in levels_in(scene):
            if level.root.name in animated_levels:
                animate_level(level, SceneIndex(scene))
        warnings.extend(notices)
        return Outcome(f"Restyled {counted(len(restyled), 'room')}")

    of_rooms = room_by_room(rooms, lambda some, scene_index: sum(change(room, scene_index) for room in some), sum_up)

    def apply(context: Context, results: list[None]) -> ApplyResult:
        outcome = yield from of_rooms.apply(context, results)  # type: ignore[misc]
        warnings.extend((yield from restyling_blockouts(context.scene, restyled, chosen, names)))
        return summed_up(outcome.message, list(dict.fromkeys(warnings)))

    return of_rooms._replace(apply=apply)
