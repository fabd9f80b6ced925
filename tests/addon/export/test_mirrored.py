"""A room of negative scale."""

import bpy
import numpy as np
import pytest
from artist import generate, panel, part
from dressed import block, exported, model_of
from exported import nodes_of, reimport, save

from puzzle_rooms.addon.export.request import ExportRequest
from puzzle_rooms.addon.export.source.rooms import RoomSource
from puzzle_rooms.addon.export.staging.export_scene import ExportScene
from puzzle_rooms.addon.settings.output import Output


def corners(obj):
    """The bounds of its vertices, and a sum that is positive if its faces and normals point outwards."""
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    points = np.array([obj.matrix_world @ vertex.co for vertex in mesh.vertices])
    outwards = sum(face.area * face.normal.dot(face.center) for face in mesh.polygons)
    agreeing = min(mesh.corner_normals[face.loop_start].vector.dot(face.normal) for face in mesh.polygons)
    return np.array([points.min(axis=0), points.max(axis=0)]), min(outwards, agreeing)


@pytest.mark.parametrize("engine", ["godot", "unreal"])
def test_a_mirrored_room_arrives_as_it_is_seen_with_no_negative_scale(tmp_path, engine):
    panel().look.shell = False
    [room] = generate()
    row = block("Row", room, (3, -1, 0.5))
    row.rotation_euler = (0.2, 0.3, 0.4)
    row.modifiers.new("Row", "ARRAY").count = 3
    sign = bpy.data.objects.new("Sign", bpy.data.curves.new("Sign", "FONT"))
    sign.data.body = "L"
    sign.parent = room.root
    sign.location = (4, 0, 0)
    room.root.users_collection[0].objects.link(sign)
    room.root.location = (0, 0, 0)
    room.root.scale.x = -1
    bpy.context.view_layer.update()
    shown = {"Row": row, "Sign": sign} | {name: part(room, name) for name in ("Lever_A_Handle", "Door_Left")}
    seen = {name: corners(obj)[0] for name, obj in shown.items()}
    objects = exported(tmp_path, engine=engine)
    assert not [obj.name for obj in objects if obj.matrix_world.is_negative]
    for name, bounds in seen.items():
        found, outwards = corners(objects.get(f"{name}_Mesh") or objects[name])
        assert found == pytest.approx(bounds, abs=2e-3) and (outwards > 0 or name == "Sign")
    letter = np.array([objects["Sign"].matrix_world @ vertex.co for vertex in objects["Sign"].data.vertices])
    assert letter[letter[:, 1] > 0.5, 0].max() < seen["Sign"][:, 0].mean()  # the stem of the L is still on its left


def test_poses_and_animation_are_mirrored_with_the_artists_adjustments(tmp_path):
    panel().look.shell = False
    [room] = generate()
    part(room, "Door_Left").location.x -= 0.25
    room.root.scale.x = -1
    request = ExportRequest(save(tmp_path / "level.blend"), tmp_path, output=Output(engine="godot", candidates=True))
    source = RoomSource(request)
    staged = ExportScene(request).stage(source.set_aside(source.items[0], tmp_path / "room.blend"))
    for each, obj in staged.parts.items():
        assert np.array(staged.node_matrix(each, each.pose)) == pytest.approx(np.array(obj.matrix_local), abs=1e-5)
    leaf = next(each for each in staged.parts if each.name == "Door_Left")
    opened = staged.node_matrix(leaf, staged.layout.opening().at(1)["Door_Left"])
    assert opened.translation.x == pytest.approx(1.05) and np.degrees(opened.to_euler().z) == pytest.approx(-95)
    bpy.ops.wm.open_mainfile(filepath=str(request.source))
    model = model_of(tmp_path, animate=True)
    assert nodes_of(model)["Door_Left"]["translation"][0] == pytest.approx(1.05)
    objects = reimport(model)
    bpy.context.scene.frame_set(5000)
    assert np.array(objects["Door_Left"].matrix_local) == pytest.approx(np.array(opened), abs=1e-4)


@pytest.mark.parametrize("edited", [False, True])
def test_labels_stay_legible(tmp_path, edited):
    def letter(obj):
        """How far right of its middle the ink lies, on the faces that a player sees."""
        faces = [each for each in obj.data.polygons if obj.data.materials[each.material_index].name.endswith("_label")]
        faces = [each for each in faces if each.normal.y < -0.5]
        return np.average([each.center.x for each in faces], weights=[each.area for each in faces])

    panel().look.shell = False
    [room] = generate(states=6, switches=6)
    lever = part(room, "Lever_F")
    if edited:
        lever.data.vertices[0].co.z -= 0.01
    offset = letter(lever)
    room.root.scale.x = -1
    assert abs(offset) > 0.003
    assert letter(exported(tmp_path)["Lever_F"]) == pytest.approx(offset, abs=1e-4)
