"""Stands a level in the export scene: its own parts, and then its rooms in their places."""

from pathlib import Path

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix

from ...gates.gate import Gate, gates_among
from ...levels.plans import MIRROR, Member, layout_for, sealed_by
from ...rooms import keyframes
from ...rooms.building.build import build_parts, fit_to_openings
from ...rooms.level import LEVEL_COLLECTION, PLAIN_VERSION, VERSION, Level
from ...rooms.room import LEVEL, room_of
from ...rooms.scene_index import BuildRecord, RoomObjects, SceneIndex
from ...rooms.solid import COLLIDER, SOLID, is_solid
from ..request import RoomItem
from ..source import blend_files
from ..source.levels import LevelItem
from ..source.rooms import HOLDER, ROOT
from .dressing import apply_modifiers, bring_to_origin, realise_instances
from .export_scene import ExportScene, close_cutaway, give_name
from .staged import StagedParts

LEVEL_ROOT = "Level"
ROOM_ID = "puzzle_id"  # on the node that stands for a room


def node_of(place: int) -> str:
    """The name of a room's node in a level's model. Those of its parts start with that and an underscore."""
    return f"Room{place + 1:03}"


class LevelScene(ExportScene):
    """The export scene with a level in it."""

    def stage_level(self, level: LevelItem) -> StagedParts:
        """Stages the level's own parts and dressing, in the theme and kit of its first room."""
        self.style = self._start_with_style_of(level.rooms[0])
        scene = bpy.context.scene
        of_first_room = {*bpy.data.images, *bpy.data.fonts, *bpy.data.libraries}  # it reports those itself
        root, collection = _load_level(level.blend) if level.blend else _new_root()
        collection.name = level.stem
        collection[LEVEL_COLLECTION] = True
        stored = Level(root)
        layout = layout_for(level.plan, level.members)
        keyframes.erase(collection.objects)  # so that its gates are shut, whatever the frame was
        scene_index = SceneIndex(scene, self._mesh_caches)
        if not level.blend or self.request.look or self.request.kit:
            build_parts(root, layout.parts, self.style, collection, scene_index, "")
        else:
            fit_to_openings(scene_index.members(stored), layout.parts, self.style, scene_index)
        if not level.blend:
            stored.store_plan(level.plan)
            stored.store(rooms=len(level.rooms), bounds=list(layout.bounds), sealed=sealed_by(layout))
            stored.store(version=VERSION if layout.gates else PLAIN_VERSION)
        objects = self._finish_level(stored, collection)
        parts = {part: objects[part.name] for part in layout.parts if part.name in objects}
        close_cutaway(parts)
        bpy.context.view_layer.update()
        problems = [*blend_files.missing_files(ignoring=of_first_room), *self._mesh_caches.warnings]
        return StagedParts(root, collection, parts, problems)

    def _finish_level(self, level: Level, collection: Collection) -> dict[str, Object]:
        """Turns a level that is at the origin into what a file can hold, and returns its parts by name."""
        is_live = self.request.output.model_format == "blend"  # the level can still be worked on
        realise_instances(level.root, collection, with_particles=not is_live)
        members = level.members(SceneIndex(bpy.context.scene))
        for obj in members.dressing:
            obj[SOLID] = is_solid(obj, is_architecture=True)
        self._name({LEVEL_ROOT: level.root} | members.parts, members.dressing)
        members.built._replace(prefix="").store(level)
        if not is_live:
            apply_modifiers(members.objects)
            del level.root[LEVEL]
        return members.parts

    def add_room(self, level: StagedParts, place: int, item: RoomItem, member: Member) -> None:
        """Stages a room, and makes its objects the level's."""
        scene = bpy.context.scene
        name = node_of(place)
        scene.collection.children.unlink(level.collection)  # so that the cost of a room does not grow with the level
        level.collection.use_fake_user = True
        staged = self.stage(item, alone=False)
        if self.request.output.animate:
            staged.animate()
        for obj in staged.collection.objects:
            level.collection.objects.link(obj)
            give_name(obj, name if obj == staged.root else f"{name}_{obj.name}")
        BuildRecord.of(staged.room)._replace(prefix=f"{name}_").store(staged.room)
        bpy.data.collections.remove(staged.collection)
        scene.collection.children.link(level.collection)
        staged.room.set_metadata(order=place + 1, joined=member.joined, keep=True)
        staged.root.parent = level.root
        staged.root[ROOM_ID] = member.name
        staged.root.matrix_basis = placement(member) @ staged.root.matrix_basis
        level.parts |= {part._replace(name=obj.name): obj for part, obj in staged.parts.items()}


def staged_gates(staged: StagedParts, level: LevelItem) -> list[Gate]:
    """Lists the gates of a staged level that can open."""
    planned = layout_for(level.plan, level.members).gates
    parts = {part.name: obj for part, obj in staged.parts.items()}
    own = RoomObjects(staged.root, BuildRecord.of(Level(staged.root)), parts, _dressing_of(staged))
    gates = gates_among(own, [member.key for member in level.members], planned)
    return [gate for gate in gates if gate.rooms and gate.leaves]


def _dressing_of(staged: StagedParts) -> list[Object]:
    """Lists the artist's objects in a staged level that are no room's."""
    parts = set(staged.parts.values())
    return [obj for obj in staged.collection.objects if obj not in parts and not room_of(obj)]


def add_markers(level: StagedParts, members: list[Member]) -> None:
    """Adds an Empty for each room, where the engine puts the room's own model."""
    for place, member in enumerate(members):
        marker = bpy.data.objects.new(node_of(place), None)
        marker.parent = level.root
        marker.matrix_basis = placement(member)
        marker[ROOM_ID] = member.name
        level.collection.objects.link(marker)
        give_name(marker, node_of(place))


def placement(member: Member) -> Matrix:
    """The transform in the level of a room's export, which is mirrored already if the room is."""
    return member.matrix @ MIRROR if member.is_mirrored else member.matrix


def _load_level(path: Path) -> tuple[Object, Collection]:
    collection = blend_files.append(path, HOLDER)
    bpy.context.scene.collection.children.link(collection)
    blend_files.make_local()
    root: Object = collection.pop(ROOT)
    bpy.data.batch_remove([obj for obj in collection.objects if COLLIDER in obj])  # of an earlier export
    bring_to_origin(root, collection)
    return root, collection


def _new_root() -> tuple[Object, Collection]:
    root = bpy.data.objects.new(LEVEL_ROOT, None)
    collection = bpy.data.collections.new(LEVEL_ROOT)
    root[LEVEL] = "{}"
    collection.objects.link(root)
    bpy.context.scene.collection.children.link(collection)
    return root, collection
