"""Rooms in other forms than the box hold a player, join in every plan, and have fewer objects."""

from dataclasses import replace
from itertools import product

import bpy
import pytest
from artist import CLICK, ops, panel, part, rooms
from dressed import exported, hit
from joined import level, select
from mathutils import Vector
from typed_boards import BOARDS, typed_puzzle
from typed_rooms import typed_room

from puzzle_rooms.addon.kit.mesh_cache import MeshCache, is_built_in
from puzzle_rooms.addon.kit.models.building import WALL_THICKNESS
from puzzle_rooms.addon.kit.models.clues import SIGN_WIDTH
from puzzle_rooms.addon.kit.models.props import GROUP, Member, Prop
from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.layouts.architecture.forms import FORMS
from puzzle_rooms.addon.layouts.modes import layout_of, unmixed
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.interface.roles import Role
from puzzle_rooms.solver_core.packs.puzzle import Puzzle


def room_in(form, mode="classic", **look):
    for name, value in {"form": form.upper(), **look}.items():
        setattr(panel().look, name, value)
    return typed_room(mode, shell=True)


def triangles(room):
    return sum(len(obj.data.loop_triangles) for obj in room.root.children_recursive if obj.type == "MESH")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("mode", BOARDS)
def test_a_form_has_fewer_parts_than_a_box_and_keeps_its_size_once_that_is_fixed(form, mode):
    puzzle = typed_puzzle(mode, 1)
    box = layout_of(puzzle, Look())
    assert len(layout_of(puzzle, Look(form=form)).parts()) <= len(box.parts()) - 8
    for more in ({}, {"door_offset": 2.5, "entrance_offset": -1.0}, {"doorways": "left, right 4, back, front -3"}):
        look = Look(form=form, **more)
        layout = layout_of(puzzle, look)
        parts = [*layout.parts(), *layout.dressing("seed")]
        assert len({each.name for each in parts}) == len(parts)
        assert all(each.prop.details[0] > 0 for each in parts if each.prop and each.prop.slot == "wall")
        width, depth, height = layout.size_of(layout.extent())
        fixed = layout_of(puzzle, replace(look, room_width=width, room_depth=depth, room_height=height))
        assert fixed.fits and fixed.parts() == layout.parts()


@pytest.mark.parametrize(("form", "switches_on"), [("box", "round"), *product(FORMS, ["round", "floor"])])
@pytest.mark.parametrize("count", [3, 10, 17])
def test_every_switch_stands_on_the_floor_and_in_view_from_the_entrance(form, switches_on, count):
    board = {"start": [1], "goal": [0], "switches": [[0]] * count}
    puzzle = Puzzle.read({"mode": "classic", "board": board})
    layout = layout_of(puzzle, Look(form=form, switches_on=switches_on))
    eye = Vector(layout.entrance().location)
    signs = [Vector(each.pose.location) - eye for each in layout.parts() if each.role is Role.SWITCH]
    assert len(signs) == count
    assert all(abs(sign.x) + SIGN_WIDTH / 2 < sign.y for sign in signs)  # within 45 degrees
    if form == "sunken":
        assert min(sign.y for sign in signs) + eye.y > layout.form_in(layout.extent()).pit.back


def test_mixed_draws_forms_that_suit_and_fit():
    def drawn(mode, **look):
        puzzles = (typed_puzzle(mode).with_id(f"room-{number}") for number in range(5))
        return {unmixed(puzzle, Look(form="mixed", **look)).form for puzzle in puzzles}

    assert drawn("gridlock") == set(FORMS)
    assert drawn("classic") == set(FORMS) - {"sunken"}
    assert drawn("classic", room_height=3.5) == {"box"}


def test_a_drawn_form_outlasts_a_re_roll():
    room = room_in("mixed")
    form = room.look.form
    ops.reroll(*CLICK)
    assert rooms()[0].look.form == form and form in FORMS


@pytest.mark.parametrize(("plan", "turn"), [("LINE", 0), ("WINDING", 1), ("HUB", 2), ("BRANCHING", 3)])
def test_every_form_is_proven_in_every_plan(plan, turn):
    modes = ["gridlock", "classic", "lights_out", "clear"]
    for number, form in enumerate(FORMS):
        theme = list(THEMES)[(number + 3 * turn) % len(THEMES)]
        room = room_in(form, modes[(number + turn) % len(modes)], theme=theme.upper(), door_offset=turn % 2)
        assert triangles(room) < 40_000
    select(*(room.root for room in rooms()))
    ops.join_rooms(*CLICK, plan=plan)
    assert ops.check_level() == {"FINISHED"}


def test_every_form_is_proven_in_a_placed_level():
    modes = ["gridlock", "classic", "lights_out", "clear"]
    door = Vector()
    for form, mode in zip(FORMS, modes, strict=True):
        room = room_in(form, mode, dressing="NONE")
        layout = layout_of(room.puzzle, room.look)
        door += Vector((-layout.entrance_x, layout.extent().depth + 2 * WALL_THICKNESS, 0))
        room.root.location = door  # its entrance is right behind the last door
    select(*(room.root for room in rooms()))
    ops.join_rooms(*CLICK, plan="PLACED")
    assert [room.look.form for room in rooms()] == list(FORMS)
    assert ops.check_level() == {"FINISHED"}


def test_a_level_makes_room_for_another_form():
    select(*(room_in("box", mode).root for mode in ("klotski", "ordered")))
    ops.join_rooms(*CLICK, plan="LINE")
    panel().look.form = "SUNKEN"
    ops.restyle(*CLICK, scope="ALL")
    assert [room.look.form for room in rooms()] == ["sunken"] * 2
    assert part(rooms()[0], "Board").location.z < -0.5
    select(level().root)
    assert ops.check_level() == {"FINISHED"}


def test_a_group_takes_a_kits_props_and_has_a_collider_for_each(tmp_path):
    kit = bpy.data.collections.new("Kit")
    bpy.ops.mesh.primitive_cube_add()
    column = bpy.context.object
    column.name = "column"
    column.data.materials.append(bpy.data.materials.new("Marble"))
    kit.objects.link(column)
    panel().kit = kit
    room = room_in("vaulted")
    assert "Marble" in part(room, "Arcade_Left").data.materials
    assert not [mesh for mesh in bpy.data.meshes if not mesh.users]
    shell = layout_of(room.puzzle, room.look)
    left, _, depth, _ = shell.extent()
    exported(tmp_path, engine="godot")
    at_column, between = (hit(Vector((left + 1.2, -depth * share, 1)), (1, 0, 0)) for share in (1 / 3, 1 / 2))
    assert (at_column, between) == ({"mesh", "collider"}, set())


def test_a_kits_wall_is_told_from_the_themes_even_in_a_group():
    kit = bpy.data.collections.new("Kit")
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.name = "wall"
    kit.objects.link(bpy.context.object)
    wall = Prop("wall", (2.0, 3.0))
    for prop in (wall, Prop(GROUP, (Member(wall, (0, 0, 0), 0),))):
        assert is_built_in(MeshCache("temple", None).data_for(prop), prop, "temple")
        assert not is_built_in(MeshCache("temple", kit).data_for(prop), prop, "temple")


def test_trim_gives_way_on_a_slanting_wall():
    room = room_in("round")
    assert part(room, "Decor_Trim_Slant_Back_Left")
    bpy.data.objects.remove(part(room, "Wall_Slant_Back_Left"))
    ops.restyle(*CLICK)
    names = {obj.get("puzzle_part") for obj in room.root.children_recursive}
    assert "Decor_Trim_Slant_Back_Left" not in names and "Decor_Trim_Slant_Back_Right" in names


@pytest.mark.parametrize(("mode", "form"), list(product(("classic", "ordered"), ("box", "round"))))
def test_switches_round_the_room_stand_apart_and_face_its_middle(mode, form):
    layout = layout_of(typed_puzzle(mode, 1), Look(form=form, switches_on="round"))
    poses = [each.pose for each in layout.parts() if each.role and each.role.value == "switch"]
    places = [Vector(pose.location) for pose in poses]
    assert min((one - other).length for one in places for other in places if one is not other) > 0.85
    assert all(pose.location[0] * pose.rotation[2] < 0 for pose in poses)
