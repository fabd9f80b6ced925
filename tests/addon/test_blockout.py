"""Theme My Blockout covers an artist's meshes and changes nothing else, and pieces placed by hand have colliders."""

import bpy
import grey_hall
import numpy as np
import pytest
import round_hall
from artist import data_blocks, generate, ops, panel, where
from dressed import exported, hit
from exported import kinds, run, save
from grey_hall import cube, plane
from joined import select
from mathutils import Vector

from puzzle_rooms.addon.blockout.covers import COVER, owner_of
from puzzle_rooms.addon.blockout.styles import CoverStyle
from puzzle_rooms.addon.colliders.shapes import shapes_of
from puzzle_rooms.addon.jobs.blockout import theme_blockout
from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.rooms.solid import is_solid, slot_of_copy


def theme(*objects, furnished=False):
    panel().blockout_lamps = panel().blockout_dressing = furnished
    select(*objects)
    assert ops.theme_blockout() == {"FINISHED"}


def covers():
    return [obj for obj in bpy.data.objects if COVER in obj]


def standing():
    return [obj for obj in covers() if slot_of_copy(obj) == "standing_decor"]


def themes():
    return {paint.name.partition("_")[0] for obj in covers() if obj.type == "MESH" for paint in obj.data.materials}


def seen(start, way):
    """The object that a ray meets, and the paint there if that face is turned towards the ray."""
    graph = bpy.context.evaluated_depsgraph_get()
    _, _, normal, face, obj, _ = bpy.context.scene.ray_cast(graph, start, way)
    if COVER not in obj or normal.dot(Vector(way)) > 0:
        return obj, ""
    return obj, obj.data.materials[obj.data.polygons[face].material_index].name.partition("_")[2]


def blocks():
    """All but the theme's materials, which a file always keeps."""
    return {block.name for block in data_blocks() if not isinstance(block, bpy.types.Material)}


@pytest.mark.every_blender
def test_a_hall_is_covered_themed_again_and_left_as_it_was():
    hall = grey_hall.build()
    hall[0].data.materials.append(bpy.data.materials.new("Grey"))
    before = (
        blocks(),
        [(where(obj), obj.data.name, obj.data.materials[:], obj.id_properties_ensure().to_dict()) for obj in hall],
    )
    theme(*hall, furnished=True)
    assert seen((3.4, -3.4, 1), (0, 0, -1))[1].startswith("floor")
    assert seen((1.4, 0.35, 3), (0, 0, -1))[1] == "coping"
    assert seen((0, 0.35, 3), (0, 0, -1))[1] == "tint_1"
    assert seen((0, -4.6, 4.3), (1, 0, 0))[1].startswith("wall")  # a mirrored cube
    assert seen((0.4, 4.4, 3), (0, 0, 1))[1].startswith("wall")
    assert {"LIGHT", "MESH"} == {obj.type for obj in covers()}
    assert [obj for obj in covers() if is_solid(obj, is_architecture=True)] == standing()
    count = len(data_blocks())
    ops.theme_blockout(scope="ALL")
    assert len(data_blocks()) == count
    ops.remove_theme()
    assert (
        blocks(),
        [(where(obj), obj.data.name, obj.data.materials[:], obj.id_properties_ensure().to_dict()) for obj in hall],
    ) == before


@pytest.mark.parametrize("metre", [1, 100])
@pytest.mark.parametrize("size", [(4, 4, 1), (9, -2, 0.1), (-6, -6, -3)])
def test_tiles_have_a_rooms_size_however_a_cube_is_scaled(size, metre):
    bpy.context.scene.unit_settings.scale_length = 1 / metre
    theme(cube("Floor", (0, 0, 0), Vector(size) * metre, (0, 0, 30)))
    [skin] = covers()
    bpy.context.view_layer.update()
    assert skin.matrix_world.to_scale()[:] == pytest.approx((metre,) * 3, rel=1e-4)
    tops = [face for face in skin.data.polygons if "floor" in skin.data.materials[face.material_index].name]
    assert max(face.area for face in tops) == pytest.approx(0.93, abs=0.02)
    assert seen((0.3 * metre, 0.4 * metre, 9 * metre), (0, 0, -1))[1]


def test_a_plane_and_a_cube_round_a_prop_are_covered_on_both_sides():
    theme(plane("Screen", (0, 0, 2), (4, 4), (90, 0, 0)), cube("Hall", (0, 0, 3), (8, 8, 6)))
    for way in ((0, 1, 0), (0, -1, 0), (1, 0, 0), (0, 0, -1), (0, 0, 1)):
        assert seen((0.4, -1.4 * (way[1] or 1), 1.5), way)[1]


def test_a_rooms_own_floor_is_not_covered():
    [room] = generate()
    ground = plane("Ground", room.root.location - Vector((0, 0, 0.005)), (40, 40))
    theme(ground)
    assert COVER not in seen(room.root.location + Vector((0.4, -0.4, 0.1)), (0, 0, -1))[0]
    assert seen(room.root.location + Vector((15.4, 0.4, 0.1)), (0, 0, -1))[1]


def test_what_the_artist_moved_or_hung_on_the_theme_stays_and_the_rest_of_a_deleted_mesh_goes():
    floor = plane("Floor", (0, 0, 0), (14, 6))
    theme(floor, cube("Wall", (0, 3, 2), (14, 0.3, 4)), furnished=True)
    moved, other, *_ = (obj for obj in covers() if obj.type == "MESH" and "Sconce" in obj.name)
    moved.location.z += 0.5
    sign = cube("Sign", (0, 0, 1), (1, 1, 1))
    sign.parent = other
    places = where(moved), where(sign)
    bpy.data.objects.remove(floor)
    ops.remove_theme(scope="ALL")
    assert not covers()
    assert (where(moved), where(sign)) == places
    assert len(moved.children) == 1


def test_a_prop_that_was_worked_on_outlasts_a_new_theme_and_nothing_is_put_in_its_place():
    theme(*yard(), furnished=True)
    painted, tagged, named, modelled, opened, *_ = standing()
    painted.material_slots[0].link = "OBJECT"
    tagged["loot"] = "gold"
    named.name = "Chest"
    modelled.data = modelled.data.copy()
    modelled.data.vertices[0].co.z += 0.1
    select(opened)
    ops.set_collider(solid=False)
    light = next(obj for obj in covers() if obj.type == "LIGHT")
    light.data = light.data.copy()
    light.data.energy = 777
    props = {painted, tagged, named, modelled, opened, light.parent}
    ops.theme_blockout(scope="ALL")
    assert {obj for obj in bpy.data.objects if slot_of_copy(obj) and COVER not in obj} == props
    assert light.data.energy == 777
    assert not [obj for obj in covers() if where(obj) in map(where, props)]


def test_cancelling_leaves_nothing_behind():
    hall = grey_hall.build()
    before = blocks()
    steps = theme_blockout(hall, CoverStyle(has_lamps=True)).apply(bpy.context, [])
    while len(bpy.data.meshes) < 5:
        next(steps)
    with pytest.raises(StopIteration):
        steps.send(True)
    assert blocks() == before


def test_a_mesh_that_cannot_be_themed_is_named():
    select(cube("Flat", (0, 0, 0), (1, 1, 0)))
    with pytest.raises(RuntimeError, match="Flat is scaled to nothing"):
        ops.theme_blockout()


def test_a_mesh_whose_modifiers_cannot_be_read_keeps_its_cover():
    stair = cube("Stair", (0, 0, 0), (1, 1, 1))
    stair.modifiers.new("Flight", "ARRAY")
    theme(stair)
    before = covers()
    stair.hide_viewport = True
    with pytest.raises(RuntimeError, match="Stair is hidden"):
        ops.theme_blockout(scope="ALL")
    assert covers() == before


@pytest.mark.parametrize("model_format", ["glb", "fbx"])
def test_the_cover_of_a_mirrored_cube_is_exported_in_place_without_a_collider(tmp_path, model_format):
    [room] = generate()
    wall = cube("Screen", (20, 0, 1.5), (-6, 0.2, 3), (0, 0, 90))
    wall.parent = room.root
    theme(wall)
    exported(tmp_path, format=model_format)
    assert hit(Vector((20.2, 2.5, 1.5)), (-0.09, 0, 0)) == {"mesh"}
    assert not hit(Vector((20.2, 3.2, 1.5)), (-0.4, 0, 0))


def test_a_round_hall_stays_proven_and_its_gate_carries_its_cover():
    level = round_hall.build()
    panel().look.dressing = "RICH"
    theme(*level.children_recursive, furnished=True)
    select(level)
    assert ops.check_level() == {"FINISHED"}
    slab = bpy.data.objects["Slab"]
    assert [obj.parent for obj in covers() if owner_of(obj) == slab] == [slab]


def yard():
    """A floor with a wall of 40 m, before which props stand."""
    panel().look.dressing = "RICH"
    return plane("Floor", (0, -4, 0), (52, 12)), cube("Wall", (0, 0.15, 2.5), (40, 0.3, 5))


def test_standing_props_stop_a_player(tmp_path):
    [room] = generate()
    room.root.location = (0, 30, 0)
    bpy.context.view_layer.update()
    meshes = yard()
    for obj in meshes:
        obj.parent = room.root
        obj.matrix_parent_inverse = room.root.matrix_world.inverted()
    theme(*meshes, furnished=True)
    bpy.context.view_layer.update()
    place = standing()[0].matrix_world.translation - room.root.location
    exported(tmp_path, engine="godot")
    assert "collider" in hit(place + Vector((0, -1, 0.3)), (0, 1, 0))


@pytest.mark.parametrize(
    "hazard",
    [
        lambda: cube("Lane", (0, -1.9, 2.5), (44, 0.3, 5)),
        lambda: cube("Gallery", (0, -4, 1.6), (44, 2, 0.1)),
        lambda: plane("Fence", (0, -3, 0.7), (44, 1.4), (90, 0, 0)),
    ],
    ids=["narrow way", "ledge", "thin fence"],
)
def test_no_prop_stands_where_it_would_block_a_way_or_lead_to_a_new_one(hazard):
    theme(*yard(), furnished=True)
    assert standing()
    hazard()
    ops.theme_blockout(scope="ALL")
    assert not standing()


def masonry_kit():
    kit = bpy.data.collections.new("Kit")
    for slot, at, size in (
        ("wall", (0, 0.2, 1.5), (2, 0.4, 3)),
        ("floor", (0, 0, -0.1), (2, 2, 0.2)),
        ("ceiling", (0, 0, 0.1), (2, 2, 0.2)),
    ):
        bpy.ops.mesh.primitive_cube_add(size=1, location=at, scale=size)
        bpy.ops.object.transform_apply()
        prop = bpy.context.object
        prop.name = slot
        prop.data.materials.append(bpy.data.materials.new(f"kit_{slot}"))
        prop.users_collection[0].objects.unlink(prop)
        kit.objects.link(prop)
    return kit


@pytest.mark.every_blender
def test_a_kits_wall_floor_and_ceiling_are_repeated_and_cut_to_the_mesh():
    panel().kit = masonry_kit()
    screen = cube("Screen", (0, 0, 1.75), (5, 0.05, 3.5), (0, 0, 20))
    theme(plane("Ground", (0, 0, 0), (9, 9)), screen, cube("Roof", (0, 0, 3.6), (7, 7, 0.2)))
    for way, slot in (((0, 1, 0), "wall"), ((0, 0, -1), "floor"), ((0, 0, 1), "ceiling")):
        assert seen((0.7, -2.3, 3.1), way)[1] == slot
    assert seen((0.7, 2.3, 1), (0, -1, 0))[1] == "wall"
    [tiles] = [obj.data for obj in screen.children if "kit_wall" in obj.data.materials]
    corners = np.array([vertex.co for vertex in tiles.vertices])
    assert np.ptp(corners, axis=0) == pytest.approx((5.06, 0.11, 3.5), abs=0.005)
    broad = [face for face in tiles.polygons if abs(face.normal.y) > 0.9 and abs(face.center.x) < 2.5]
    assert sum(face.area for face in broad) == pytest.approx(2 * 5 * 3.5, rel=1e-3)
    assert np.ptp([corner.vector for corner in tiles.uv_layers[0].uv]) > 0.2


def test_a_blockout_keeps_a_renamed_kit_through_restyle():
    panel().kit = masonry_kit()
    [room] = generate()
    screen = cube("Screen", (9, 0, 1.5), (4, 0.3, 3))
    screen.parent = room.root
    theme(screen)
    generate(seed="other")  # since one room alone would get the whole look
    panel().kit.name = "Studio"
    panel().look.theme = "TEMPLE"
    ops.restyle(scope="ALL")
    assert themes() == {"kit", "temple"}


def test_a_levels_blockout_follows_restyle_and_an_exports_look_and_a_loose_one_stays(tmp_path):
    level = round_hall.build()
    loose = cube("Loose", (90, 0, 0), (1, 1, 1))
    theme(*level.children_recursive, loose, furnished=True)
    lamps = len([obj for obj in covers() if obj.type == "LIGHT"])
    panel().blockout_lamps = False
    panel().look.theme = "TEMPLE"
    ops.restyle(scope="ALL")
    assert len([obj for obj in covers() if obj.type == "LIGHT"]) == lamps > 0
    assert themes() == {"temple", "laboratory"}
    select(loose)
    ops.remove_theme()
    assert themes() == {"temple"}
    select(level)
    name = level.name
    results = run(save(tmp_path / "hall.blend"), tmp_path / "out", look={"theme": "harbour"})
    model = (tmp_path / "out" / f"{name}.glb").read_bytes()
    assert {each for each in THEMES if f'"{each}_'.encode() in model} == {"harbour"}
    assert "failed" not in kinds(results).values()


def test_the_blockout_of_a_room_outside_any_level_follows_an_exports_look(tmp_path):
    [room] = generate()
    annex = cube("Annex", (0, 20, 0), (2, 2, 2))
    annex.parent = room.root
    theme(annex)
    name = room.puzzle.id
    run(save(tmp_path / "room.blend"), tmp_path / "out", look={"theme": "harbour"})
    model = (tmp_path / "out" / f"{name}.glb").read_bytes()
    assert b"Annex_Theme" in model and {each for each in THEMES if f'"{each}_'.encode() in model} == {"harbour"}


def test_mixed_gives_each_building_the_theme_of_its_nearest_room():
    panel().look.theme = "MIXED"
    first, _, last = generate(count=3)
    last.root.location.x = 60
    meshes = [cube("Near", first.root.location + Vector((0, 9, 0)), (1, 1, 1))]
    meshes += [cube("Bridge", (x, 20, 0), (40, 1, 1)) for x in (28, 68)]
    theme(*meshes)
    worn = [obj.children[0].data.materials[0].name.partition("_")[0] for obj in meshes]
    assert worn == [first.look.theme, last.look.theme, last.look.theme] and worn[0] != worn[1]


@pytest.mark.parametrize(
    ("piece", "solid", "free"),
    [
        ("STAIRS", (0, 3.1, 2.1), (0, 3.1, 2.3)),
        ("RAILING", (1.05, 0, 0.8), (1, 0.5, 0.8)),
        ("ARCH", (1.45, 0, 1), (1.1, 0, 1.8)),
        ("COLUMN", (0, 0, 3.5), (0, 0, 3.7)),
        ("BRIDGE", (0, 3.5, 0), (0, 3.5, 0.5)),
    ],
)
def test_a_piece_placed_by_hand_has_colliders_where_it_is_seen(piece, solid, free):
    ops.add_architecture(piece=piece)
    obj = bpy.context.object
    boxes = [shape.box for shape in shapes_of(obj, None, obj.data)]
    assert all(map(is_solid, bpy.data.objects))
    assert [any((low < at).all() and (high > at).all() for low, high in boxes) for at in (solid, free)] == [True, False]
