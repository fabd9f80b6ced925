"""Theme My Blockout, in short steps of which only the last changes the scene."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

import bmesh
import bpy
import numpy as np
from bpy.types import ID, Mesh, Object, Scene
from mathutils import Matrix, Vector

from ...solver_core.progress import Progress
from ..gates.gate import gate_node_of
from ..kit.geometry.mesh_builder import MeshBuilder
from ..kit.mesh_cache import MeshCache
from ..kit.meshes.checksums import remove_unused, store_checksum
from ..kit.meshes.materials import KEY, material
from ..kit.meshes.meshing import Floats, mesh_of
from ..kit.models.props import LIGHT, Prop
from ..kit.themes import THEMES
from ..rooms.bounds import corners_around
from ..rooms.building.placement import metre_in
from ..rooms.room import PUZZLE, Style
from ..rooms.scene_index import SceneIndex, world_matrix
from ..rooms.solid import slot_of_copy
from .covering import Coverer
from .covers import COVER, DROP, SKIN, hang, owner_of, take_off, themed_in
from .furnishing import Furnisher, Furnishing
from .patches import UP, Patch, patches_of
from .paving import leave_bare
from .survey import Survey

MOST_FACES = 20_000  # of one of the artist's meshes
FACES_IN_A_MESH = 6000  # of a cover, so that making one is a short step
LARGEST_OBSTACLE = 4  # metres; the box round a larger mesh of the artist's says little of where it is


@dataclass
class Cover:
    """One of the artist's meshes, and what has been made for it."""

    owner: Object
    patches: list[Patch]
    scale: Matrix  # undoes the owner's, so that no child of the cover is sheared
    from_world: Matrix
    meshes: list[Mesh] = field(default_factory=list)
    furnishings: list[Furnishing] = field(default_factory=list)


class Theming:
    """Gives some meshes a style. The meshes that have a theme already count as their surroundings."""

    def __init__(self, scene: Scene, chosen: Sequence[Object], style: Style, has_lamps: bool) -> None:
        self.covers: list[Cover] = []
        self.warnings: list[str] = []
        self._scene = scene
        self._chosen = dict.fromkeys(chosen)
        self._look = style.look
        self._has_lamps = has_lamps
        self._props = MeshCache(style.look.theme, style.kit)
        self._material = cache(partial(material, style.look.theme))
        self._to_metres = Matrix.Scale(1 / metre_in(scene), 4)
        self._made: list[ID] = []

    def preparing(self) -> Iterator[Progress | None]:
        """Makes all the meshes, and none of the objects."""
        blockout = {**self._chosen, **dict.fromkeys(themed_in(self._scene.objects))}
        landmarks = self._landmarks(list(blockout))
        standing = []
        for obj in blockout:
            patches = self._read(obj, [point for other, point in landmarks.items() if other != obj])
            standing += [] if _moves(obj) else patches
            yield None
        survey = Survey(standing)
        taken = []
        for obj in list(self._scene.objects):
            taken += self._boxes_of(obj) if obj not in blockout or _moves(obj) else []
            if obj.type == "MESH" and not obj.hide_render and slot_of_copy(obj).endswith("floor"):
                self._spare_floor(obj)
            yield None
        furnisher = Furnisher(self._look, survey, np.reshape(taken, (-1, 2, 3)), self._other_lamps(), self._has_lamps)
        for done, cover in enumerate(self.covers, 1):
            if _moves(cover.owner):
                steps = self._covering(cover, Survey(cover.patches), None)
            else:
                steps = self._covering(cover, survey, furnisher)
            for _ in steps:
                yield Progress(done, len(self.covers), doing=f"Theming {cover.owner.name}")

    def _landmarks(self, blockout: list[Object]) -> dict[Object, Vector]:
        """Returns a point in each room and in each mesh, by which a closed shape around it is known for a hall."""
        rooms = {obj: self._matrix(obj).translation + UP for obj in self._scene.objects if PUZZLE in obj}
        return rooms | {obj: sum(corners_around(obj, self._matrix(obj)), Vector()) / 8 for obj in blockout}

    def _matrix(self, obj: Object) -> Matrix:
        return self._to_metres @ world_matrix(obj)

    def _read(self, obj: Object, landmarks: list[Vector]) -> list[Patch]:
        """Returns the patches of an object as its modifiers leave it, and plans its cover if it was chosen."""
        shown = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        assert isinstance(shown, Mesh)
        matrix = self._matrix(obj)
        if fault := _fault(obj, shown, matrix):
            self.warnings += [f"{obj.name} {fault}"] if obj in self._chosen else []
            return []
        mesh = bmesh.new()
        mesh.from_mesh(shown)
        patches = patches_of(mesh, matrix, landmarks)
        mesh.free()
        if patches and obj in self._chosen:
            scale = Matrix.Diagonal(matrix.decompose()[2]).inverted().to_4x4()
            self.covers.append(Cover(obj, patches, scale, (matrix @ scale).inverted()))
        return patches

    def _boxes_of(self, obj: Object) -> list[Floats]:
        """Returns the box round an object, if lamps and decor must keep clear of it."""
        if (
            obj.type != "MESH"
            or obj.hide_render
            or (COVER in obj and (obj.hide_select or owner_of(obj) in self._chosen))
        ):
            return []
        corners = np.array(corners_around(obj, self._matrix(obj)))
        counts = KEY in obj.data or _moves(obj) or np.ptp(corners, axis=0).max() < LARGEST_OBSTACLE
        return [np.array([corners.min(axis=0), corners.max(axis=0)])] if counts else []

    def _spare_floor(self, floor: Object) -> None:
        """Keeps tiles off the floor of a room or a corridor, where the artist's ground runs on just under it."""
        matrix = self._matrix(floor)
        for patch in (patch for cover in self.covers for patch in cover.patches if patch.normal.z > 0.999):
            if abs(patch.polygons[0][0].z - matrix.translation.z) < 0.03:
                leave_bare(patch, corners_around(floor, matrix))

    def _other_lamps(self) -> list[Vector]:
        lights = (obj for obj in self._scene.objects if obj.type == "LIGHT" and COVER in obj and obj.parent)
        return [self._matrix(obj.parent).translation for obj in lights if owner_of(obj) not in self._chosen]

    def _covering(self, cover: Cover, survey: Survey, furnisher: Furnisher | None) -> Iterator[None]:
        # Meshes that overlap in one plane have equal tiles, which Cycles would render black if they coincided.
        lift = zlib.crc32(cover.owner.name.encode()) % 64 / 64_000
        coverer = Coverer(THEMES[self._look.theme], survey, lift)
        faces = 0
        counted = 0
        for patch in (patch for patch in cover.patches if patch.outlines):
            for _ in coverer.covering(patch):
                faces += sum(len(sheet.polygons) for sheet in coverer.model.sheets[counted:])
                counted = len(coverer.model.sheets)
                if faces + 6 * len(coverer.model.solids) > FACES_IN_A_MESH:
                    self._add_mesh(cover, coverer.model)
                    coverer.model = MeshBuilder(coverer.model.wear)
                    faces = counted = 0
                yield
            for furnishing in list(furnisher.furnish(patch, coverer.model)) if furnisher else ():
                cover.furnishings.append(furnishing)
                self._made.append(self._data_of(furnishing))
                yield
        if coverer.model.sheets or coverer.model.solids:
            self._add_mesh(cover, coverer.model)

    def _add_mesh(self, cover: Cover, model: MeshBuilder) -> None:
        mesh = mesh_of(model, f"{cover.owner.name}_Theme", self._material)
        mesh.transform(cover.from_world)
        store_checksum(mesh, SKIN)
        cover.meshes.append(mesh)
        self._made.append(mesh)

    def _data_of(self, furnishing: Furnishing) -> ID:
        return self._props.data_for(furnishing.prop, str(furnishing.matrix.translation))

    def put_on(self) -> None:
        """Replaces the earlier covers with the new ones."""
        self._made += take_off([cover.owner for cover in self.covers], SceneIndex(self._scene))
        for cover in self.covers:
            owner = cover.owner
            skins = [hang(f"{owner.name}_Theme", mesh, owner, cover.scale, owner) for mesh in cover.meshes]
            for skin in skins:
                skin.hide_select = True  # a click picks the artist's mesh behind it
            for furnishing in cover.furnishings:
                self._add_prop(furnishing, cover, skins[0])
        self.warnings += self._props.kit.warnings

    def _add_prop(self, furnishing: Furnishing, cover: Cover, skin: Object) -> None:
        name = f"{cover.owner.name}_{furnishing.prop.slot.title()}"
        obj = hang(name, self._data_of(furnishing), skin, cover.from_world @ furnishing.matrix, cover.owner)
        if furnishing.light:
            data = self._props.data_for(Prop(LIGHT, (furnishing.strength,)))
            light = hang(f"{name}_Light", data, obj, Matrix.Translation(furnishing.light), cover.owner)
            if furnishing.drop:
                light[DROP] = furnishing.drop

    def tidy(self) -> None:
        """Removes the data that no object uses, whether or not the covers were put on."""
        remove_unused(self._made)


def _moves(obj: Object) -> bool:
    """Tells whether an object is part of a gate, so that nothing else may lean on where it stands."""
    return gate_node_of(obj) is not None


def _fault(obj: Object, mesh: Mesh, matrix: Matrix) -> str:
    """Says why a mesh cannot take a theme, or returns an empty text."""
    if obj.modifiers and not obj.visible_get():
        return "is hidden, so its modifiers cannot be read; show it first"
    if not mesh.polygons:
        return "has no faces"
    if len(mesh.polygons) > MOST_FACES:
        return f"has more than {MOST_FACES:,} faces; decimate it or separate it"
    return "is scaled to nothing on one axis; apply its scale" if min(map(abs, matrix.to_scale()[:])) < 1e-6 else ""
