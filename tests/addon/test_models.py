"""Rooms are fit for a game."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import choose, data_blocks, generate, ops, panel

from puzzle_rooms import MODES
from puzzle_rooms.addon.kit.lettering import lettering
from puzzle_rooms.addon.kit.mesh_cache import MeshCache
from puzzle_rooms.addon.kit.props import MODELS, Prop
from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.layouts import layout_of


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("mode", MODES)
def test_a_default_room(mode, theme):
    panel().look.theme = theme.upper()
    [room] = generate(mode)
    objects = room.root.children_recursive
    meshes = [obj.data for obj in objects if obj.type == "MESH"]
    assert sum(len(mesh.loop_triangles) for mesh in meshes) < 30_000
    assert len(set(meshes)) < len(meshes) and len({obj.users_collection for obj in objects}) == 1
    gameplay = [obj for obj in objects if "puzzle_role" in obj]
    assert {obj.scale[:] for obj in gameplay} == {(1, 1, 1)}
    assert len({(obj["puzzle_role"], obj["puzzle_index"]) for obj in gameplay}) == len(gameplay)


@pytest.mark.parametrize("mode", MODES)
def test_the_door_opens_at_the_win(mode):
    [room] = generate(mode)
    puzzle, layout = room.puzzle, layout_of(room.puzzle, room.look)
    position = start = layout.rules.start(puzzle.board)
    for move in puzzle.verdict.solution:
        position = layout.rules.apply(puzzle.board, position, move)
    before, after = layout.poses(start), layout.poses(position, puzzle.verdict.solution)
    assert before.keys() == after.keys() <= {part.name for part in layout.parts()}
    assert {"Door_Left", "Door_Right"} < {name for name in before if before[name] != after[name]}


@pytest.mark.parametrize("slot", MODELS)
def test_normals_face_out_and_uvs_fit_without_overlap(slot):
    mesh = MeshCache("dungeon", None).data_for(Prop(slot))
    assert not mesh.validate()
    solid = bmesh.new()
    solid.from_mesh(mesh)
    closed = [face for face in solid.faces if all(edge.is_manifold for edge in face.edges)]
    assert all(edge.is_contiguous for face in closed for edge in face.edges)
    assert solid.calc_volume(signed=True) > 0

    uvs = np.array([corner.uv[:] for corner in mesh.uv_layers[0].data])
    assert uvs.min() >= 0 and uvs.max() <= 1
    probes = np.random.default_rng(1).random((400, 1, 1, 2))
    triangles = uvs[[triangle.loops[:] for triangle in mesh.loop_triangles]]
    sides, offsets = np.roll(triangles, -1, axis=1) - triangles, probes - triangles
    turns = sides[..., 0] * offsets[..., 1] - sides[..., 1] * offsets[..., 0]
    assert ((turns > 0).all(axis=2) | (turns < 0).all(axis=2)).sum(axis=1).max() == 1


def test_lettering_is_centred_and_two_characters_fit_where_one_does():
    for text in ("A", "M", "7", "AF", "32"):
        xs, ys = zip(*lettering(text)[0])
        assert max(xs) == pytest.approx(-min(xs)) and max(xs) < 0.7
        assert (min(ys), max(ys)) == pytest.approx((-0.5, 0.5), abs=0.1)


def test_data_blocks_stay_level_over_a_hundred_rerolls():
    choose(generate("lights_out", width=6, height=6)[0])
    before = len(data_blocks())
    for _ in range(100):
        ops.reroll()
    assert len(data_blocks()) == before


def test_a_saved_room_needs_nothing_from_the_add_on():
    for mode in MODES:
        generate(mode)
    assert not [block for block in data_blocks() if getattr(block, "animation_data", None)]
    nodes = {node.bl_idname for material in bpy.data.materials for node in material.node_tree.nodes}
    assert nodes == {"ShaderNodeBsdfPrincipled", "ShaderNodeOutputMaterial"}
