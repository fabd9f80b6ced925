"""Rooms are fit for a game."""

import subprocess
import sys

import bmesh
import bpy
import numpy as np
import pytest
from artist import choose, data_blocks, generate, ops, panel
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from typed_boards import typed_puzzle
from typed_rooms import typed_room

from puzzle_rooms import MODES
from puzzle_rooms.addon.export.source.digest import Digests
from puzzle_rooms.addon.kit.geometry.lettering import lettering
from puzzle_rooms.addon.kit.geometry.surfaces import bounds_of, surface_of
from puzzle_rooms.addon.kit.mesh_cache import MeshCache
from puzzle_rooms.addon.kit.meshes.checksums import is_untouched
from puzzle_rooms.addon.kit.meshes.meshing import read
from puzzle_rooms.addon.kit.models.dressing import decor_bounds
from puzzle_rooms.addon.kit.models.props import MODELS, Prop, build_model
from puzzle_rooms.addon.kit.theme import DecorPlace
from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.layouts.modes import layout_of


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("mode", MODES)
def test_a_default_room(mode, theme):
    panel().look.theme = theme.upper()
    [room] = generate(mode)
    objects = room.root.children_recursive
    meshes = [obj.data for obj in objects if obj.type == "MESH"]
    assert sum(len(mesh.loop_triangles) for mesh in meshes) < 40_000
    assert len(set(meshes)) < len(meshes) and len({obj.users_collection for obj in objects}) == 1
    gameplay = [obj for obj in objects if "puzzle_role" in obj]
    assert {obj.scale[:] for obj in gameplay} == {(1, 1, 1)}
    assert len({(obj["puzzle_role"], obj["puzzle_index"]) for obj in gameplay}) == len(gameplay)


@pytest.mark.parametrize("mode", MODES)
def test_the_door_opens_at_the_win(mode):
    puzzle = typed_puzzle(mode)
    layout = layout_of(puzzle, panel().read_style().look)
    position = start = layout.rules.start(puzzle.board)
    for move in puzzle.verdict.solution:
        position = layout.rules.apply(puzzle.board, position, move)
    before = layout.poses(start)
    after = layout.poses(position, puzzle.verdict.solution)
    assert before.keys() == after.keys() <= {part.name for part in layout.parts()}
    assert {"Door_Left", "Door_Right"} < {name for name in before if before[name] != after[name]}


def every_prop(theme):
    shaped = [Prop(slot, (3, 3, "##./#.#/###")) for slot in ("tray", "panel", "target")]
    shaped.append(Prop("piece", (3, 3, "A", "wood", "###/#.#/###")))
    return [*map(Prop, MODELS), *shaped, *(Prop(decor.place.value, (decor.name,)) for decor in THEMES[theme].dressing)]


def triangles_of(mesh, layer):
    return read(mesh.uv_layers[layer].uv, "vector", 2)[read(mesh.loop_triangles, "loops", 3, np.int32)]


@pytest.mark.parametrize("theme", THEMES)
def test_every_solid_faces_out(theme):
    for prop in every_prop(theme):
        model = build_model(prop, THEMES[theme])
        assert not MeshCache(theme, None).data_for(prop).validate(), prop
        for solid in (solid for solid in model.solids if solid.caps != "none"):
            model.solids = [solid._replace(caps="both")]
            model.sheets = []
            surface = surface_of(model)[0]
            faces = np.split(surface.points[surface.corners] - surface.points[0], surface.sizes.cumsum()[:-1])
            volume = sum((np.cross(face[1:-1], face[2:]) @ face[0]).sum() for face in faces)
            assert volume > 0, (prop, solid.paint)


@pytest.mark.parametrize("theme", THEMES)
def test_lightmap_uvs_fit_without_overlap(theme):
    probes = np.random.default_rng(1).random((200, 1, 1, 2))
    for prop in every_prop(theme):
        triangles = triangles_of(MeshCache(theme, None).data_for(prop), "Lightmap")
        assert triangles.min() >= 0 and triangles.max() <= 1, prop
        sides = np.roll(triangles, -1, axis=1) - triangles
        offsets = probes - triangles
        turns = sides[..., 0] * offsets[..., 1] - sides[..., 1] * offsets[..., 0]
        assert ((turns > 0).all(axis=2) | (turns < 0).all(axis=2)).sum(axis=1).max() == 1, prop


@pytest.mark.parametrize("prop", [Prop("floor", (7, 5)), Prop("wall"), Prop("lever", ("A",)), Prop("car", (), 0.3)])
def test_the_first_uv_map_is_in_metres(prop):
    mesh = MeshCache("temple", None).data_for(prop)
    points = read(mesh.vertices, "co", 3)[read(mesh.loop_triangles, "vertices", 3, np.int32)]
    in_uv, in_space = (np.linalg.norm(each[:, 0] - each[:, 1], axis=1) for each in (triangles_of(mesh, 0), points))
    assert in_uv == pytest.approx(in_space, rel=0.02, abs=1e-3)


@pytest.mark.every_blender
def test_a_wall_is_darker_at_its_foot_and_a_mesh_without_shading_is_not_black(tmp_path):
    mesh = MeshCache("laboratory", None).data_for(Prop("wall"))
    shades = read(mesh.color_attributes.active_color.data, "color", 4)[:, 0]
    heights = read(mesh.vertices, "co", 3)[read(mesh.loops, "vertex_index", 1, np.int32).ravel(), 2]
    assert shades[heights < 0.05].max() < 0.7 < 0.9 < shades[abs(heights - 1) < 0.1].max()

    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(0, 0, 1))
    scene.camera = bpy.context.object
    bpy.ops.object.light_add(type="SUN")
    bpy.ops.mesh.primitive_plane_add()
    plane = bpy.context.object.data
    plane.materials.append(bpy.data.materials["laboratory_wall"])
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False
    scene.render.resolution_x = scene.render.resolution_y = 4
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(tmp_path / "plane.exr")

    def brightness():
        bpy.ops.render.render(write_still=True)
        return bpy.data.images.load(scene.render.filepath).pixels[0]

    unshaded = brightness()
    shades = plane.color_attributes.new("Shade", "FLOAT_COLOR", "POINT").data
    for shade, share in ((0.5, 0.5), (0, 1)):
        shades.foreach_set("color", [shade] * 16)
        plane.update()
        assert unshaded > 0.1 and brightness() == pytest.approx(share * unshaded, rel=0.05)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("slot", "axis"), [("wall", 1), ("floor", 2), ("ceiling", 2)])
@pytest.mark.every_blender
def test_a_boolean_cuts_the_shell_with_its_default_options(theme, slot, axis):
    obj = bpy.data.objects.new(slot, MeshCache(theme, None).data_for(Prop(slot, (4, 3.4))))
    bpy.context.scene.collection.objects.link(obj)
    solid = bmesh.new()
    solid.from_mesh(obj.data)
    tree = BVHTree.FromBMesh(solid)
    assert all(edge.is_manifold for edge in solid.edges) and not tree.overlap(tree)

    centre = Vector((0.13, 0, 1.1) if slot == "wall" else (0.13, 0.6, 0))
    way = Matrix.Identity(3)[axis]
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre)
    obj.modifiers.new("Hole", "BOOLEAN").object = bpy.context.object
    bpy.context.view_layer.update()
    hits = [obj.ray_cast(centre + Vector((x, 0, 0)) - 2 * way, way)[0] for x in (-0.6, -0.4, 0, 0.4, 0.6)]
    assert hits == [True, False, False, False, True]


@pytest.mark.parametrize("theme", THEMES)
def test_props_keep_to_their_space(theme):
    def bounds(slot, *details):
        return bounds_of(build_model(Prop(slot, details), THEMES[theme]))

    for slot, width, depth in (("car", 2, 1), ("truck", 3, 1), ("truck", 4, 2), ("hero_car", 2, 1), ("hero", 2, 2)):
        assert (abs(bounds(slot, width, depth)[:, :2]) < (width / 2, depth / 2)).all(), slot
    assert bounds("ceiling_light")[0, 2] > -0.501
    assert bounds("start_pad")[1, 2] < 0.05 and bounds("finish_pad")[1, 2] < 0.05
    assert bounds("floor", 4, 3, 0)[:, :2].tolist() == [[-2, -1.5], [2, 1.5]]
    for decor in THEMES[theme].dressing:
        low, high = decor_bounds(theme, decor.name)
        fits = {
            DecorPlace.WALL: low[1] > -0.35 and high[1] < 0.1 and high[2] < 3.3,
            DecorPlace.CORNER: max(map(abs, (*low[:2], *high[:2]))) < 0.55,
            DecorPlace.FLOOR: high[2] < 0.05,
            DecorPlace.CEILING: low[2] > -1.1 and high[2] < 0.05,
        }
        assert fits[decor.place], decor.name
    assert {decor.place for decor in THEMES[theme].dressing} == set(DecorPlace)


def test_each_theme_has_its_own_models():
    own = "doorway door column lever handle console button gate cell cell_lit car truck hero_car piece arrow snake_head"
    for slot in own.split():
        forms = {surface_of(build_model(Prop(slot), theme))[0].points.tobytes() for theme in THEMES.values()}
        assert len(forms) == len(THEMES), slot


def test_the_names_of_themes_need_no_blender():
    code = "import sys, puzzle_rooms.addon.kit.themes as t; print(*t.THEMES, {'bpy', 'numpy'} & set(sys.modules))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["laboratory", "dungeon", "harbour", "temple", "set()"]


def test_a_backwards_label_reads_well_in_a_mirror():
    def letter(backwards):
        mesh = MeshCache("laboratory", None).data_for(Prop("lever", ("F",)), backwards=backwards)
        faces = [face for face in mesh.polygons if mesh.materials[face.material_index].name == "laboratory_label"]
        assert all(face.normal.y < -0.99 for face in faces)
        return sum(face.center.x * face.area for face in faces) / sum(face.area for face in faces)

    assert letter(False) < -0.005 and letter(True) == pytest.approx(-letter(False), abs=1e-5)


@pytest.mark.every_blender
def test_lettering_is_centred_and_two_characters_fit_where_one_does():
    for text in ("A", "M", "7", "AF", "32"):
        xs, ys = zip(*lettering(text)[0])
        assert max(xs) == pytest.approx(-min(xs)) and max(xs) < 0.7
        assert (min(ys), max(ys)) == pytest.approx((-0.5, 0.5), abs=0.1)


def test_data_blocks_stay_level_over_many_rerolls():
    choose(generate("lights_out", width=6, height=6)[0])
    before = len(data_blocks())
    for _ in range(15):
        ops.reroll()
    assert len(data_blocks()) == before


def test_a_saved_room_needs_nothing_from_the_add_on():
    for mode in MODES:
        typed_room(mode, shell=True)
    assert not [block for block in data_blocks() if getattr(block, "animation_data", None)]
    nodes = {node.type for material in bpy.data.materials for node in material.node_tree.nodes}
    assert nodes == {"BSDF_PRINCIPLED", "OUTPUT_MATERIAL", "VERTEX_COLOR", "MATH", "MIX_SHADER"}


@pytest.mark.every_blender
def test_a_meshs_checksum_and_its_export_digest_agree_on_what_is_a_change():
    mesh = MeshCache("laboratory", None).data_for(Prop("lever"))
    before = Digests().of([mesh])
    mesh.polygons[0].hide = True
    mesh.polygons[0].select = not mesh.polygons[0].select
    assert is_untouched(mesh) and Digests().of([mesh]) == before
    mesh.color_attributes["Shade"].data[0].color = (1, 0, 0, 1)
    assert not is_untouched(mesh) and Digests().of([mesh]) != before
