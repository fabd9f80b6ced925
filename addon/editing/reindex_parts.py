"""Keeps each object with its lever or piece when indices shift, and so whatever an artist did to it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from bpy.types import ID, Object

from ...solver_core.interface.roles import Role
from ...solver_core.packs.puzzle import Puzzle
from ..kit.meshes.checksums import is_untouched, remove_unused
from ..kit.meshes.materials import KEY
from ..layouts.modes import parts_of
from ..layouts.parts import Part
from ..rooms.building.removal import dismiss
from ..rooms.changes.board_scan import BoardScan
from ..rooms.scene_index import PART, BuildRecord

Holders = Mapping[Role, Sequence[Object | None]]  # by role: the object for each new index, if there is one yet


def reindex_parts(scan: BoardScan, puzzle: Puzzle, holders: Holders) -> None:
    """Gives objects their names in `puzzle`'s layout and removes those that have none. A rebuild must follow."""
    record = scan.members.built
    wanted = {part.name: part for part in parts_of(puzzle, scan.room.look)}
    settled = _settled(scan, wanted, holders)
    renumbered = _names_with_roles(scan, holders, settled)
    changing = [part for part in wanted.values() if part.role in holders and part.name not in settled]
    built = {name: entry for name, entry in record.parts.items() if name not in renumbered}
    # Each object that goes, with the one that inherits its dressing.
    heirs = {scan.members.parts[name]: scan.room.root for name in renumbered if name in scan.members.parts}
    names: dict[Object, str] = {}
    for holder, obj, old_name, name in _new_names(scan, changing, holders):
        if name in wanted:
            heirs.pop(obj, None)
            names[obj] = name
            built[name] = (wanted[name].parent, record.parts[old_name][1])
        else:
            heirs[obj] = holder
    old_data: list[ID] = [obj.data for obj in heirs if obj.data]
    old_data += _share_meshes(scan, names)
    _dismiss_all(scan, heirs)
    remove_unused(old_data)
    _rename(names, record.prefix)
    if built != record.parts or names:
        BuildRecord(record.prefix, built).store(scan.room)


def _settled(scan: BoardScan, wanted: Mapping[str, Part], holders: Holders) -> set[str]:
    """Names the parts that keep their objects, their names and all their child parts, as most of a large board do."""
    standing = scan.members.parts
    prefix = scan.members.built.prefix
    kept = {
        name
        for name, part in wanted.items()
        if part.role in holders and name in standing and holders[part.role][part.number] == standing[name]
    }
    renamed = {name for name in kept if standing[name].name != prefix + name}
    leaving = scan.parts.keys() - (wanted.keys() & standing.keys())
    return kept - renamed - {scan.parts[name].parent for name in leaving}


def _names_with_roles(scan: BoardScan, roles: Container[Role], settled: Container[str]) -> dict[str, None]:
    """Returns, as an ordered set, the names of the parts that have one of these roles or whose parents do.

    Those that are `settled` are left out, with their child parts.
    """
    owners = {name for name, part in scan.parts.items() if part.role in roles and name not in settled}
    return {name: None for name, part in scan.parts.items() if (name if part.role else part.parent) in owners}


def _new_names(scan: BoardScan, wanted: Iterable[Part], holders: Holders) -> Iterator[tuple[Object, Object, str, str]]:
    """Yields each holder with itself and with each of its child parts, and that object's old and new name."""
    for part in wanted:
        if part.role and (holder := holders[part.role][part.number]):
            for old_name, obj in {holder[PART]: holder, **scan.family(holder)}.items():
                yield holder, obj, old_name, part.name + old_name.removeprefix(holder[PART])


def _dismiss_all(scan: BoardScan, heirs: Mapping[Object, Object]) -> None:
    by_heir = defaultdict(list)
    for obj, heir in heirs.items():
        by_heir[heir].append(obj)
    for heir, objects in by_heir.items():
        dismiss(objects, scan.members, scan.scene_index, heir)


def _share_meshes(scan: BoardScan, objects: Iterable[Object]) -> Sequence[ID]:
    """Gives duplicates the shared mesh again, since Shift+D copies it too. Returns the meshes that were given up."""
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
    """Gives objects their new part names.

    An object whose new name is still another's old one waits under a third. A name that the artist gave stays.
    """
    stale = [obj for obj, name in names.items() if obj.name != prefix + name]
    ours = [obj for obj in stale if obj.name.partition(".")[0] == prefix + obj[PART]]
    taken = {obj.name for obj in ours}
    waiting = []
    for obj in ours:
        taken.remove(obj.name)
        if prefix + names[obj] in taken:
            waiting.append(obj)
            obj.name = f"{prefix}~{names[obj]}"
        else:
            obj.name = prefix + names[obj]
    for obj in waiting:
        obj.name = prefix + names[obj]
    for obj, name in names.items():
        obj[PART] = name
