"""Makes meshes before the rooms and levels that need them are changed. A rebuild then finds them by name.

Meshes take most of the time of a rebuild. Here each is a short step, which needs no search of the scene, and until the
last is made the work can be cancelled with nothing changed. A script, which waits for the whole, skips this.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import bpy
from bpy.types import Scene

from ...solver_core.errors import PuzzleError
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.progress import Progress
from ..common.steps import MAY_PAUSE, Steps, new_slice
from ..kit.mesh_cache import MeshCaches
from ..kit.meshes.checksums import remove_unused
from ..kit.meshes.materials import KEY
from ..layouts.architecture.merging import merged
from ..layouts.modes import layout_of, parts_of
from ..levels.members import level_members
from ..levels.plans import joined, layout_for
from ..rooms.building.build import modelling
from ..rooms.level import Level
from ..rooms.room import RoomMetadata, Style
from ..rooms.scene_index import SceneIndex


class FutureRoom(NamedTuple):
    """A room as it is about to be rebuilt."""

    puzzle: Puzzle
    style: Style  # with what its level imposes
    metadata: RoomMetadata


@contextmanager
def without_spare_meshes() -> Iterator[None]:
    """Removes, when its block ends, the meshes and lights that were modelled in it and then not used."""
    before = {data.session_uid for data in (*bpy.data.meshes, *bpy.data.lights)}
    try:
        yield
    finally:
        new = (data for data in (*bpy.data.meshes, *bpy.data.lights) if data.session_uid not in before)
        remove_unused(data for data in new if data.get(KEY) == data.name)


def modelling_rooms(rooms: Sequence[FutureRoom]) -> Steps[bool]:
    """Makes the meshes of rooms. Returns False if it was told to stop."""
    mesh_caches = MeshCaches()
    for done, (puzzle, style, metadata) in enumerate(rooms if MAY_PAUSE.get() else (), 1):
        progress = Progress(done, len(rooms), doing=f"Modelling room {done} of {len(rooms)}")
        with suppress(PuzzleError):  # the rebuild reports it
            layout = layout_of(puzzle, style.look)
            single = [*parts_of(puzzle, style.look), *layout.dressing(metadata.variant_seed)]
            parts = merged(single, [] if layout.form or style.kit else metadata.merged)
            for _ in modelling(parts, style, metadata, mesh_caches):
                if (yield progress):
                    return False
    return True


def modelling_levels(levels: Sequence[Level], scene: Scene) -> Steps[None]:
    """Makes the meshes of the ways between the rooms of levels."""
    scene_index = SceneIndex(scene)
    waiting = []
    for level in levels if MAY_PAUSE.get() else ():
        if not level.is_linked and (rooms := level.rooms(scene_index)):
            with suppress(PuzzleError):  # laying it reports it
                parts = layout_for(level.plan, joined(level.plan, level_members(level, scene_index))).parts
                waiting.append(modelling(parts, rooms[0].style, level.metadata, scene_index.mesh_caches))
    for steps in waiting:
        for _ in steps:
            yield Progress(1, 1, doing="Modelling the way between the rooms")
    if waiting:
        yield from new_slice()  # for laying them
