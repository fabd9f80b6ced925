"""The direct glb writer gives what Blender's exporter gives, and gets only untouched rooms."""

import bpy
import numpy as np
import pytest
from artist import generate, panel, part
from dressed import model_of
from exported import gltf_of, reimport, run, save
from painted import paint_corners

from puzzle_rooms.addon.export.formats import quick_glb
from puzzle_rooms.addon.export.materials.nodes import set_values, shader_of
from puzzle_rooms.addon.kit.meshes.materials import material

pytestmark = pytest.mark.every_blender


def is_direct(model):
    return gltf_of(model)["asset"]["generator"] == "Puzzle Rooms"


def numbers_of_mesh(mesh):
    layers = [[each.vector for each in layer.uv] for layer in mesh.uv_layers]
    layers += [[each.color for each in layer.data] for layer in mesh.color_attributes]
    layers += [[each.vector for each in mesh.corner_normals], [each.center for each in mesh.polygons]]
    numbers = [len(mesh.polygons), *(mean for each in layers for mean in np.mean(np.exp(each), axis=0))]
    for each in sorted(filter(None, mesh.materials), key=lambda each: each.name):
        for socket in shader_of(each).inputs:
            numbers += [socket.is_linked, *np.ravel(getattr(socket, "default_value", 0))]
        numbers += [each.use_backface_culling, each.surface_render_method == "BLENDED"]
    return numbers


def described(model):
    """Returns the numbers of each object by its name, parent and properties, and the file's images and lights."""
    found = {}
    for obj in reimport(model):
        numbers = [*obj.matrix_world.translation] if obj.type == "LIGHT" else [*np.ravel(obj.matrix_world)]
        if obj.type == "MESH":
            numbers += numbers_of_mesh(obj.data)
        found[obj.name, obj.parent and obj.parent.name, str(sorted(obj.items()))] = numbers
    for light in gltf_of(model)["extensions"]["KHR_lights_punctual"]["lights"]:
        found[light["name"], light["type"]] = [*light["color"], light["intensity"], light["range"]]
    found["images"] = sorted(np.mean(image.pixels[:]) for image in bpy.data.images)
    return found


@pytest.mark.parametrize("engine", ["none", "godot"])
def test_a_saved_room_is_written_as_blenders_exporter_would(tmp_path, monkeypatch, engine):
    panel().look.shell = False
    name = generate()[0].puzzle.id
    set_values(shader_of(material("laboratory", "accent")), {"Base Color": (0.5, 0.1, 0.25, 1), "Roughness": 0.8})
    source = save(tmp_path / "level.blend")
    run(source, tmp_path / "direct", candidates=True, engine=engine, lights=True)
    monkeypatch.setattr(quick_glb, "can_write", lambda *_: False)
    run(source, tmp_path / "usual", candidates=True, engine=engine, lights=True)

    models = [tmp_path / folder / f"{name}.glb" for folder in ("direct", "usual")]
    assert list(map(is_direct, models)) == [True, False]
    direct, usual = map(described, models)
    assert direct.keys() == usual.keys()
    for key, numbers in usual.items():
        assert direct[key] == pytest.approx(numbers, abs=5e-3, rel=1e-3), key


EDITS = {
    "a property of a part": lambda obj: obj.__setitem__("load", 3),
    "a property of a mesh": lambda obj: obj.data.__setitem__("steps", "stone"),
    "a mask": lambda obj: paint_corners(obj, "Wetness", (0, 0, 0, 1)),
    "a tinted gloss": lambda obj: set_values(shader_of(obj.data.materials[0]), {"Specular Tint": (1, 0, 0, 1)}),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_room_goes_to_blenders_exporter(tmp_path, edit):
    panel().look.shell = False
    EDITS[edit](part(generate()[0], "Lever_A_Handle"))
    assert not is_direct(model_of(tmp_path))
