"""Gives a saved level the look that an export's flags ask for, before it is checked and written.

A look can change the size of a room, and with it where every other room and corridor must be. So the level is laid
again in the open file, as Restyle would lay it, and what is proven is what is exported.
"""

from collections.abc import Container
from dataclasses import replace

import bpy
from bpy.types import Collection

from ....solver_core.errors import InputError, PuzzleError
from ....solver_core.fields import Json
from ...blockout.styles import KIT, following
from ...blockout.theming import Theming
from ...common.steps import finished
from ...layouts.modes import unmixed
from ...levels.joining import updating
from ...levels.members import level_members
from ...levels.plans import Member, check_members, joined
from ...rooms.building.build import rebuild
from ...rooms.building.stored_board import check_moves_read
from ...rooms.level import Level
from ...rooms.room import Room, SceneError, Style
from ...rooms.scene_index import SceneIndex
from ...settings.look import Look


def restyle_level(level: Level, changes: Json, scene_index: SceneIndex) -> None:
    """Applies these look settings to the level and all its rooms, or raises InputError if they would break it."""
    before = level_members(level, scene_index) if changes else []
    members = [_restyled(member, changes) for member in before]
    if all(new.look == old.look for new, old in zip(members, before)):
        return
    check_members(level.data.plan, members)
    members = joined(level.plan, members)
    try:
        _check_can_be_rebuilt(level, scene_index)
    except PuzzleError as error:
        if any(new.layout.extent() != old.layout.extent() for new, old in zip(members, before)):
            raise InputError(f"these look settings resize its rooms, but it cannot be laid again: {error}") from None
        return  # each room takes the look when it is staged, and stays in its place
    for room, member in zip(level.rooms(scene_index), members):
        room.set_style(room.style._replace(look=member.look))
        room.set_metadata(joined=member.joined)
        rebuild(room, scene_index)
    scene_index.refresh()
    list(updating(level, scene_index, restyle=True))
    scene_index.refresh()


def imposed_after(level: Level, changes: Json, scene_index: SceneIndex) -> dict[Room, Json]:
    """Returns what the level would impose on each room after `restyle_level`, and changes nothing.

    It is empty if the level cannot take these look settings.
    """
    rooms = level.rooms(scene_index)
    if not rooms:  # in this scene, which shows only an instance of it
        return {}
    try:
        _check_can_be_rebuilt(level, scene_index)
        members = [_restyled(member, changes) for member in level_members(level, scene_index)]
        check_members(level.data.plan, members)
        return {room: each.joined for room, each in zip(rooms, joined(level.plan, members))}
    except PuzzleError:
        return {}


def restyle_blockouts(
    rooms: Container[Room], changes: Json, kit: Collection | None, scene_index: SceneIndex
) -> list[str]:
    """Gives the themed meshes that follow these rooms the look settings, and any kit. Returns warnings."""
    names = [*changes, KIT] if kit else list(changes)
    styles = following(rooms, Style(Look.read(changes)[0], kit), names, scene_index) if names else {}
    if not styles:
        return []
    theming = Theming(scene_index.scene, styles)
    finished(theming.running())
    bpy.context.view_layer.update()
    scene_index.refresh()
    return theming.warnings


def _restyled(member: Member, changes: Json) -> Member:
    look = unmixed(member.puzzle, replace(member.look, **changes))
    return member._replace(look=look, joined=look.without_size_of(member.look, member.joined))


def _check_can_be_rebuilt(level: Level, scene_index: SceneIndex) -> None:
    level.check_editable()
    for room in level.rooms(scene_index):
        room.check_editable()
        if not room.is_proven:
            raise SceneError(f"the puzzle of {room.root.name} was changed by hand; verify it first")
        check_moves_read(room, scene_index)
