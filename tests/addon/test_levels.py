"""Joining rooms, what follows when they change, and the proof of a level."""

import random
from itertools import combinations, pairwise

import bpy
import pytest
from artist import CLICK, choose, data_blocks, dress, generate, ops, panel, part, rooms, where
from joined import crate, fault, join, level, loose_crate, piece, put_in, select
from mathutils import Vector

from puzzle_rooms.addon.layouts.parts import Extent
from puzzle_rooms.addon.layouts.plans import PLANS, laid_out
from puzzle_rooms.addon.layouts.plans.base import RoomShape
from puzzle_rooms.addon.levels.plans import MIRROR
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.rooms.building.placement import RoomPlacer
from puzzle_rooms.addon.rooms.keyframes import curves_of
from puzzle_rooms.addon.rooms.room import Room
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.settings.level import Plan

STUCK = "mode: lights_out\nid: stuck\n#....\n.....\n.....\n.....\n....."


@pytest.mark.parametrize("plan", PLANS)
def test_rooms_of_any_sizes_never_overlap(plan):
    dice = random.Random(plan)
    for count in (2, 3, 9, 30):
        halves = [dice.randrange(6, 40) / 2 for _ in range(count)]
        layout = laid_out(
            Plan(plan), [RoomShape(Extent(-half, half, dice.randrange(11, 50) / 2, 4)) for half in halves]
        )
        inner = {area.grown(-0.3, -0.3) for area in layout.areas}  # a gallery has the area of its court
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
    barrel = dress(first.root)
    loose = dress(None, "Loose")
    first.root.users_collection[0].objects.link(loose)
    before = where(first.root)
    offset = first.root.matrix_world.inverted() @ loose.matrix_world.translation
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
    assert not new.is_in_level and part(new, "Entrance_Door") and ops.check_level() == {"FINISHED"}


def test_a_joined_room_keeps_its_size_and_a_new_puzzle_is_fitted_or_refused():
    room = join()[1]
    floor = part(room, "Floor").dimensions[:]
    places = [where(each.root) for each in rooms()]
    choose(room)
    for width in (4, 8):
        panel().mode, panel().seed = "GRIDLOCK", "other"
        panel().write(dict(width=width, height=width, par_max=6))
        ops.use_settings()
        assert room.puzzle.board.width == width and part(room, "Floor").dimensions[:] == floor
    text = room.text
    panel().mode = "CLASSIC"
    panel().write(dict(states=32, switches=32))
    with pytest.raises(RuntimeError, match=r"needs a room of [\d.]+ x [\d.]+ x [\d.]+ m"):
        ops.use_settings()
    assert room.text == text and [where(each.root) for each in rooms()] == places
    panel().look.room_width = panel().look.room_depth = 14
    select(room.root)
    ops.restyle()
    ops.use_settings()
    assert room.puzzle.mode.name == "classic" and ops.check_level() == {"FINISHED"}


def test_rooms_may_stand_in_the_artists_own_architecture():
    first, second = generate("classic", 2)
    second.root.location = first.root.location
    with pytest.raises(RuntimeError, match="classic-vault and classic-vault-2 overlap"):
        ops.join_rooms(plan="PLACED")
    second.root.location.y += 8
    select(first.root, second.root)
    ops.join_rooms(plan="PLACED")
    assert "The way to classic-vault-2 is broken" in fault()
    gap = 8 + part(second, "Entrance").location.y - 0.7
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


@pytest.mark.every_blender
def test_a_level_survives_append_and_dissolves_without_a_trace(tmp_path):
    join("HUB")
    name = level().collection.name
    path = str(tmp_path / "level.blend")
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


def seen_from(base, obj):
    bpy.context.view_layer.update()
    return [round(value, 2) for row in base.matrix_world.inverted() @ obj.matrix_world for value in row]


def rejoin(plan):
    select(level().root)
    ops.join_rooms(plan=plan)


def test_any_plan_can_follow_any_other_and_a_moved_corridor_goes_back():
    join("LINE", ("classic", "lights_out"))
    for plan in ("PLACED", "HUB", "PLACED", "WINDING", "HUB", "LINE"):
        rejoin(plan)
        if plan != "PLACED":
            assert ops.check_level() == {"FINISHED"}
            piece("Corridor_2").location.x += 0.5
    piece("Finish").location.x = 1
    rejoin("WINDING")
    assert ops.check_level() == {"FINISHED"} and piece("Finish").location.x == 1


def test_what_stands_in_a_room_or_a_corridor_goes_with_it():
    first = join("WINDING")[0]
    loose, own = (loose_crate(piece("Corridor_End"), (0.9, y, 0.15)) for y in (1, 2))
    put_in(own, level().collection)
    cutter = loose_crate(part(first, "Wall_Left"), (0, 0, 2), (1, 3, 0.5))
    cutter.hide_render = True
    part(first, "Wall_Left").modifiers.new("Window", "BOOLEAN").object = cutter
    ground = loose_crate(first.root, (0, -3, -0.5), (90, 90, 0.1))
    pairs = [(piece("Corridor_End"), loose), (piece("Corridor_End"), own), (first.root, cutter)]
    before = [seen_from(*pair) for pair in pairs]
    stood = where(loose)
    lay = where(ground)
    rejoin("HUB")
    assert [seen_from(*pair) for pair in pairs] == before and where(loose) != stood and where(ground) == lay
    assert not (loose.parent or own.parent or cutter.parent)


def test_a_mirrored_room_leaves_upright_and_with_its_dressing():
    room = join()[1]
    room.root.scale.x = -1
    rejoin("WINDING")
    barrel = loose_crate(room.root, (1, -1, 0.15))
    put_in(barrel, room.root.users_collection[0])
    before = seen_from(room.root, barrel)
    select(room.root)
    ops.leave_level()
    assert seen_from(room.root, barrel) == before and room.root.matrix_world.to_3x3() == MIRROR.to_3x3()


def test_a_level_that_was_copied_by_shift_d_is_its_own():
    join("LINE", ("classic",))
    original = level()
    select(original.root, *original.root.children_recursive)
    bpy.ops.object.duplicate()
    bpy.context.object.location.x += 40
    assert not original.members(SceneIndex(bpy.context.scene)).dressing
    ops.dissolve_level()
    select(original.root)
    assert level().collection.get("puzzle_level_collection") and ops.check_level() == {"FINISHED"}


def test_join_rooms_brings_back_what_the_level_needs_and_no_more():
    join("LINE", ("classic", "lights_out"))
    crate(piece("Corridor_1"), (0, 2, -0.1), (3, 4, 0.2))
    bpy.data.batch_remove([piece(name) for name in ("Corridor_1_Floor", "End_Trophy", "Corridor_End_Floor", "Spawn")])
    select(piece("Corridor_2"))
    bpy.ops.object.delete()
    rejoin("WINDING")
    own = level().members(SceneIndex(bpy.context.scene))
    assert own.built.parts.keys() - own.parts.keys() == {"Corridor_1_Floor", "End_Trophy"}
    assert [obj.name for obj in own.dressing] == ["Crate"] and ops.check_level() == {"FINISHED"}


def test_a_level_that_grows_makes_way_for_other_rooms():
    joined = join("LINE", ("classic", "lights_out"))
    other = generate("gridlock")[-1]
    barrel = loose_crate(joined[0].root, (1, -1, 0.15))
    put_in(barrel, level().collection)
    before = seen_from(joined[0].root, barrel)
    other.root.location = level().root.location + Vector((12, 10, 0))
    stood = where(other.root)
    rejoin("HUB")
    placer = RoomPlacer(SceneIndex(bpy.context.scene), ignore={level(), *joined})
    assert where(other.root) == stood and placer.is_free(level().bounds, level().root.matrix_world)
    assert seen_from(joined[0].root, barrel) == before


def test_joining_keeps_a_moved_porch_and_builds_what_a_rebuild_would():
    room = generate("classic", 2)[0]
    wall = part(room, "Porch_Walls")
    wall.location.y += 0.2
    ops.join_rooms(plan="LINE")
    members = SceneIndex(bpy.context.scene).members(room)
    assert members.dressing == [wall] and wall.hide_render and ops.check_level() == {"FINISHED"}
    assert members.parts.keys() == {each.name for each in room.planned_parts()}


def test_a_room_that_was_copied_by_shift_d_joins_as_a_room_of_its_own():
    original = join("LINE", ("classic", "lights_out"))[0]
    select(original.root, *original.root.children_recursive)
    bpy.ops.object.duplicate()
    copy = Room(bpy.context.object)
    rejoin("LINE")
    assert len({room.root.users_collection[0] for room in rooms()}) == 3 and ops.check_level() == {"FINISHED"}
    copy.root.location = original.root.location
    assert "classic-vault and classic-vault.001 overlap" in fault()


def test_the_animation_follows_a_new_order():
    first, second = join("LINE", ("classic", "lights_out"))
    ops.animate()
    choose(first)
    ops.move_room(to="DOWN")
    opened = [next(iter(curves_of(part(room, "Door_Left")))).range()[1] for room in (second, first)]
    assert opened[0] < opened[1] <= bpy.context.scene.frame_end


def test_a_room_whose_parent_was_cleared_holds_a_player_again():
    first, second = join("LINE", ("classic", "lights_out"))
    select(second.root)
    bpy.ops.object.parent_clear(type="CLEAR_KEEP_TRANSFORM")
    choose(first)
    ops.reroll()
    assert part(second, "Entrance_Door") and part(second, "Porch_Walls") and level().data.rooms == 1
