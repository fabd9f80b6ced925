"""Theme My Blockout, in short steps of which only the last changes the scene."""

import zlib
from collections.abc import Container, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

import bmesh
import bpy
import numpy as np
from bpy.types import ID, Mesh, Object, Scene
from mathutils import Matrix, Vector

from ...solver_core.levels.player import Player
from ...solver_core.progress import Progress
from ..common.steps import Steps
from ..gates.gate import gate_node_of
from ..kit.custom.custom_kit import CustomKit
from ..kit.mesh_cache import MeshCache, MeshCaches
from ..kit.meshes.checksums import remove_unused, store_checksum
from ..kit.meshes.materials import KEY, material
from ..kit.meshes.meshing import Floats, mesh_of
from ..kit.models.props import LIGHT, Prop
from ..kit.theme import DecorPlace
from ..kit.themes import THEMES
from ..layouts.plans.base import FINISH, SPAWN
from ..levels.player import player_of
from ..rooms.bounds import corners_around
from ..rooms.building.placement import metre_in
from ..rooms.level import Level, level_of, levels_in
from ..rooms.room import PUZZLE
from ..rooms.scene_index import PART, SceneIndex, world_matrix
from ..rooms.solid import SOLID, is_solid, slot_of_copy
from .covering import Coverer
from .covers import COVER, DROP, SKIN, adopted_among, hang, owner_of, take_off, themed_in
from .furnishing import Furnisher, Furnishing
from .kit_tiles import TURNS, KitTile
from .patches import UP, Patch, patches_of
from .paving import leave_bare
from .site import Site
from .styles import STYLE, CoverStyle
from .survey import Survey

MOST_FACES = 20_000  # of one of the artist's meshes
FACES_IN_A_MESH = 6000  # of a cover, so that making one is a short step
LARGEST_OBSTACLE = 4  # metres; the box round a larger mesh of the artist's says little of where it is
AT_A_MARKER = ((-0.5, -0.5, 0), (0.5, 0.5, 6))  # the box that stays clear round Spawn and Finish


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
    """Gives some meshes their styles. The meshes that have a theme already count as their surroundings."""

    def __init__(self, scene: Scene, chosen: Mapping[Object, CoverStyle]) -> None:
        self.covers: list[Cover] = []
        self.warnings: list[str] = []
        self._scene = scene
        self._chosen = dict(sorted(chosen.items(), key=lambda item: item[0].name))
        self._mesh_caches = MeshCaches()
        self._kit_tiles = cache(_kit_tiles)
        self._material = cache(material)
        self._to_metres = Matrix.Scale(1 / metre_in(scene), 4)
        self._made: list[ID] = []

    def running(self) -> Steps[bool]:
        """Themes the meshes, and returns True. If it is told to stop, it changes nothing."""
        try:
            for progress in self._preparing():
                if (yield progress):
                    return False
            if self.covers:
                self._put_on()
        finally:
            remove_unused(self._made)
        return True

    def _preparing(self) -> Iterator[Progress | None]:
        """Makes all the meshes, and none of the objects."""
        blockout = dict.fromkeys([*self._chosen, *themed_in(self._scene.objects)])
        landmarks = self._landmarks(list(blockout))
        standing = []
        for obj in blockout:
            patches = self._read(obj, [point for other, point in landmarks.items() if other != obj])
            standing += [] if _moves(obj) else patches
            yield None
        site = yield from self._surveying(blockout, standing)
        for done, cover in enumerate(self.covers, 1):
            for _ in self._covering(cover, site):
                yield Progress(done, len(self.covers), doing=f"Theming {cover.owner.name}")

    def _surveying(self, blockout: Container[Object], standing: list[Patch]) -> Generator[None, object, Site]:
        """Finds what else is in the scene, and takes the floors of rooms out of the covers."""
        boxes = []
        solids = [polygon for patch in standing for polygon in patch.polygons]
        has_dressing = any(style.has_dressing for style in self._chosen.values())
        adopted = adopted_among(self._scene.objects)
        for obj in list(self._scene.objects):
            if obj.get(PART) in (SPAWN, FINISH):
                boxes.append(np.add(self._matrix(obj).translation[:], AT_A_MARKER))
            elif self._is_around(obj, adopted) and (obj not in blockout or _moves(obj)):
                corners = np.array(corners_around(obj, self._matrix(obj)))
                if _is_small(obj, corners):
                    boxes.append(np.array([corners.min(axis=0), corners.max(axis=0)]))
                elif has_dressing:
                    solids += self._polygons_of(obj)
            if obj.type == "MESH" and not obj.hide_render and slot_of_copy(obj).endswith("floor"):
                self._spare_floor(obj)
            yield None
        return Site(Survey(standing), solids, np.reshape(boxes, (-1, 2, 3)), self._other_lamps())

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

    def _is_around(self, obj: Object, adopted: Container[Object]) -> bool:
        """Tells whether lamps and decor must keep clear of an object."""
        is_replaced = COVER in obj and obj not in adopted and (STYLE in obj or owner_of(obj) in self._chosen)
        has_body = obj.type == "MESH" or obj.instance_type == "COLLECTION"
        return has_body and not is_replaced and (not obj.hide_render or is_solid(obj))

    def _polygons_of(self, obj: Object) -> list[list[Vector]]:
        mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        assert isinstance(mesh, Mesh)
        matrix = self._matrix(obj)
        points = [matrix @ vertex.co for vertex in mesh.vertices]
        return [[points[number] for number in face.vertices[:]] for face in mesh.polygons]

    def _spare_floor(self, floor: Object) -> None:
        """Keeps tiles off the floor of a room or a corridor, where the artist's ground runs on just under it."""
        matrix = self._matrix(floor)
        for patch in (patch for cover in self.covers for patch in cover.patches if patch.normal.z > 0.999):
            if abs(patch.polygons[0][0].z - matrix.translation.z) < 0.03:
                leave_bare(patch, corners_around(floor, matrix))

    def _other_lamps(self) -> list[Vector]:
        lights = (obj for obj in self._scene.objects if obj.type == "LIGHT" and COVER in obj and obj.parent)
        return [self._matrix(obj.parent).translation for obj in lights if owner_of(obj) not in self._chosen]

    def _covering(self, cover: Cover, site: Site) -> Iterator[None]:
        """Makes the meshes of a cover, and finds the places of its props. A gate gets no props."""
        style = self._chosen[cover.owner]
        kit = self._props_of(cover).kit
        moves = _moves(cover.owner)
        # Meshes that overlap in one plane have equal tiles, which Cycles would render black if they coincided.
        lift = zlib.crc32(cover.owner.name.encode()) % 64 / 64_000
        survey = Survey(cover.patches) if moves else site.survey
        coverer = Coverer(THEMES[style.look.theme], self._kit_tiles(kit, style.look.variation), survey, lift)
        furnisher = Furnisher(style, kit, site, self._player_near(cover.owner))
        for patch in (patch for patch in cover.patches if patch.outlines):
            for _ in coverer.covering(patch):
                self._add_meshes(cover, coverer, FACES_IN_A_MESH)
                yield
            for furnishing in [] if moves else list(furnisher.furnish(patch, coverer.model)):
                cover.furnishings.append(furnishing)
                self._made.append(self._data_of(furnishing, cover))
                yield
        self._add_meshes(cover, coverer, 0)

    def _player_near(self, obj: Object) -> Player:
        """Returns the player of an object's level, or else of the scene's first."""
        level = level_of(obj) or self._first_level
        return player_of(level.root) if level else Player()

    @cached_property
    def _first_level(self) -> Level | None:
        return next(iter(levels_in(self._scene)), None)

    def _add_meshes(self, cover: Cover, coverer: Coverer, most_faces: int) -> None:
        """Empties each of a coverer's stores that has more than so many faces into a mesh."""
        name = f"{cover.owner.name}_Theme"
        meshes = []
        if coverer.faces > most_faces:
            material_of = partial(self._material, self._chosen[cover.owner].look.theme)
            meshes.append(mesh_of(coverer.take_model(), name, material_of))
            meshes[0].transform(cover.from_world)
        for tile in [tile for tile, copies in coverer.copies.items() if sum(map(len, copies)) > 2 * most_faces]:
            meshes.append(tile.mesh_of(name, coverer.copies.pop(tile), cover.from_world))
        for mesh in meshes:
            store_checksum(mesh, SKIN)
        cover.meshes += meshes
        self._made += meshes

    def _props_of(self, cover: Cover) -> MeshCache:
        style = self._chosen[cover.owner]
        return self._mesh_caches[style.look.theme, style.kit]

    def _data_of(self, furnishing: Furnishing, cover: Cover) -> ID:
        return self._props_of(cover).data_for(furnishing.prop, str(furnishing.matrix.translation))

    def _put_on(self) -> None:
        """Replaces the earlier covers with the new ones."""
        self._made += take_off([cover.owner for cover in self.covers], SceneIndex(self._scene))
        for cover in self.covers:
            owner = cover.owner
            skins = [hang(f"{owner.name}_Theme", mesh, owner, cover.scale, owner) for mesh in cover.meshes]
            for skin in skins:
                skin.hide_select = True  # a click picks the artist's mesh behind it
                skin[STYLE] = self._chosen[owner].text()
            for furnishing in cover.furnishings:
                self._add_prop(furnishing, cover, skins[0])
        self.warnings += self._mesh_caches.warnings

    def _add_prop(self, furnishing: Furnishing, cover: Cover, skin: Object) -> None:
        name = f"{cover.owner.name}_{furnishing.prop.slot.title()}"
        obj = hang(name, self._data_of(furnishing, cover), skin, cover.from_world @ furnishing.matrix, cover.owner)
        obj[SOLID] = furnishing.prop.slot == DecorPlace.CORNER.value
        if furnishing.light:
            data = self._props_of(cover).data_for(Prop(LIGHT, (furnishing.strength,)))
            light = hang(f"{name}_Light", data, obj, Matrix.Translation(furnishing.light), cover.owner)
            if furnishing.drop:
                light[DROP] = furnishing.drop


def _kit_tiles(kit: CustomKit, variation: int) -> dict[str, KitTile]:
    """Returns a kit's wall, floor and ceiling by their slots. The variation draws among its variants."""
    props = {slot: kit.variant(slot, kit.draw(slot, f"blockout {variation}")).baked for slot in TURNS}
    return {slot: KitTile(baked, slot) for slot, baked in props.items() if baked}


def _is_small(obj: Object, corners: Floats) -> bool:
    """Tells whether the box round an object may stand for it."""
    if not isinstance(obj.data, Mesh) or KEY in obj.data or _moves(obj):
        return True
    return bool(np.ptp(corners, axis=0).max() < LARGEST_OBSTACLE or len(obj.data.polygons) > MOST_FACES)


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
