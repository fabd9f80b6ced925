"""How surfaces and lights reach an engine."""

import os
import struct
import subprocess

import bpy
import numpy as np
import pytest
from artist import generate, panel, part
from dressed import block, exported, model_of
from exported import gltf_of, pack_of, run
from painted import shown

from puzzle_rooms.addon.export.formats.glb import Glb
from puzzle_rooms.addon.export.materials.nodes import new_material, set_values, shader_of
from puzzle_rooms.addon.kit.meshes.materials import material
from puzzle_rooms.addon.kit.themes import THEMES


@pytest.mark.parametrize("theme", THEMES)
def test_a_room_for_an_engine_has_few_materials_and_surfaces(tmp_path, theme):
    run(pack_of("classic", "gridlock"), tmp_path, engine="godot", look={"theme": theme})
    for gltf in map(gltf_of, tmp_path.glob("*.glb")):
        drawn = [gltf["meshes"][node["mesh"]] for node in gltf["nodes"] if "mesh" in node and "-" not in node["name"]]
        assert len(gltf["materials"]) <= 2 and not any(each.get("doubleSided") for each in gltf["materials"])
        assert sum(len(mesh["primitives"]) for mesh in drawn) < 1.3 * len(drawn)


@pytest.mark.parametrize("engine", ["godot", "unity"])
@pytest.mark.parametrize("dressed", [False, True])
@pytest.mark.every_blender
def test_edits_to_a_themes_material_reach_the_palette(tmp_path, engine, dressed):
    panel().look.shell = False
    [room] = generate()
    edited = material("laboratory", "accent")
    values = {"Base Color": (0.5, 0.1, 0.25, 1), "Roughness": 0.8, "Metallic": 0.2, "Emission Color": (0, 1, 0, 1)}
    set_values(shader_of(edited), values | {"Emission Strength": 1.2})
    handle = part(room, "Lever_A_Handle").data
    for slot in range(len(handle.materials)):
        handle.materials[slot] = edited
    if dressed:
        sheet = block("Sheet", room).data
        sheet.clear_geometry()
        sheet.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [], [(0, 1, 2)])
        sheet.materials.append(edited)
    objects = exported(tmp_path, engine=engine)
    obj = objects["Sheet" if dressed else "Lever_A_Handle"]
    [merged] = obj.data.materials
    assert merged.name.startswith("laboratory_palette") and (not dressed or merged.name.endswith("two_sided"))
    strength = shader_of(merged).inputs["Emission Strength"].default_value
    assert shown(obj, "Base Color")[0] == pytest.approx((0.5, 0.1, 0.25), abs=0.01)
    assert shown(obj, "Emission Color")[0] * strength == pytest.approx((0, 1.2, 0), abs=0.02)
    assert [*shown(obj, "Roughness")[0], *shown(obj, "Metallic")[0]] == pytest.approx([0.8, 0.2], abs=0.01)


def test_a_paint_that_is_too_bright_for_the_palette_keeps_its_material(tmp_path):
    panel().look.shell = False
    generate("lights_out", width=2, height=2)
    set_values(shader_of(material("laboratory", "lit")), {"Emission Color": (1, 0, 0, 1), "Emission Strength": 20})
    [lit] = (each for each in gltf_of(model_of(tmp_path, engine="godot"))["materials"] if "_lit" in each["name"])
    assert lit["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] == 20


def ramped(name, source, low=(0.3, 0, 0, 1), high=(0.8, 0, 0, 1)):
    made = new_material(name)
    tree = made.node_tree
    shader = shader_of(made)
    first = tree.nodes.new(source)
    ramp = tree.nodes.new("ShaderNodeValToRGB")
    ramp.color_ramp.elements[0].color = low
    ramp.color_ramp.elements[1].color = high
    tree.links.new(first.outputs[0], ramp.inputs[0])
    tree.links.new(ramp.outputs[0], shader.inputs["Base Color"])
    set_values(shader, {"Metallic": 1})
    return made, first


@pytest.mark.parametrize("engine", ["none", "unity"])
@pytest.mark.every_blender
def test_procedural_colours_are_baked(tmp_path, engine):
    panel().look.shell = False
    [room] = generate("lights_out", width=2, height=2)
    crate, sign, rug = (block(name, room).data for name in ("Crate", "Sign", "Rug"))
    crate.materials.append(ramped("Rust", "ShaderNodeTexGradient")[0])
    tinted, texture = ramped("Tinted", "ShaderNodeTexImage", high=(0, 0, 0.5, 1))
    texture.image = bpy.data.images.new("White", 8, 8)
    texture.image.generated_color = (1, 1, 1, 1)
    sign.materials.append(tinted)
    rug.materials.append(felt := new_material("Felt"))
    diffuse = felt.node_tree.nodes.new("ShaderNodeBsdfDiffuse")
    set_values(diffuse, {"Color": (0, 0.4, 0, 1)})
    felt.node_tree.links.new(diffuse.outputs[0], felt.node_tree.get_output_node("ALL").inputs[0])
    objects = exported(tmp_path, engine=engine)
    xs = np.array([(objects["Crate"].matrix_world @ face.center).x for face in objects["Crate"].data.polygons])
    assert shown(objects["Crate"], "Base Color") == pytest.approx(np.outer(0.55 + xs / 2, (1, 0, 0)), abs=0.03)
    assert shown(objects["Sign"], "Base Color")[0] == pytest.approx((0, 0, 0.5), abs=0.01)
    assert shown(objects["Rug"], "Base Color")[0] == pytest.approx((0, 0.4, 0), abs=0.01)


def test_a_mask_that_no_material_shows_does_not_tint_dressing(tmp_path):
    panel().look.shell = False
    mesh = block("Crate", *generate("lights_out", width=2, height=2)).data
    mesh.materials.append(new_material("Wood"))
    mesh.color_attributes.new("Mask", "BYTE_COLOR", "CORNER").data.foreach_set("color", [1, 0, 0, 1] * 24)
    colours = exported(tmp_path)["Crate"].data.color_attributes[0]
    assert {each.color[:] for each in colours.data} == {(1, 1, 1, 1)}


def test_no_animated_part_turns_the_long_way_round(tmp_path):
    panel().look.shell = False
    generate("clear", snake_ratio=0.6, width=4, height=4)
    gltf, buffer = Glb.read(model_of(tmp_path, animate=True))
    [animation] = gltf["animations"]
    turning = [each for each in animation["channels"] if each["target"]["path"] == "rotation"]
    assert "Door_Right" in {gltf["nodes"][each["target"]["node"]]["name"] for each in turning}
    for channel in turning:
        accessor = gltf["accessors"][animation["samplers"][channel["sampler"]]["output"]]
        start = gltf["bufferViews"][accessor["bufferView"]]["byteOffset"]
        keys = np.reshape(struct.unpack_from(f"<{4 * accessor['count']}f", buffer, start), (-1, 3, 4))
        assert (keys[1:, 1] * keys[:-1, 1]).sum(axis=1).min() >= 0
        assert abs((keys[:, ::2] * keys[:, 1:2]).sum(axis=2)).max() < 3


@pytest.mark.every_blender
def test_previews_and_assets_are_made_under_a_studios_colour_management(command, tmp_path):
    pack_of("lights_out").write(tmp_path / "pack.json")
    words = "export pack.json --out out --format blend --previews --no-shell --samples 1 --preview-width 64"
    command = [*command, *words.split(), "--preview-height", "64"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"OCIO": "ocio://studio-config-latest"}, check=True)
    assert (
        np.reshape(bpy.data.images.load(str(tmp_path / "out/lights_out-s.png")).pixels[:], (-1, 4))[:, 0].std() > 0.02
    )
    assert (tmp_path / "out/lights_out-s.blend").exists()
