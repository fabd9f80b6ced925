"""Restyle and Apply Kit: another look for rooms and the blockouts that follow them, and nothing else changes."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from bpy.types import Context, Scene

from ...solver_core.errors import PuzzleError
from ...solver_core.labels import counted
from ..kit.mesh_cache import MeshCaches
from ..layouts.modes import unmixed
from ..levels.animating import animate_level
from ..levels.joining import follow_rooms
from ..rooms.animation import animate
from ..rooms.building import lifecycle
from ..rooms.building.stored_board import check_moves_read
from ..rooms.level import levels_in
from ..rooms.room import Room, SceneError, Style
from ..rooms.scene_index import SceneIndex
from ..settings.look import Look
from ..window.properties import settings_of
from .blockout import restyling_blockouts
from .modelling import FutureRoom, modelling_levels, modelling_rooms, without_spare_meshes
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
    reached: set[int] = set()  # with those that were passed over
    uids = [room.root.session_uid for room in rooms]

    def style_for(room: Room) -> Style:
        unrenamed = room.puzzle.with_id(room.metadata.variant_seed or room.puzzle.id)  # so that it keeps what it drew
        look = unmixed(unrenamed, replace(room.style.look, **values))
        return Style(look, chosen.kit if "kit" in names else room.style.kit)

    def change(room: Room, scene_index: SceneIndex) -> bool:
        reached.add(room.root.session_uid)
        try:
            room.check_editable()
            if not discard_moves:
                check_moves_read(room, scene_index)
            was_animated = room.metadata.animated and room.is_proven
            lifecycle.restyle(room, style_for(room), scene_index)
            if was_animated and room.is_in_level:
                animated_levels.add(room.root.parent.name)
            elif was_animated:
                animate(room, SceneIndex(scene_index.scene))
        except PuzzleError as error:
            warnings.append(str(error))
            return False
        restyled.add(room.root.session_uid)
        return True

    def change_all(some: Iterable[Room], scene_index: SceneIndex) -> int:
        return sum(change(room, scene_index) for room in some)

    def apply(context: Context, results: list[None]) -> ApplyResult:
        scene = context.scene
        mesh_caches = MeshCaches()
        readable = [room for room in SceneIndex(scene).puzzles if room.root.session_uid in uids]
        with without_spare_meshes():
            if not (yield from modelling_rooms([_future(room, style_for(room)) for room in readable])):
                return Outcome("Nothing was changed")
            yield from room_by_room(uids, change_all, scene, mesh_caches)
            if warnings and not restyled:
                raise SceneError(warnings[0])
            lifecycle.renew_former_paints()
            yield from modelling_levels(levels_in(scene), scene)
            waiting = list(filter(SceneIndex(scene).find, set(uids) - reached))
            for name in () if waiting else names:  # the marks stay for another press, after Cancel
                setattr(settings_of(context).to_restyle, name, False)
            warnings.extend(mesh_caches.warnings + _restyle_levels(scene, animated_levels))
        warnings.extend((yield from restyling_blockouts(scene, restyled, chosen, names)))
        rest = f"; {len(waiting)} not yet" if waiting else ""
        return summed_up(f"Restyled {counted(len(restyled), 'room')}{rest}", list(dict.fromkeys(warnings)))

    return Work(lambda watch: iter(()), apply, in_place=True)


def _future(room: Room, style: Style) -> FutureRoom:
    look = style.look
    imposed = look.without_size_of(room.style.look, room.metadata.joined) if room.is_in_level else {}
    return FutureRoom(room.puzzle, style._replace(look=Look.read(look.to_json() | imposed)[0]), room.metadata)


def _restyle_levels(scene: Scene, animated: Container[str]) -> list[str]:
    """Makes the levels follow their rooms, animates again those of these names, and returns any warnings."""
    warnings = follow_rooms(scene, restyle=True)  # a kit's props may have changed under its name
    for level in levels_in(scene):
        if level.root.name in animated:
            animate_level(level, SceneIndex(scene))
    return warnings
