"""Makes trim and props give way in the window, a moment after the artist has changed a wall, a floor or a ceiling."""

import re
import time
from contextlib import suppress

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Mesh, Object, Scene

from ...solver_core.errors import PuzzleError
from ..common.state import State, Until
from ..kit.meshes.checksums import seems_untouched
from ..rooms.building.build import fit_to_openings
from ..rooms.level import level_of
from ..rooms.room import Structure, room_of
from ..rooms.scene_index import PART, RoomObjects, SceneIndex
from .background import SLICE_SECONDS, BackgroundState, is_mid_gesture

WAIT_SECONDS = 0.25
BACKS_DRESSING = re.compile(r"(?!.*Decor_).*(Wall_\w+|Floor|Ceiling)")  # the names of such parts


class ChangedShells(State):
    """The rooms and levels whose shells have changed since they were last looked at."""

    until = Until.LOAD

    def __init__(self) -> None:
        self.uids: set[int] = set()  # of their roots
        self.has_waited = False  # for other work, whose last slice is long enough by itself

    def close(self) -> None:
        if bpy.app.timers.is_registered(tick):
            bpy.app.timers.unregister(tick)


@persistent
def on_update(_: Scene, depsgraph: Depsgraph) -> None:
    """Notes which shells have changed. A handler must not change the scene, so a timer does the rest."""
    if bpy.app.background:
        return
    for update in depsgraph.updates:
        obj = update.id.original
        if not isinstance(obj, Object) or not BACKS_DRESSING.fullmatch(str(obj.get(PART))):
            continue
        if owner := room_of(obj) or level_of(obj):
            ChangedShells.get().uids.add(owner.root.session_uid)
    if ChangedShells.get().uids and not bpy.app.timers.is_registered(tick):
        bpy.app.timers.register(tick, first_interval=WAIT_SECONDS)


def tick() -> float | None:
    """Fits the changed shells for a slice of time, and returns when to be called again."""
    windows = bpy.context.window_manager.windows
    running = BackgroundState.get().running
    shells = ChangedShells.get()
    has_waited = shells.has_waited
    shells.has_waited = bool(running and running.applying)
    if has_waited or shells.has_waited or any(map(is_mid_gesture, windows)):
        return WAIT_SECONDS
    uids = shells.uids
    for scene in {window.scene for window in windows}:
        scene_index = SceneIndex(scene)
        roots = [obj for obj in scene.objects if obj.session_uid in uids]
        deadline = time.monotonic() + SLICE_SECONDS
        for root in roots:
            with suppress(PuzzleError):  # a linked or damaged one stays as it is
                fit_openings_of(root, scene_index)
            uids.discard(root.session_uid)
            if time.monotonic() > deadline:
                return WAIT_SECONDS
    uids.clear()
    return None


def has_a_changed_shell(objects: RoomObjects) -> bool:
    """Returns whether a part is missing, or a wall, a floor or a ceiling differs from how it was built."""
    if objects.built.parts.keys() - objects.parts.keys():
        return True
    for name, obj in objects.parts.items():
        if not (BACKS_DRESSING.fullmatch(name) and isinstance(obj.data, Mesh)):
            continue
        if obj.modifiers or obj.hide_render or objects.is_moved(name) or not seems_untouched(obj.data):
            return True
    return False


def fit_openings_of(root: Object, scene_index: SceneIndex) -> None:
    """Makes the trim and props of a room or a level give way to its openings."""
    from ..levels.joining import planned_parts

    structure = Structure(root)
    if not structure.metadata.has_openings and not has_a_changed_shell(scene_index.members(structure)):
        return
    room = room_of(root)
    level = level_of(root)
    if room and room.root == root:
        room.check_editable()
        if room.is_proven:
            fit_to_openings(scene_index.members(room), room.planned_parts(), room.style, scene_index)
    elif level and (rooms := level.rooms(scene_index)):
        level.check_editable()
        fit_to_openings(scene_index.members(level), planned_parts(level, scene_index), rooms[0].style, scene_index)
