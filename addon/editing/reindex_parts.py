"""Keeps each object with its lever or piece when indices shift, and so whatever an artist did to it."""

from collections.abc import Iterable, Mapping, Sequence

from bpy.types import ID, Object

from ...solver_core.interface.roles import Role
from ...solver_core.packs.puzzle import Puzzle
from ..kit.meshes.checksums import is_untouched, remove_unused
from ..kit.meshes.materials import KEY
from ..layouts.modes import layout_of
from ..rooms.building.removal import dismiss
from ..rooms.changes.board_scan import BoardScan
from ..rooms.scene_index import PART, BuildRecord

Holders = Mapping[Role, Sequence[Object | None]]  # by role: the object for each new index, if there is one yet


def reindex_parts(scan: BoardScan, puzzle: Puzzle, holders: Holders) -> None:
    """Gives objects their names in `puzzle`'s layout and removes those that have none. A rebuild must follow."""
    room = scan.room
    (prefix, built, _) = scan.members.built
    parts = dict(scan.members.parts)
    wanted = {part.name: part for part in layout_of(puzzle, room.look).parts()}
    built = dict(built)
    leaving = dict[Object, Object]()  # with who inherits their dressing
    for part in scan.parts.values():
        if (part.role or (part.parent and scan.parts[part.parent].role)) in holders:
            built.pop(part.name, None)
            if part.name in parts:
                leaving[parts[part.name]] = room.root
    names: dict[Object, str] = {}
    for part in wanted.values():
        if part.role in holders and (obj := holders[part.role][part.number]):
            for old, each in {obj[PART]: obj, **scan.family(obj)}.items():
                name = part.name + old.removeprefix(obj[PART])
                if name in wanted:
                    leaving.pop(each, None)
                    names[each] = name
                    built[name] = (wanted[name].parent, scan.members.built.parts[old][1])
                else:
                    leaving[each] = obj
    old_data = [*(obj.data for obj in leaving if obj.data), *_share_meshes(scan, names)]
    groups = [([obj for obj in leaving if leaving[obj] == heir], heir) for heir in dict.fromkeys(leaving.values())]
    for objects, heir in groups:
        dismiss(objects, scan.members, scan.scene_index, heir)
    remove_unused(old_data)
    _rename(names, prefix)
    BuildRecord(prefix, built).store(room)


def _share_meshes(scan: BoardScan, objects: Iterable[Object]) -> Sequence[ID]:
    """Shift+D copies the mesh too. Returns the meshes that were given up."""
    look, kit = scan.room.style
    copies = [obj for obj in objects if obj.data and obj.data.name.startswith(f"{obj.data.get(KEY)}.")]
    copies = [obj for obj in copies if is_untouched(obj.data)]
    spent = [obj.data for obj in copies]
    for obj in copies:
        prop = scan.parts[obj[PART]].prop
        seed = scan.room.metadata.seed_for(obj[PART])
        obj.data = scan.scene_index.mesh_caches[look.theme, kit].data_for(prop, seed)
    return spent


def _rename(names: Mapping[Object, str], prefix: str) -> None:
    """One whose new name is still another's old one waits under a third. A name that the artist gave stays."""
    stale = [obj for obj, name in names.items() if obj.name != prefix + name]
    ours = [obj for obj in stale if obj.name.partition(".")[0] == prefix + obj[PART]]
    taken = {obj.name for obj in ours}
    waiting = []
    for obj in ours:
        taken.remove(obj.name)
        if prefix + names[obj] in taken:
            waiting.append(obj)
        obj.name = prefix + "~" * (prefix + names[obj] in taken) + names[obj]
    for obj in waiting:
        obj.name = prefix + names[obj]
    for obj, name in names.items():
        obj[PART] = name
