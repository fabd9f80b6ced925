"""Trays, panels and pieces follow any outline, and Clear's blocks take any colour."""

import random
from itertools import combinations, product

import bmesh
import pytest
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from puzzle_rooms.addon.kit.geometry.paints import MOST_COLOURS, linear, paints_for
from puzzle_rooms.addon.kit.geometry.symbols import mark_of, symbol_name
from puzzle_rooms.addon.kit.mesh_cache import MeshCache
from puzzle_rooms.addon.kit.models.props import Prop
from puzzle_rooms.addon.kit.models.trays import tray_walls
from puzzle_rooms.addon.kit.themes import THEMES


def random_shape(seed, width, height):
    chance = random.Random(seed)
    return "/".join("".join(chance.choice("##.") for _ in range(width)) for _ in range(height))


def seen_from_above(theme, prop, width, height):
    """As a shape: the cells in whose middle the prop shows a face that looks up."""
    solid = bmesh.new()
    solid.from_mesh(MeshCache(theme, None).data_for(prop))
    tree = BVHTree.FromBMesh(solid)

    def mark(x, y):
        normal = tree.ray_cast(Vector((x + 0.53 - width / 2, height / 2 - y - 0.51, 5)), Vector((0, 0, -1)))[1]
        return "." if normal is None else "#" if normal.z > 0 else "?"

    return "/".join("".join(mark(x, y) for x in range(width)) for y in range(height))


@pytest.mark.parametrize("slot", ["tray", "panel"])
@pytest.mark.parametrize(("width", "height"), [(5, 4), (9, 7), (30, 25)])
def test_holes_are_holes(slot, width, height):
    shape = random_shape(width, width, height)
    assert seen_from_above("dungeon", Prop(slot, (width, height, shape)), width, height) == shape


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("shape", ["#./##", "###/.#.", "###/#.#/###", "###/#.#/##.", "#.#/###", ".##/##."])
def test_a_bent_piece_covers_its_cells(theme, shape):
    rows = shape.split("/")
    size = len(rows[0]), len(rows)
    for slot in ("piece", "hero"):
        assert seen_from_above(theme, Prop(slot, (*size, "B", "wood", shape)), *size) == shape


def wall_boxes(*tray):
    for (x, y, _), turn, length in tray_walls(*tray):
        across, up = (length / 2, 0.165) if turn % 180 == 0 else (0.165, length / 2)
        yield x - across, x + across, y - up, y + up


@pytest.mark.parametrize("seed", range(12))
def test_walls_close_a_tray_but_for_its_exit_and_never_overlap(seed):
    rows = random_shape(seed, 6, 5).split("/")
    side = ("right", "left", "up", "down")[seed % 4]
    rows[1], rows[0], rows[4] = "######", f"{rows[0][0]}#{rows[0][2:]}", f"{rows[4][0]}#{rows[4][2:]}"
    cells = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    boxes = list(wall_boxes(6, 5, "/".join(rows), (side, 1, 1)))
    exit = {"right": (5, 1, 1, 0), "left": (0, 1, -1, 0), "up": (1, 0, 0, -1), "down": (1, 4, 0, 1)}[side]
    for (x, y), (dx, dy) in product(cells, ((1, 0), (-1, 0), (0, 1), (0, -1))):
        across = x - 2.5 + 0.68 * dx
        up = 2 - y - 0.68 * dy
        walled = any(left < across < right and front < up < back for left, right, front, back in boxes)
        assert walled == ((x + dx, y + dy) not in cells and (x, y, dx, dy) != exit)
    for a, b in combinations(boxes, 2):
        assert min(min(a[1], b[1]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[2], b[2])) < 0.001


def test_the_largest_tray_is_cheap():
    rows = ("".join(".#"[15**2 < (x - 50) ** 2 + (y - 50) ** 2 < 50**2] for x in range(100)) for y in range(100))
    assert len(MeshCache("temple", None).data_for(Prop("tray", (100, 100, "/".join(rows)))).loop_triangles) < 5000


@pytest.mark.parametrize(("colour", "ink"), [("#ffffff", "ink"), ("#f0e020", "ink"), ("#101080", "label")])
def test_a_block_of_any_colour_is_cheap_and_its_arrow_stands_out(colour, ink):
    mesh = MeshCache("harbour", None).data_for(Prop("arrow", ((1, 1, 1), colour, True)))
    body, arrow = mesh.materials
    assert len(mesh.loop_triangles) < 80 and arrow.name == f"harbour_{ink}"
    assert body.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value[:3] == pytest.approx(
        linear(colour[1:])
    )


def test_many_colours_share_a_few_paints_and_a_few_stay_exact():
    chance = random.Random(1)
    colours = [f"#{chance.randbytes(3).hex()}" for _ in range(3000)]
    paints = paints_for(colours)
    assert 20 < len(set(paints.values())) <= MOST_COLOURS
    assert max(abs(a - b) for pair in paints.items() for a, b in zip(*(bytes.fromhex(each[1:]) for each in pair))) < 70
    assert paints_for(colours[:40]) == {colour: colour for colour in colours[:40]}


def test_every_state_has_its_own_symbol():
    meshes = [MeshCache("laboratory", None).data_for(Prop("lamp", (mark_of(state, False),))) for state in range(36)]
    assert len({tuple(vertex.co[:] for vertex in mesh.vertices) for mesh in meshes}) == 36
    assert [symbol_name(state) for state in (4, 16, 28)] == ["moon", "moon with 1 dot", "moon with 2 dots"]
