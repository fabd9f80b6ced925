"""Seeded dressing gives way to the openings that an artist makes."""

import bpy
import pytest
from artist import choose, generate, ops, panel, part
from exported import reimport, run, save
from joined import crate, join, piece
from mathutils import Vector

from puzzle_rooms.addon.jobs import following_openings
from puzzle_rooms.addon.layouts.architecture.dressing import DECOR, Wall
from puzzle_rooms.addon.layouts.architecture.walls import Area
from puzzle_rooms.addon.rooms.scene_index import SceneIndex


def cut(surface, at, size):
    cutter = crate(surface, at, size)
    cutter.hide_render = True
    cutter.hide_set(True)
    modifier = surface.modifiers.new("Opening", "BOOLEAN")
    modifier.object = cutter
    return modifier


def cut_doorway(wall, along=0):
    return cut(wall, (along, 0, 1.1), (1.2, 2, 2.4))


def in_the_doorway(wall):
    """Names what a player would see or meet when walking through the middle of a wall."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    way = wall.matrix_world.to_3x3() @ Vector((0, 1, 0))
    starts = [wall.matrix_world @ Vector((x, -0.9, z)) for x in (-0.5, 0, 0.5) for z in (0.3, 1.3, 1.7, 2.1)]
    hits = [bpy.context.scene.ray_cast(depsgraph, start, way, distance=1.3)[4] for start in starts]
    return {obj.name for obj in hits if obj}


def decor_of(room):
    parts = SceneIndex(bpy.context.scene).members(room).parts
    return {name: (obj.data.name, obj.location[:]) for name, obj in parts.items() if DECOR in name}


def notice(root):
    """Does what the window's timer does, which does not run in the background."""
    following_openings.ChangedShells.get().uids.add(root.session_uid)
    assert following_openings.tick() in (None, following_openings.WAIT_SECONDS)


@pytest.fixture
def room():
    panel().look.dressing = "RICH"
    panel().look.room_depth = 12
    [made] = generate("lights_out")
    return made


@pytest.mark.every_blender
def test_trim_gives_way_to_a_doorway_and_returns_when_it_is_closed(room):
    wall = part(room, "Wall_Right")
    before = decor_of(room)
    modifier = cut_doorway(wall)
    assert any("Trim_Right" in name for name in in_the_doorway(wall))
    notice(room.root)
    after = decor_of(room)
    assert not in_the_doorway(wall) and {"Decor_Trim_Right", "Decor_Trim_Right_2"} <= after.keys()
    assert after["Decor_Trim_Left"] == before["Decor_Trim_Left"]
    choose(room)
    ops.reroll()
    assert decor_of(room) == after
    wall.modifiers.remove(modifier)
    notice(room.root)
    assert decor_of(room) == before
    assert not [mesh for mesh in bpy.data.meshes if not mesh.users]


def test_an_export_has_no_trim_across_any_doorway(tmp_path):
    first, second = join("LINE", ("classic", "lights_out"))
    cut_doorway(part(first, "Wall_Left")).show_viewport = False
    cut_doorway(piece("Corridor_2_Wall_Right"))
    applied = part(second, "Wall_Right")
    modifier = cut_doorway(applied)
    applied.data = bpy.data.meshes.new_from_object(applied.evaluated_get(bpy.context.evaluated_depsgraph_get()))
    applied.modifiers.remove(modifier)
    run(save(tmp_path / "cut.blend"), tmp_path / "out")
    walls = {"classic-vault": "Wall_Left", "lights_out-vault": "Wall_Right", "Level": "Corridor_2_Wall_Right"}
    for stem, wall in walls.items():
        assert not in_the_doorway(reimport(tmp_path / f"out/{stem}.glb")[wall]), stem


def test_nothing_floats_where_a_wall_was_or_over_a_pit(room):
    bpy.data.objects.remove(part(room, "Wall_Right"))
    inlay = part(room, "Decor_Inlay")
    floor = part(room, "Floor")
    cut(floor, inlay.location - floor.location, (30, 1, 3))
    notice(room.root)
    left = decor_of(room)
    assert "Decor_Trim_Left" in left and "Decor_Inlay" not in left
    assert not [name for name in left if "Trim_Right" in name or "Wall_Right" in name]


def test_a_modifier_that_opens_nothing_changes_nothing(room):
    before = decor_of(room)
    for name in ("Wall_Left", "Wall_Right", "Floor", "Ceiling"):
        part(room, name).modifiers.new("Triangles", "TRIANGULATE")
    notice(room.root)
    assert decor_of(room) == before


def test_a_wall_under_hundreds_of_seals_has_its_longest_free_span():
    seals = [Area(x - 0.3, x + 0.3, -0.3, 0.3) for x in (-2, -1.5, 1) * 100]
    assert Wall("Wall", (0, 0), 0, 10).free_span(seals) == (1.3, 4.75)
