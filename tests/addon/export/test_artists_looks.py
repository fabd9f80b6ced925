"""An export looks as the artist's scene does. Each test puts many cases into one room."""

import json
from math import pi

import bpy
import numpy as np
import pytest
from artist import generate, panel
from dressed import block, exported, model_of
from exported import gltf_of, reimport, run, save
from painted import BLUE, GREEN, RED, WHITE, add, add_image, feed, paint_corners, shown, surface, tint, wear

from puzzle_rooms.addon.export.materials.nodes import new_material, nodes_behind, set_values, shader_of
from puzzle_rooms.addon.kit.meshes.materials import material

pytestmark = pytest.mark.every_blender


@pytest.fixture
def room(fresh_scene):
    panel().look.shell = False
    return generate("lights_out", width=2, height=2)[0]


def own_frame(room):
    """Returns the room's largest part, with a mesh that it shares with no other."""
    parts = [obj for obj in room.root.children_recursive if obj.type == "MESH" and "puzzle_role" not in obj]
    obj = max(parts, key=lambda obj: (obj.dimensions.length, obj.name))
    obj.data = obj.data.copy()
    return obj, obj["puzzle_part"]


def colours_of(obj):
    return shown(obj, "Base Color") * tint(obj)


@pytest.mark.parametrize("engine", ["none", "godot", "unity"])
def test_only_what_a_material_shows_tints_a_face(tmp_path, room, engine):
    frame, name = own_frame(room)
    for joined in (block("Joined", room, at=(9, 0, 0)), block("Bare", room, at=(-9, 0, 0))):
        joined.data.materials.append(frame.data.materials[0] if joined.name == "Joined" else new_material("Wood"))
        with bpy.context.temp_override(active_object=frame, selected_editable_objects=[frame, joined]):
            bpy.ops.object.join()
    carved = block("Carved", room)
    carved.data.materials.append(frame.data.materials[0])
    paint_corners(carved, "Shade", (0.5, 0.5, 0.5, 1))
    carved.modifiers.new("Hole", "BOOLEAN").object = cutter = block("Cutter", room, at=(0.5, -2.5, 1))
    cutter.hide_render = True
    masked = wear(block("Masked", room), frame.data.materials[0])
    paint_corners(masked, "Wetness", (0, 0, 0, 1))
    half = wear(block("Half", room), new_material("Plain"), new_material("Painted"))
    paint_corners(half, "Mask", (0, 0, 0, 1))
    paint_corners(half, "Paint", GREEN)
    feed(half.data.materials[1], "Base Color", "ShaderNodeVertexColor", layer_name="Paint")
    half.data.polygons[0].material_index = 1

    objects = exported(tmp_path, engine=engine)
    assert tint(objects.get(f"{name}_Mesh", objects[name])).min() > 0.1
    assert tint(objects["Masked"]).min() == pytest.approx(1)
    assert tint(objects["Carved"]).min() == pytest.approx(0.5, abs=0.01)
    half = objects["Half"]
    seen = shown(half, "Base Color") if engine == "unity" else colours_of(half)
    assert {tuple(colour) for colour in seen.astype(float).round(1)} == {GREEN[:3], (0.8, 0.8, 0.8)}


@pytest.mark.parametrize("engine", ["godot", "unity", "none"])
def test_each_texture_is_on_the_first_uv_map_as_it_lay_in_blender(tmp_path, room, engine):
    for name in ("Rendered", "Named", "Adjusted", "Both"):
        paint = new_material(name)
        obj = wear(block(name, room), paint, material("laboratory", "accent"))
        obj.data.polygons[0].material_index = 1
        for layer, place in (("First", 0.25), ("Poster", 0.75)):
            obj.data.uv_layers.new(name=layer)
            obj.data.attributes[layer].data.foreach_set("vector", [place] * 48)
        obj.data.uv_layers["Poster"].active_render = name in ("Rendered", "Both")
        texture = add_image(paint, [[RED, RED], [RED, GREEN]])
        links = paint.node_tree.links
        links.new(texture.outputs[0], shader_of(paint).inputs["Base Color"])
        if name in ("Named", "Adjusted"):
            links.new(add(paint, "ShaderNodeUVMap", uv_map="Poster").outputs[0], texture.inputs[0])
        if name == "Adjusted":
            links.new(texture.outputs[0], feed(paint, "Base Color", "ShaderNodeGamma").inputs[0])
        if name == "Both":
            roughness = add_image(paint, [[WHITE, RED], [RED, RED]])
            links.new(add(paint, "ShaderNodeUVMap", uv_map="First").outputs[0], roughness.inputs[0])
            links.new(roughness.outputs[0], shader_of(paint).inputs["Roughness"])

    objects = exported(tmp_path, engine=engine)
    for name in ("Rendered", "Named", "Adjusted", "Both"):
        obj = objects[name]
        own = [obj.data.materials[face.material_index].name.startswith(name) for face in obj.data.polygons]
        assert np.allclose(shown(obj, "Base Color")[own], GREEN[:3], atol=0.02), name
    maps = objects["Both"].data.uv_layers
    assert any(np.allclose([uv.vector for uv in layer.uv], 0.25) for layer in maps)


@pytest.mark.parametrize("engine", ["none", "unity"])
def test_objects_that_share_a_mesh_keep_what_their_material_reads_of_them(tmp_path, room, engine):
    paints = {name: new_material(name) for name in ("Colour", "Property", "Place")}
    feed(paints["Colour"], "Base Color", "ShaderNodeObjectInfo", "Color")
    feed(paints["Property"], "Base Color", "ShaderNodeAttribute", attribute_type="OBJECT", attribute_name="team")
    position = add(paints["Place"], "ShaderNodeNewGeometry").outputs["Position"]
    snap = feed(paints["Place"], "Base Color", "ShaderNodeVectorMath", operation="FLOOR")
    paints["Place"].node_tree.links.new(position, snap.inputs[0])
    room.root.location = (0, 0, 0)
    for name, paint in paints.items():
        mesh = wear(block(f"{name}_Red", room, size=(0.2, 0.2, 0.2)), paint).data
        block(f"{name}_Blue", room).data = mesh
        for ending, colour in (("Red", RED), ("Blue", BLUE)):
            obj = bpy.data.objects[f"{name}_{ending}"]
            obj.color = colour
            obj["team"] = colour
            obj.location = np.add(colour[:3], 0.5)

    objects = exported(tmp_path, engine=engine)
    for name in paints:
        assert np.allclose(shown(objects[f"{name}_Red"], "Base Color"), RED[:3], atol=0.02), name
        assert np.allclose(shown(objects[f"{name}_Blue"], "Base Color"), BLUE[:3], atol=0.02), name


@pytest.mark.parametrize("engine", ["godot", "unity"])
def test_procedural_alpha_and_glow_are_baked(tmp_path, room, engine):
    paints = {name: new_material(name) for name in ("Fading", "Mixed", "Inverted", "Glowing", "Even")}
    for name, paint in paints.items():
        wear(block(name, room, at=(0, 0, 0)), paint).data.uv_layers.new()
        set_values(shader_of(paint), {"Base Color": GREEN, "Emission Color": BLUE})
    feed(paints["Fading"], "Alpha", "ShaderNodeTexGradient", 1)
    feed(paints["Glowing"], "Emission Strength", "ShaderNodeTexGradient", 1)
    feed(paints["Even"], "Alpha", "ShaderNodeValue").outputs[0].default_value = 0.25
    inverse = feed(paints["Inverted"], "Alpha", "ShaderNodeMath", operation="SUBTRACT")
    inverse.inputs[0].default_value = 1
    mask = add_image(paints["Inverted"], [[WHITE, (0, 0, 0, 1)]])
    paints["Inverted"].node_tree.links.new(mask.outputs[0], inverse.inputs[1])
    bpy.data.objects["Inverted"].data.attributes["UVMap"].data.foreach_set("vector", [0.25] * 48)
    mixed = paints["Mixed"]
    solid = shader_of(mixed)
    mix = surface(mixed, "ShaderNodeMixShader")
    sources = add(mixed, "ShaderNodeTexGradient"), add(mixed, "ShaderNodeBsdfTransparent"), solid
    for source, socket in zip(sources, mix.inputs):
        mixed.node_tree.links.new(source.outputs[0], socket)

    model = model_of(tmp_path, engine=engine)
    objects = reimport(model)
    for name, socket in (("Fading", "Alpha"), ("Mixed", "Alpha"), ("Glowing", "Emission Color")):
        obj = objects[name]
        along = [(obj.matrix_world @ face.center).x + 0.5 for face in obj.data.polygons]
        assert shown(obj, socket)[:, -1] == pytest.approx(along, abs=0.04), name
        assert np.allclose(shown(obj, "Base Color"), GREEN[:3], atol=0.02), name
    assert shown(objects["Inverted"], "Alpha").max() == 0
    assert np.allclose(shown(objects["Even"], "Alpha"), 0.25)
    if engine == "godot":
        modes = {each["name"]: each.get("alphaMode") for each in gltf_of(model)["materials"]}
        assert [modes[f"{name}_Baked"] for name in paints] == ["BLEND", "BLEND", "MASK", None, "BLEND"]


def lamp(room, name, kind="POINT", **values):
    obj = bpy.data.objects.new(name, bpy.data.lights.new(name, kind))
    room.root.users_collection[0].objects.link(obj)
    obj.parent = room.root
    for key, value in ({"energy": 40 * pi} | values).items():
        setattr(obj.data, key, value)
    return obj.data


def emission_of(light):
    if not light.node_tree:
        light.use_nodes = True
    return light.node_tree.nodes["Emission"]


def test_every_kind_of_lamp_gives_a_valid_light_of_its_strength(tmp_path, room):
    lamp(room, "Area", "AREA")
    lamp(room, "Hard", "SPOT", spot_blend=0)
    lamp(room, "Vivid", color=(2, 1, 0))
    lamp(room, "Negative", energy=-5)
    lamp(room, "Ranged", use_custom_distance=True, cutoff_distance=77)["flicker"] = 3
    emission_of(lamp(room, "Sun", "SUN", energy=3)).inputs["Strength"].default_value = 2
    candle = lamp(room, "Candle")
    colour = emission_of(candle).inputs["Color"]
    fire = add(candle, "ShaderNodeBlackbody")
    fire.inputs[0].default_value = 2000
    candle.node_tree.links.new(fire.outputs[0], colour)
    if bpy.app.version >= (4, 5):
        lamp(room, "Warm", use_temperature=True, temperature=2000)
        lamp(room, "Dim", exposure=-2)

    name = room.puzzle.id
    result = run(save(tmp_path / "level.blend"), tmp_path, candidates=True, engine="godot", lights=True)[name]
    found = gltf_of(tmp_path / f"{name}.glb")["extensions"]["KHR_lights_punctual"]["lights"]
    lights = {each["name"]: each for each in found}
    power = {name: np.multiply(each["color"], each["intensity"]) for name, each in lights.items()}
    assert all(0 <= min(each["color"]) <= max(each["color"]) <= 1 and each["intensity"] >= 0 for each in found)
    assert ["Negative" in problem for problem in result.problems] == [True] and not power["Negative"].any()
    assert lights["Area"]["type"] == "spot" and power["Area"] == pytest.approx([40] * 3, rel=1e-3)
    assert lights["Hard"]["spot"]["innerConeAngle"] < lights["Hard"]["spot"]["outerConeAngle"]
    assert power["Vivid"] == pytest.approx((20, 10, 0))
    assert power["Sun"] == pytest.approx([6] * 3) and "range" not in lights["Sun"]
    assert (lights["Ranged"]["range"], lights["Ranged"]["extras"]) == (77, {"flicker": 3})
    assert all(5 <= lights[name]["range"] <= 30 for name in ("Area", "Vivid", "Light_Puzzle"))
    assert power["Candle"] @ (0.2126, 0.7152, 0.0722) == pytest.approx(10, rel=0.05)
    assert power["Candle"][0] > 3 * power["Candle"][1]
    if bpy.app.version >= (4, 5):
        assert power["Warm"] == pytest.approx(power["Candle"], abs=0.3)
        assert lights["Dim"]["intensity"] == pytest.approx(2.5)


@pytest.mark.parametrize("holder", ["object", "mesh", "material"])
def test_custom_properties_arrive_as_valid_json(tmp_path, room, holder):
    frame, _ = own_frame(room)
    block = {"object": frame, "mesh": frame.data, "material": frame.data.materials[0]}[holder]
    block["sound"] = {"steps": "stone", "limits": [1.5, float("inf"), float("nan")]}
    gltf = gltf_of(model_of(tmp_path, engine="godot"))
    json.dumps(gltf, allow_nan=False)
    items = gltf[{"object": "nodes", "mesh": "meshes", "material": "materials"}[holder]]
    [sound] = (each["extras"]["sound"] for each in items if "sound" in each.get("extras", {}))
    assert sound == {"steps": "stone", "limits": [1.5, pytest.approx(3.4e38, rel=0.01), 0]}


def test_unity_gets_texture_files_opacities_and_lights_on_its_own_scale(tmp_path, room):
    paints = {name: new_material(name) for name in ("Leaf", "Solid", "Glass")}
    for name, alpha in (("Leaf", 0), ("Solid", 1)):
        texture = add_image(paints[name], [[GREEN, (0, 1, 0, alpha)]])
        for output, socket in zip(texture.outputs, ("Base Color", "Alpha")):
            paints[name].node_tree.links.new(output, shader_of(paints[name]).inputs[socket])
    set_values(shader_of(paints["Glass"]), {"Transmission Weight": 1})
    set_values(shader_of(material("laboratory", "accent")), {"Alpha": 0.5})
    generated = bpy.data.images.new("Never saved", 4, 4)
    feed(paints["Glass"], "Base Color", "ShaderNodeTexImage", image=generated)
    for name, paint in (paints | {"Veil": material("laboratory", "accent")}).items():
        wear(block(name, room), paint).data.uv_layers.new()
    lamp(room, "Flood", energy=5000)
    lamp(room, "Bulb", energy=40)

    model = model_of(tmp_path, engine="unity", lights=True)
    from io_scene_fbx.parse_fbx import parse

    [section] = (each for each in parse(str(model))[0].elems if each.id == b"Objects")
    values = {}
    for item in section.elems:
        found = {each.id: each.props for each in item.elems}
        for properties in (each for each in item.elems if each.id == b"Properties70"):
            found |= {each.props[0]: each.props[4:] for each in properties.elems}
        values[item.id, item.props[1].partition(b"\0")[0].decode()] = found
    files = [found[b"RelativeFilename"][0].decode() for (kind, _), found in values.items() if kind == b"Video"]
    assert len(files) == 7 and {model.parent / name for name in files} == set(model.parent.glob("Textures/*.png"))
    opacity = {name: found.get(b"Opacity", [1])[0] for (kind, name), found in values.items() if kind == b"Material"}
    assert {name for name in opacity if opacity[name] < 1} == {"Leaf", "Glass", "laboratory_palette_see_through"}
    assert [values[b"NodeAttribute", name][b"Intensity"][0] for name in ("Flood", "Bulb")] == [800, 200]
    assert values[b"Model", "Flood"][b"puzzle_range"] == [30]


def slopes_of(obj):
    """Returns, for each face, the normal in the world that its normal map on the first UV map gives it."""
    mesh = obj.data
    mesh.calc_tangents(uvmap=mesh.uv_layers[0].name)
    slopes = []
    for face in mesh.polygons:
        behind = nodes_behind(shader_of(mesh.materials[face.material_index]).inputs["Normal"])
        [image] = (node.image for node in behind if node.type == "TEX_IMAGE")
        uv = np.mean([mesh.uv_layers[0].uv[corner].vector for corner in face.loop_indices], axis=0) % 1
        x, y = (uv * image.size).astype(int)
        across, along, out = 2 * np.reshape(image.pixels, (image.size[1], -1, 4))[y, x, :3] - 1
        corner = mesh.loops[face.loop_start]
        local = corner.tangent * across + corner.bitangent * along + corner.normal * out
        slopes.append((obj.matrix_world.to_3x3() @ local).normalized())
    return np.array(slopes)


@pytest.mark.parametrize("engine", ["godot", "unity"])
def test_relief_and_procedural_roughness_are_baked(tmp_path, room, engine):
    room.root.location = (0, 0, 0)
    paints = {name: new_material(name) for name in ("Mapped", "Bumpy", "Flipped", "Stepped", "Rough")}
    for name, paint in paints.items():
        sheet = wear(block(name, room, at=(0, 0, 0)), paint).data
        sheet.clear_geometry()
        sheet.from_pydata([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], [], [(0, 1, 2, 3)])
        sheet.attributes.new("UVMap", "FLOAT2", "CORNER").data.foreach_set("vector", [0, 1, 0, 0, 1, 0, 1, 1])

    def link(name, output, socket):
        paints[name].node_tree.links.new(output, socket)

    feed(paints["Mapped"], "Base Color", "ShaderNodeTexNoise", 1)
    tilted = add_image(paints["Mapped"], [[(0.8, 0.5, 0.9, 1)]])
    link("Mapped", tilted.outputs[0], feed(paints["Mapped"], "Normal", "ShaderNodeNormalMap").inputs["Color"])
    inverse = add(paints["Flipped"], "ShaderNodeInvert")
    opposite = add_image(paints["Flipped"], [[(0.2, 0.5, 0.1, 1)]])
    link("Flipped", opposite.outputs[0], inverse.inputs["Color"])
    link("Flipped", inverse.outputs[0], feed(paints["Flipped"], "Normal", "ShaderNodeNormalMap").inputs["Color"])
    ramp = add_image(paints["Stepped"], [[(at / 16, at / 16, at / 16, 1) for at in range(16)]])
    ramp.image.scale(16, 16)
    for node in (tilted, opposite, ramp):
        node.image.pack()
        node.image.colorspace_settings.name = "Non-Color"
    for name, height in (("Bumpy", add(paints["Bumpy"], "ShaderNodeTexGradient")), ("Stepped", ramp)):
        bump = feed(paints[name], "Normal", "ShaderNodeBump")
        set_values(bump, {"Distance": 0.75})
        link(name, height.outputs[0], bump.inputs["Height"])
    feed(paints["Rough"], "Roughness", "ShaderNodeTexGradient", 1)

    objects = exported(tmp_path, engine=engine)
    for name in ("Mapped", "Flipped"):
        assert np.allclose(slopes_of(objects[name]), (0, 0.6, 0.8), atol=0.03), name
    assert np.allclose(slopes_of(objects["Bumpy"]), (-0.6, 0, 0.8), atol=0.03)
    assert np.allclose(slopes_of(objects["Stepped"]), (0, -0.6, 0.8), atol=0.05)
    rough = objects["Rough"]
    along = [(rough.matrix_world @ face.center).x for face in rough.data.polygons]
    assert shown(rough, "Roughness")[:, 0] == pytest.approx(along, abs=0.04)


def test_a_colour_image_stays_sharp_and_what_that_costs_is_said(tmp_path, room):
    brick = new_material("Brick")
    wear(block("Wall", room), brick).data.uv_layers.new()
    brick.node_tree.links.new(add_image(brick, [[RED, GREEN]]).outputs[0], shader_of(brick).inputs["Base Color"])
    feed(brick, "Roughness", "ShaderNodeTexNoise")
    name = room.puzzle.id
    [problem] = run(save(tmp_path / "level.blend"), tmp_path, candidates=True)[name].problems
    assert "Brick loses its Roughness" in problem
    assert "Brick" in {each["name"] for each in gltf_of(tmp_path / f"{name}.glb")["materials"]}
