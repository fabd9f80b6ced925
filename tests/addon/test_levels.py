"""Joining rooms, what follows when they change, and the proof of a level."""

import random
from itertools import combinations, pairwise

import bpy
import pytest
from artist import CLICK, choose, data_blocks, dress, generate, ops, panel, part, rooms, where

from puzzle_rooms.addon.layouts.level import PLANS
from puzzle_rooms.addon.layouts.parts import Extent
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.rooms.keyframes import curves_of
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.scene_index import SceneIndex

STUCK = "mode: lights_out\nid: stuck\n#....\n.....\n.....\n.....\n....."


def level():
    [found] = levels_in(bpy.context.scene)
    return found


def piece(name):
    return level().members(SceneIndex(bpy.context.scene)).parts[name]


def select(*objects):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def join(plan="LINE", modes=("classic", "gridlock", "lights_out")):
    for mode in modes:
        generate(mode)
    ops.join_rooms(*CLICK, plan=plan)
    return rooms()


def fault():
    with pytest.raises(RuntimeError) as raised:
        ops.check_level()
    return str(raised.value)


def crate(parent, at, size):
    bpy.ops.mesh.primitive_cube_add(size=1)
    obj = bpy.context.object
    obj.name, obj.parent, obj.location, obj.scale = "Crate", parent, at, size
    return obj


@pytest.mark.parametrize("plan", PLANS)
def test_rooms_of_any_sizes_never_overlap(plan):
    dice = random.Random(plan)
    for count in (2, 3, 9, 30):
        halves = [dice.randrange(6, 40) / 2 for _ in range(count)]
        layout = PLANS[plan]([Extent(-half, half, dice.randrange(11, 50) / 2, 4) for half in halves])
        inner = [area.grown(-0.3, -0.3) for area in layout.areas]
        assert len(layout.rooms) == count and not any(a.overlaps(b) for a, b in combinations(inner, 2))
        assert len({each.name for each in layout.parts}) == len(layout.parts)


@pytest.mark.parametrize("plan", PLANS)
def test_a_generated_level_rises_and_is_proven(plan):
    panel().seed = plan
    ops.generate_level(plan=plan.upper())
    stars = [room.puzzle.verdict.stars for room in rooms()]
    assert len({room.puzzle.mode for room in rooms()}) == 7 and stars == sorted(stars) and stars[0] < stars[-1]
    assert level().rooms(SceneIndex(bpy.context.scene)) == rooms() and ops.check_level() == {"FINISHED"}


def test_the_level_follows_its_rooms_in_one_undo_step_with_their_dressing():
    first, second, third = join("WINDING")
    barrel, loose = dress(first.root), dress(None, "Loose")
    first.root.users_collection[0].objects.link(loose)
    before, offset = where(first.root), first.root.matrix_world.inverted() @ loose.matrix_world.translation
    names = [room.root.name for room in (first, second, third)]
    choose(first)
    bpy.ops.ed.undo_push()
    ops.move_room(*CLICK, to="BOTTOM")
    assert where(first.root) != before and barrel.parent == first.root
    assert (first.root.matrix_world.inverted() @ loose.matrix_world.translation - offset).length < 1e-3
    assert ops.check_level() == {"FINISHED"}
    bpy.ops.ed.undo()
    assert where(bpy.data.objects[names[0]]) == before and ops.check_level() == {"FINISHED"}
    choose(rooms()[1])
    ops.delete()
    assert level().data.rooms == 2 and ops.check_level() == {"FINISHED"}
    new = generate("klotski")[-1]
    select(new.root, level().root)
    ops.join_rooms(plan="HUB")
    assert level().data.rooms == 3 and piece("Seal_3") and ops.check_level() == {"FINISHED"}
    select(new.root)
    ops.leave_level()
    assert not new.is_in_level and part(new, "Entrance_Wall") and ops.check_level() == {"FINISHED"}


def test_a_joined_room_keeps_its_size_and_a_new_puzzle_is_fitted_or_refused():
    room = join()[1]
    floor, places = part(room, "Floor").dimensions[:], [where(each.root) for each in rooms()]
    choose(room)
    for width in (4, 8):
        panel().mode, panel().seed = "GRIDLOCK", "other"
        panel().write(dict(width=width, height=width, par_max=6))
        ops.use_settings()
        assert room.puzzle.board.width == width and part(room, "Floor").dimensions[:] == floor
    text, panel().mode = room.text, "CLASSIC"
    panel().write(dict(states=32, switches=32))
    with pytest.raises(RuntimeError, match=r"needs a room of [\d.]+ x [\d.]+ x [\d.]+ m"):
        ops.use_settings()
    assert room.text == text and [where(each.root) for each in rooms()] == places
    panel().look.room_width = panel().look.room_depth = 14
    select(room.root)
    ops.restyle()
    ops.use_settings()
    assert room.puzzle.mode.name == "classic" and ops.check_level() == {"FINISHED"}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda room: setattr(room.root.location, "y", room.root.location.y + 0.2), "gap at the entrance of gridlock"),
        (lambda room: setattr(room.root.location, "y", room.root.location.y + 9), "overlap"),
        (lambda room: setattr(room.root.location, "z", 0.5), "gridlock-vault is not level"),
        (lambda room: bpy.data.objects.remove(part(room, "Door_Left")), "Door_Left is missing"),
        (lambda room: setattr(part(room, "Door_Left").location, "z", 9), "door of gridlock-vault does not shut"),
        (lambda room: bpy.data.objects.remove(part(room, "Wall_Left")), "can fall at gridlock-vault"),
        (lambda room: bpy.data.objects.remove(part(room, "Ceiling")), "ceiling has a gap at gridlock-vault"),
        (lambda room: crate(room.root, (0, 2.5, 1), (2.2, 0.5, 2)), "Crate blocks the way to lights_out-vault"),
        (lambda room: crate(piece("Corridor_End"), (0, 2, 1), (2.2, 0.5, 2)), "Crate blocks the way to Finish"),
        (lambda room: setattr(part(room, "Piece_1").location, "x", 9), "differs from the stored board"),
    ],
)
def test_check_level_names_and_selects_a_fault(spoil, message):
    spoil(join()[1])
    select(level().root)
    assert message in fault()
    assert bpy.context.view_layer.objects.active != level().root


def test_a_hub_whose_last_door_is_gone_is_no_level():
    join("HUB", ("classic", "ordered"))
    bpy.data.batch_remove([piece(name) for name in ("Door", "Door_Left", "Door_Right")])
    assert "Finish can be reached without solving" in fault()
    select(level().root)
    ops.join_rooms(plan="HUB")
    assert ops.check_level() == {"FINISHED"}


def test_rooms_may_stand_in_the_artists_own_architecture():
    first, second = generate("classic", 2)
    second.root.location = first.root.location
    with pytest.raises(RuntimeError, match="classic-vault and classic-vault-2 overlap"):
        ops.join_rooms(plan="PLACED")
    second.root.location.y += 8
    select(first.root, second.root)
    ops.join_rooms(plan="PLACED")
    assert "gap at the door of classic-vault" in fault()
    gap = 8 + part(second, "Entrance_Frame").location.y
    for at, size in (((0, gap / 2, -0.1), (4, gap, 0.2)), *(((x, gap / 2, 1), (0.2, gap, 2)) for x in (-1.3, 1.3))):
        crate(level().root, at, size)
    assert ops.check_level() == {"FINISHED"}


@pytest.mark.parametrize(
    ("prepare", "plan", "message"),
    [
        (lambda: generate(), "HUB", "two rooms or more, and classic-vault is the only one"),
        (lambda: (setattr(panel().look, "shell", False), generate(count=2)), "LINE", "classic-vault has no shell"),
        (lambda: setattr(generate(count=2)[1].root, "scale", (2, 2, 2)), "LINE", "vault-2 is scaled"),
        (lambda: ops.paste_board(text=STUCK), "LINE", "stuck is unsolvable"),
    ],
)
def test_bad_rooms_are_named_and_nothing_changes(prepare, plan, message):
    prepare()
    before = data_blocks()
    with pytest.raises(RuntimeError, match=message):
        ops.join_rooms(plan=plan)
    assert data_blocks() == before


def test_a_level_survives_append_and_dissolves_without_a_trace(tmp_path):
    join("HUB")
    name, path = level().collection.name, str(tmp_path / "level.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path, copy=True)
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(path) as (_, wanted):
        wanted.collections = [name]
    bpy.context.scene.collection.children.link(wanted.collections[0])
    assert len(rooms()) == 3 and ops.check_level() == {"FINISHED"}
    ops.dissolve_level()
    assert len(rooms()) == 3 and not [obj for obj in bpy.data.objects if not obj.parent and "puzzle_room" not in obj]
    assert name not in bpy.data.collections and not [mesh for mesh in bpy.data.meshes if not mesh.users]


def test_corridors_take_the_rooms_theme_and_the_cutaway_toggles():
    join()
    panel().look.theme = "DUNGEON"
    ops.restyle(scope="ALL")
    assert piece("Corridor_2_Floor").data.name.startswith("dungeon") and not piece("Corridor_2_Ceiling").visible_camera
    ops.toggle_cutaway()
    assert not [
        obj.name for obj in bpy.data.objects if obj.type == "MESH" and not obj.visible_camera
    ] and ops.check_level() == {"FINISHED"}


def test_play_and_animation_go_through_the_level_in_order():
    joined = join("HUB")
    generate("klotski")
    select(level().root)
    ops.animate()

    def moving(obj):
        keys = [key.co[:] for key in next(iter(curves_of(obj))).keyframe_points]
        return keys[-2][0], keys[-1][0]

    doors = [moving(obj) for obj in (*(part(room, "Door_Left") for room in joined), piece("Door_Left"))]
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(doors))
    ops.remove_animation()
    assert not bpy.data.actions
    ops.play()
    visited = []
    for _ in range(4):
        visited.append(PlayMode.current().room)
        PlayMode.current().next_room()
    assert visited == [*joined, joined[0]]
