"""Making a kit to start from, and loading one from a file."""

from functools import partial
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene

from ....solver_core.errors import FileError, InputError
from ..geometry.mesh_builder import MeshBuilder
from ..geometry.surfaces import bounds_of
from ..meshes.checksums import store_checksum
from ..meshes.materials import material
from ..meshes.meshing import mesh_of
from ..models.props import SLOTS, Prop, PropFit, Socket, build_model
from ..themes import THEMES
from .custom_kit import FIRST_LABELS, IS_KIT, KEEP_PROPORTIONS, props_in
from .sockets import LABEL, described, socket_at, sockets_in

ROW_LENGTH = 16
GAP = 0.6


def new_kit(scene: Scene, theme: str) -> Collection:
    """Makes a kit with a copy of every built-in prop, laid out on the floor to the left of the 3D cursor."""
    kit = bpy.data.collections.new("Puzzle Kit")
    kit[IS_KIT] = True
    kit.hide_render = True
    x = 0.0
    y = 0.0
    row_depth = 0.0
    sockets: dict[Object, list[tuple[str, Socket]]] = {}
    for slot in SLOTS:
        model = build_model(Prop(slot), THEMES[theme])
        (left, front, _), (right, back, _) = bounds_of(model).tolist()
        if x + right - left > ROW_LENGTH:
            x = 0
            y += row_depth + 2 * GAP
            row_depth = 0
        labels = [(LABEL, Socket(socket_at(label.matrix).location)) for label in model.labels if not label.text]
        obj = _prop_object(slot, model, theme)
        obj.location = scene.cursor.location
        obj.location.x += x - left - ROW_LENGTH - 10
        obj.location.y += y - front
        kit.objects.link(obj)
        sockets[obj] = [*SLOTS[slot].sockets.items(), *labels]
        x += right - left + GAP
        row_depth = max(row_depth, back - front)
    for obj, marks in sockets.items():  # only now, or the socket `beam` would take the name of the prop
        empties = [_add_socket(kit, obj, *each) for each in marks]
        obj[FIRST_LABELS] = described({LABEL: sockets_in(obj, empties).get(LABEL, [])})
    scene.collection.children.link(kit)
    return kit


def _prop_object(slot: str, model: MeshBuilder, theme: str) -> Object:
    model.labels.clear()  # a room stamps its own
    mesh = mesh_of(model, slot, partial(material, theme))
    store_checksum(mesh, f"kit_{slot}")
    obj = bpy.data.objects.new(slot, mesh)
    obj.show_name = True
    if SLOTS[slot].fit in (PropFit.CELLS, PropFit.BOX):
        obj[KEEP_PROPORTIONS] = False
    return obj


def _add_socket(kit: Collection, prop: Object, name: str, socket: Socket) -> Object:
    empty = bpy.data.objects.new(name, None)
    empty.parent = prop
    empty.location = socket.location
    empty.rotation_euler = socket.rotation
    empty.empty_display_type = "ARROWS"
    empty.empty_display_size = 0.12
    empty.show_in_front = True
    kit.objects.link(empty)
    return empty


def link_kit(path: Path, name: str | None = None) -> Collection:
    """Links the collection of that name, or else the file's only kit.

    It may be one that the file links from a library.
    """
    candidates = _candidates(path, name)
    kits = _marked(candidates) or _outermost(candidates)
    if not kits:
        called = f" called {name}" if name else ""
        raise InputError(f"{path}: no collection{called} has an object named after a slot")
    if len(kits) > 1:
        raise InputError(f"{path}: it has the kits {', '.join(each.name for each in kits)}; choose with --kit-name")
    return kits[0]


def _candidates(path: Path, name: str | None) -> list[Collection]:
    """Links the collections that could be the kit, from the file itself or else from its libraries."""
    own = _link(path, name)
    if _marked(own):
        return own
    # A level's own collection may well hold a "Floor", so a marked kit in one of its libraries comes first.
    found, missing = _linked_kits(path, name)
    if not found and not own:
        found = missing  # linking these raises the error that names the library
    linked = [kit for library, known in found for kit in _link(library, known)]
    return _marked(linked) or own or linked


def _marked(collections: list[Collection]) -> list[Collection]:
    return [each for each in collections if IS_KIT in each]


def _outermost(collections: list[Collection]) -> list[Collection]:
    return [each for each in collections if not any(each in other.children_recursive for other in collections)]


def _link(path: Path, name: str | None) -> list[Collection]:
    """Links the kits among the file's own collections."""
    libraries: Any = bpy.data.libraries
    try:
        with libraries.load(str(path.resolve()), link=True) as (available, wanted):
            wanted.collections = [each for each in available.collections if name in (None, each)]
    except OSError:
        raise FileError(f"{path}: {'it is not a .blend file' if path.exists() else 'there is no such file'}") from None
    return [each for each in wanted.collections if props_in(each)]


def _linked_kits(path: Path, name: str | None) -> tuple[list[tuple[Path, str]], list[tuple[Path, str]]]:
    """Returns the library and name of each kit that the file links, and of each collection whose library is missing.

    Blender lists only a file's own data, so its scenes are loaded aside to find them.
    """
    found: list[tuple[Path, str]] = []
    missing: list[tuple[Path, str]] = []
    with bpy.data.temp_data() as aside:  # type: ignore[attr-defined]
        with aside.libraries.load(str(path.resolve()), link=True) as (available, wanted):
            wanted.scenes = available.scenes
            wanted.collections = available.collections
        for each in aside.collections:
            library = Path(bpy.path.abspath(each.library.filepath, library=each.library.parent)).resolve()
            if library == path.resolve() or name not in (None, each.name):
                continue
            if each.is_missing:
                missing.append((library, each.name))
            elif props_in(each):
                found.append((library, each.name))
    return found, missing
