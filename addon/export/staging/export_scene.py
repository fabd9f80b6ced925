"""Stands one room at a time in the scene: alone, with its root at the origin, and under its final names."""

from pathlib import Path

import bpy
from bpy.types import ID, Collection, Object

from ...common.steps import finished
from ...kit.mesh_cache import MeshCaches
from ...kit.meshes.checksums import is_untouched
from ...kit.meshes.materials import KEY
from ...layouts.modes import layout_of
from ...layouts.parts import Part
from ...rooms.animation import remove_animation
from ...rooms.building.build import building, fit_to_openings, outlasting_walls, rebuild
from ...rooms.building.lifecycle import new_room
from ...rooms.building.removal import remove
from ...rooms.building.separating import separate
from ...rooms.building.stored_board import show_stored_board
from ...rooms.changes.board_scan import BoardScan
from ...rooms.collections import own_collection
from ...rooms.collider_names import without_prefix
from ...rooms.cutaway import set_cutaway
from ...rooms.part_binding import PartBinding
from ...rooms.rest_poses import restore_rest_poses
from ...rooms.room import KIT, METADATA, PUZZLE, Room, Style
from ...rooms.scene_index import BUILT, INDEX, OWN_COLLECTION, PART, ROLE, SceneIndex
from ...rooms.solid import COLLIDER
from ...settings.look import Look
from ..names import node_names, safe_for_godot
from ..request import ExportRequest, RoomItem
from ..source import blend_files
from ..source.rooms import HOLDER, LOOSE_CAMERA, MIRRORED, ROOT
from .dressing import apply_modifiers, bring_to_origin, mark_solid, pin, realise_instances
from .mirroring import mirror, reverse_labels
from .staged import Staged

ROOT_NAME = "Room"
BOOKKEEPING = (PART, BUILT, METADATA, KIT)
MOST_MESHES = 1500  # that are kept for later rooms, which share most of their props


def give_name(obj: Object, name: str) -> None:
    """Gives an object exactly this name. Whatever holds it already steps aside."""
    if obj.name != name:
        holder: Object | None = bpy.data.objects.get((name, None))
        if holder:
            holder.name = f"{name}.001"
        obj.name = name
    if PUZZLE in obj:  # or it would count as renamed by the artist, and its id would follow
        Room(obj).set_metadata(name=obj.name)


def close_cutaway(parts: dict[Part, Object]) -> None:
    """Shows the ceilings and front walls that the viewport looks through."""
    for part, obj in parts.items():
        if part.cutaway:
            set_cutaway(obj, False)


class ExportScene:
    """The scene in which one room after another is staged. It keeps what they can share."""

    def __init__(self, request: ExportRequest) -> None:
        self.request = request
        self._mesh_caches = MeshCaches()
        self._kit: Collection | None = None
        self._lasting: set[ID] | None = None  # what outlives a room; None if the session must be emptied

    def stage(self, item: RoomItem, alone: bool = True) -> Staged:
        """Builds or loads a room. With `alone`, what stood in the scene goes first."""
        if alone:
            self._clear()
        self._mesh_caches.notices.clear()
        staged = self._load(item, item.blend) if item.blend else self._build(item)
        staged.collection.name = item.stem
        close_cutaway(staged.parts)
        if item.blend or self._kit:
            staged.problems += blend_files.missing_files()
        staged.problems += self._mesh_caches.warnings
        bpy.context.view_layer.update()
        return staged

    def _clear(self) -> None:
        """Removes the last room. Built-in meshes stay for the next, unless the whole file will be saved."""
        saved_whole = self.request.output.model_format == "blend"
        if self._lasting is None or saved_whole or len(bpy.data.meshes) > MOST_MESHES + len(self._lasting):
            blend_files.reset()
            self._mesh_caches = MeshCaches()
            self._kit = None
            self._lasting = None
        else:
            spent = [block for block in _per_room() if block not in self._lasting and KEY not in block]
            bpy.data.batch_remove(spent)

    def _style(self, own: Style, item: RoomItem) -> Style:
        """A room's own style, overruled by the request, and that by the room's level."""
        return Style(Look.read(own.look.to_json() | self.request.look | item.look)[0], self._kit or own.kit)

    def _start_with_style_of(self, item: RoomItem) -> Style:
        """Empties the scene, and returns a room's style. A room of a pack need not be built for that."""
        self._clear()
        self._mesh_caches.notices.clear()
        room = self.stage(item, alone=False).room if item.blend else self._new_room(item)[0]
        style = room.style
        scene = bpy.context.scene
        bpy.data.batch_remove([*scene.objects, *scene.collection.children])
        return style

    def _new_room(self, item: RoomItem) -> tuple[Room, Collection]:
        """Makes the root and the collection of a room of a pack."""
        if self._lasting is None:
            self._kit = blend_files.load_kit(self.request)
            blend_files.make_local()
            self._lasting = set(_per_room())
        collection = own_collection(item.stem)
        bpy.context.scene.collection.children.link(collection)
        return new_room(ROOT_NAME, item.puzzle, item.notes, self._style(Style(), item), collection), collection

    def _build(self, item: RoomItem) -> Staged:
        """Builds a room of a pack."""
        room, collection = self._new_room(item)
        objects = finished(building(room, collection, "", self._mesh_caches))
        for name, obj in (objects | {ROOT_NAME: room.root}).items():
            give_name(obj, name)
        staged = _staged(room, collection, objects)
        if room.style.kit:  # its sockets may have moved parts
            staged.binding = PartBinding(room, SceneIndex(bpy.context.scene))
        return staged

    def _load(self, item: RoomItem, path: Path) -> Staged:
        """Appends a room from the file in which it was set aside."""
        self._mesh_caches = MeshCaches()  # rebuilding the last room may have deleted meshes that they hold
        collection = blend_files.append(path, HOLDER)
        self._kit = blend_files.load_kit(self.request)
        bpy.context.scene.collection.children.link(collection)
        blend_files.make_local()
        room = Room(collection.pop(ROOT))
        placed_mirrored = bool(collection.pop(MIRRORED))
        collection[OWN_COLLECTION] = True
        self._return_to_start(room, collection)
        mirrored = bring_to_origin(room.root, collection).is_negative != placed_mirrored
        self._bring_up_to_date(room, item, mirrored)
        staged = self._finish(room, collection, mirrored)
        if camera := collection.pop(LOOSE_CAMERA, None):
            _release_camera(camera, collection)
            staged.loose_camera = camera
        return staged

    def _return_to_start(self, room: Room, collection: Collection) -> None:
        """Rids a loaded room of what playing, animating and earlier exports have left on it."""
        scene = bpy.context.scene
        room.set_metadata(name=room.root.name)  # the id stays the one that was listed for export
        room.set_style(room.style._replace(look=room.look))  # it leaves its level, and stays as that has it
        bpy.data.batch_remove([obj for obj in collection.objects if COLLIDER in obj])
        restore_rest_poses()  # an autosave may have caught a game
        remove_animation(room, SceneIndex(scene))
        if room.is_proven:
            self._show_stored_board(room)
        separate(room, SceneIndex(scene, self._mesh_caches))
        own = {room.root, *SceneIndex(scene).members(room).parts.values()}
        for obj in set(collection.objects) - own:
            _unmark(obj)

    def _bring_up_to_date(self, room: Room, item: RoomItem, mirrored: bool) -> None:
        """Gives a loaded room its proven puzzle, and rebuilds it if that or its style has changed."""
        scene_index = SceneIndex(bpy.context.scene, self._mesh_caches)
        style = self._style(room.style, item)
        outdated = not room.is_proven
        room.store(item.puzzle, item.notes)
        if mirrored:  # the labels of an earlier release's props cannot be reversed, but those of today's can
            outdated |= all(is_untouched(obj.data) for obj in scene_index.members(room).parts.values() if obj.data)
        if outdated or style != room.style:
            room.set_style(style)
            rebuild(room, scene_index)

    def _show_stored_board(self, room: Room) -> None:
        """Puts the parts back as the stored board has them. Unread copies of pieces go, or they would pose as parts."""
        scene_index = SceneIndex(bpy.context.scene, self._mesh_caches)
        scan = BoardScan(room, scene_index)
        copies = [each for copy in scan.copies for each in (copy, *scan.family(copy).values())]
        if difference := show_stored_board(room, scene_index):
            remove(copies, SceneIndex(bpy.context.scene), heir=room.root)
            self._mesh_caches.notices.append(f"{difference}. It was exported as stored; press Read Board or Rebuild")

    def _finish(self, room: Room, collection: Collection, mirrored: bool) -> Staged:
        """Turns a room that is at the origin, and true to its puzzle, into what a file can hold."""
        scene = bpy.context.scene
        is_live = self.request.output.model_format == "blend"  # the room can still be worked on
        scene_index = SceneIndex(scene, self._mesh_caches)
        fit_to_openings(scene_index.members(room), room.planned_parts(), room.style, scene_index)
        realise_instances(room.root, collection, with_particles=not is_live)
        members = SceneIndex(scene).members(room)
        for obj in members.dressing:
            _unmark(obj)
        mark_solid([*members.dressing, *outlasting_walls(members, room.planned_parts())])
        self._name({ROOT_NAME: room.root} | members.parts, members.dressing, members.built.prefix)
        members.built._replace(prefix="").store(room)
        staged = _staged(room, collection, members.parts)
        staged.binding = PartBinding(room, SceneIndex(scene))
        texts = {obj for obj in members.dressing if obj.type == "FONT"}
        if mirrored:
            reverse_labels(staged.parts, members.objects, room, self._mesh_caches[room.look.theme, room.style.kit])
        if mirrored and is_live and not self.request.output.target.is_game_engine:
            room.root.scale.x = -1
        elif mirrored or not is_live:
            apply_modifiers(members.objects)
            if mirrored:
                mirror(members.objects, texts)
                staged.mirrored = True
        if self.request.output.target.acts_on_name_endings:
            _keep_godot_from_misreading()
        return staged

    def _name(self, reserved: dict[str, Object], dressing: list[Object], prefix: str = "") -> None:
        """Gives the reserved objects their names, and the dressing names that are safe beside those."""
        dressing = sorted(dressing, key=lambda obj: obj.name)
        names = node_names([without_prefix(obj.name, prefix) for obj in dressing], reserved, self.request.output.target)
        for name, obj in (reserved | dict(zip(names, dressing))).items():
            give_name(obj, name)


def _staged(room: Room, collection: Collection, objects: dict[str, Object]) -> Staged:
    layout = layout_of(room.puzzle, room.look)
    planned = room.planned_parts()
    problems = [f"its part {part.name} is missing" for part in planned if part.role and part.name not in objects]
    parts = {part: objects[part.name] for part in planned if part.name in objects}
    return Staged(room.root, collection, parts, problems, room, layout)


def _release_camera(camera: Object, collection: Collection) -> None:
    """Takes a loose camera, which has come to the origin with the room, out of it again."""
    bpy.context.view_layer.update()
    place = camera.matrix_world.copy()
    camera.parent = None
    pin(camera, place)
    collection.objects.unlink(camera)


def _keep_godot_from_misreading() -> None:
    """Renames the meshes and materials whose endings Godot would act on, as it does on those of nodes."""
    for blocks, ending in ((bpy.data.meshes, "_Mesh"), (bpy.data.materials, "_Material")):
        for block in list(blocks):
            if safe_for_godot(plain := block.name.replace("-", "_"), ending) != plain:
                block.name += ending


def _per_room() -> list[ID]:
    """Lists the data-blocks of the kinds that staging a room makes."""
    return [*bpy.data.objects, *bpy.data.collections, *bpy.data.meshes, *bpy.data.lights, *bpy.data.actions]


def _unmark(obj: Object) -> None:
    """Takes the add-on's marks off a copy of a part, or a room inside this one, so that it is plain dressing."""
    for key in (*BOOKKEEPING, PUZZLE, ROLE, INDEX):
        obj.pop(key, None)
