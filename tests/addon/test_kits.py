import subprocess

import bpy
import pytest
from artist import choose, data_blocks, dress, generate, ops, panel, part, rooms, where
from typed_rooms import typed_room

from puzzle_rooms import MODES
from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.kit.models.props import SLOTS


def studio_kit(*slots, name="Studio"):
    """Each prop is an Empty far from the origin, with a subdivided cube on it."""
    kit = bpy.data.collections.new(name)
    gold = bpy.data.materials.new("Studio Gold")
    bpy.ops.mesh.primitive_cube_add(size=5)
    mesh = bpy.context.object.data
    bpy.data.objects.remove(bpy.context.object)
    mesh.materials.append(gold)
    for slot in slots:
        cube = bpy.data.objects.new("Cube", mesh)
        cube.location.z = 2.5
        top = bpy.data.objects.new(slot, None)
        cube.modifiers.new("Finer", "SUBSURF").subdivision_type = "SIMPLE"
        cube.parent = top
        top.location = (40, 0, 0)
        kit.objects.link(cube)
        kit.objects.link(top)
    return kit


def paints(obj):
    return {material.name for material in obj.data.materials}


def test_a_prop_is_fitted_to_its_cell_and_other_slots_fall_back():
    panel().kit = studio_kit("Cell.001")
    panel().look.cell_size = 0.5
    room = typed_room("lights_out")
    cell = part(room, "Cell_r1c1")
    assert paints(cell) == {"Studio Gold"} and len(cell.data.polygons) == 24
    assert cell.dimensions[:] == pytest.approx((0.47, 0.47, 0.47), abs=0.01) and cell.scale[:] == (1, 1, 1)
    assert "laboratory_frame" in paints(part(room, "Door"))


@pytest.mark.parametrize("mode", MODES)
def test_a_kit_that_fills_every_slot_restyles_any_mode(mode):
    room = typed_room(mode, shell=True)
    text = room.text
    barrel = dress(part(room, "Door"))
    before = where(barrel)
    panel().kit = studio_kit(*SLOTS)
    choose(room)
    ops.restyle()
    meshes = [obj for obj in room.root.children_recursive if obj.type == "MESH" and obj != barrel]
    assert all(obj.name.endswith(("_Goal", "_Clue")) for obj in meshes if "Studio Gold" not in paints(obj))
    assert room.text == text and where(barrel) == before and BackgroundState.get().outcome.level == "INFO"
    assert not [block for block in data_blocks() if not block.users]


def test_a_studio_lever_carries_its_letter():
    panel().kit = studio_kit("lever")
    room = typed_room()
    assert paints(part(room, "Lever_A")) == {"Studio Gold", "laboratory_label"}
    assert part(room, "Lever_A").data != part(room, "Lever_B").data


def test_new_kit_changes_nothing_until_a_prop_is_edited():
    room = typed_room()
    handle = part(room, "Lever_A_Handle").data
    lever = part(room, "Lever_A").data
    ops.new_kit()
    assert {obj.name for obj in panel().kit.objects if not obj.parent} == set(SLOTS)
    ops.restyle(scope="ALL")
    assert part(room, "Lever_A_Handle").data == handle
    for height in (1, 2):
        panel().kit.objects["handle"].data.vertices[0].co.z = height
        panel().kit.objects["handle"].data.update()
        ops.restyle(scope="ALL")
        assert max(vertex.co.z for vertex in part(room, "Lever_A_Handle").data.vertices) == pytest.approx(height)
    assert part(room, "Lever_A").data == lever


def test_a_room_remembers_its_look_through_reroll_and_append(tmp_path):
    panel().kit = studio_kit("cell")
    panel().look.theme = "DUNGEON"
    generate("trilight")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"), copy=True)
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "level.blend")) as (_, wanted):
        wanted.collections = ["trilight-vault"]
    bpy.context.scene.collection.children.link(wanted.collections[0])
    [room] = rooms()
    choose(room)
    ops.reroll()
    assert paints(part(room, "Cell_r1c1")) == {"Studio Gold"} and "dungeon_frame" in paints(part(room, "Door"))


def test_an_unusable_prop_gets_a_message_and_the_built_in_one():
    kit = panel().kit = bpy.data.collections.new("Studio")
    kit.objects.link(bpy.data.objects.new("lever", None))
    [room] = generate()
    assert "lever has no faces" in BackgroundState.get().outcome.message and "laboratory_frame" in paints(
        part(room, "Lever_A")
    )


def test_a_missing_library_gets_a_message_and_the_built_in_props(tmp_path):
    library = tmp_path / "kit.blend"
    bpy.data.libraries.write(str(library), {studio_kit("lever")})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.collections = ["Studio"]
    panel().kit = wanted.collections[0]
    assert "Studio Gold" in paints(part(generate()[0], "Lever_A"))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    library.unlink()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    choose(rooms()[0])
    ops.reroll()
    assert "kit.blend is missing" in BackgroundState.get().outcome.message and "laboratory_frame" in paints(
        part(rooms()[0], "Lever_A")
    )


def test_export_takes_a_kit_from_a_file(command, tmp_path):
    typed_room()
    ops.export_pack(filepath=str(tmp_path / "pack.json"))
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {studio_kit("lever")})
    command = [*command, "export", "pack.json", "--out", "out", "--kit"]
    assert subprocess.run([*command, "pack.json"], cwd=tmp_path).returncode == 2
    subprocess.run([*command, "kit.blend"], cwd=tmp_path, check=True)
    assert b"Studio Gold" in (tmp_path / "out" / "classic-1.glb").read_bytes()


def test_edits_to_materials_and_meshes_are_never_reset():
    room = typed_room()
    accent = bpy.data.materials["laboratory_accent"]
    accent.name = "Our Orange"
    accent.diffuse_color = (1, 0, 1, 1)
    part(room, "Lever_A_Handle").data.vertices[0].co.z = 3
    ops.delete()
    room = typed_room(text="A: 12\nB: 23\nC: 3")
    assert "Our Orange" in paints(part(room, "Gate")) and accent.diffuse_color[:] == (1, 0, 1, 1)
    assert part(room, "Lever_A_Handle").data.vertices[0].co.z == 3


def test_a_wall_that_was_worked_on_outlasts_the_shell():
    panel().look.dressing = "NONE"  # which would give way to the wall that moves
    room = typed_room(shell=True)
    wall = part(room, "Wall_Left")
    floor = part(room, "Floor")
    wall.location.x -= 1
    floor.modifiers.new("Worn", "DISPLACE")
    places = [where(wall), where(floor)]
    count = len(bpy.data.objects)
    for panel().look.shell in (False, True):
        ops.restyle()
        assert [where(part(room, "Wall_Left")), where(part(room, "Floor"))] == places and floor.modifiers
        assert ("Room001_Wall_Right" in bpy.data.objects) == panel().look.shell
    assert len(bpy.data.objects) == count


def test_restyle_keeps_an_edited_copy_of_a_mesh_and_names_a_shared_one_that_it_takes_off():
    room = typed_room(shell=True)
    floor = part(room, "Floor")
    gate = part(room, "Gate")
    own = floor.data = floor.data.copy()
    shared = gate.data
    own.vertices[0].co.z = shared.vertices[0].co.z = 9
    panel().look.theme = "DUNGEON"
    ops.restyle()
    assert (
        floor.data == own
        and gate.data != shared
        and f"{shared.name}, which you edited" in BackgroundState.get().outcome.message
    )
    panel().look.theme = "LABORATORY"
    ops.restyle()
    assert (floor.data, gate.data) == (own, shared)


def test_shading_alone_is_an_edit_of_a_kits_prop():
    room = typed_room()
    ops.new_kit()
    bpy.data.objects["handle"].data.shade_flat()
    ops.restyle(scope="ALL")
    assert not any(face.use_smooth for face in part(room, "Lever_A_Handle").data.polygons)
