"""Joining rooms, what follows when they change, and the proof of a level."""

import random
from itertools import combinations, pairwise

import bpy
import pytest
from artist import CLICK, choose, data_blocks, dress, generate, ops, panel, part, rooms, where
from mathutils import Vector

from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.layouts.level import PLANS
from puzzle_rooms.addon.layouts.parts import Extent
from puzzle_rooms.addon.levels.plans import MIRROR
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.rooms.keyframes import curves_of
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.placement import RoomPlacer
from puzzle_rooms.addon.rooms.room import Room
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


def put_in(obj, collection):
    for holder in obj.users_collection:
        holder.objects.unlink(obj)
    collection.objects.link(obj)


def seen_from(base, obj):
    bpy.context.view_layer.update()
    return [round(value, 2) for row in base.matrix_world.inverted() @ obj.matrix_world for value in row]


def loose_crate(base, at, size=(0.3, 0.3, 0.3)):
    """It is put where `base` stands, and not parented."""
    obj = crate(None, at, size)
    bpy.context.view_layer.update()
    obj.matrix_basis = base.matrix_world @ obj.matrix_basis
    return obj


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
    before, stood, lay = [seen_from(*pair) for pair in pairs], where(loose), where(ground)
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


def barrier():
    return crate(piece("Corridor_2"), (0, 2, 1), (2.3, 0.3, 2))


def invisible_wall(room):
    select(wall := barrier())
    ops.set_collider()
    wall.hide_render = True


def instanced_wall(room):
    asset, instance = bpy.data.collections.new("Asset"), bpy.data.objects.new("Gate", None)
    put_in(crate(None, (0, 2, 1), (2.3, 0.3, 2)), asset)
    instance.instance_type, instance.instance_collection, instance.parent = "COLLECTION", asset, piece("Corridor_2")
    level().collection.objects.link(instance)


def boxed_lever(room):
    select(loose := loose_crate(part(room, "Lever_A"), (0, 0, 1), (0.9, 0.9, 2)))
    put_in(loose, room.root.users_collection[0])
    ops.set_collider()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (invisible_wall, "Crate blocks the way to lights_out"),
        (instanced_wall, "Gate blocks the way to lights_out"),
        (boxed_lever, "Crate hides Room001_Lever_A"),
        (lambda room: loose_crate(piece("Corridor_2"), (0, 2, 1), (2.3, 0.3, 2)), "Crate blocks the way"),
        (lambda room: setattr(piece("Spawn").location, "z", -5), "Spawn is not on the floor"),
        (lambda room: setattr(level().root, "scale", (0.5, 0.5, 0.5)), "Level is scaled"),
    ],
)
def test_check_level_meets_what_a_player_would(spoil, message):
    spoil(join("LINE", ("classic", "lights_out"))[0])
    select(level().root)
    assert message in fault()


def test_check_level_passes_a_sound_level_in_any_state_of_the_file(tmp_path):
    join("HUB", ("classic", "lights_out"))
    select(level().root)
    ops.animate()
    bpy.context.scene.frame_set(bpy.context.scene.frame_end)
    select(barrier())
    ops.set_collider(solid=False)
    unused = bpy.data.collections.new("Unused")
    level().collection.children.link(unused)
    put_in(barrier(), unused)
    layers = bpy.context.view_layer.layer_collection.children[level().collection.name].children
    layers[1].exclude = layers["Unused"].exclude = True
    loose_crate(piece("Corridor_End"), (1, 2, 0.15)).name = "Barrel"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"), copy=True)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    assert ops.check_level() == {"FINISHED"}
    assert "Barrel is not part of the level" in BackgroundState.get().outcome.message


def test_a_low_wall_does_not_keep_a_player_from_finish():
    [room] = join("PLACED", ("classic",))
    for name in ("Wall_Back_Left", "Porch_Wall_Left"):
        wall = part(room, name)
        wall.scale.z = 0.6 / wall.dimensions.z
    width = part(room, "Floor").dimensions.x
    sides = [((-width / 2, 1.5, 2), (0.2, 3, 4)), ((-width / 4, 2.6, 2), (width / 2, 0.2, 4))]
    for at, size in [((-width / 4, 1.4, -0.1), (width / 2, 2.6, 0.2)), *sides]:
        crate(level().root, at, size)
    select(level().root)
    assert "Finish can be reached without solving classic-vault, by jumping" in fault()


def test_architecture_that_is_not_in_the_level_is_named():
    join("LINE", ("classic",))
    loose_crate(piece("Corridor_1"), (0, 2, -0.1), (3, 4, 0.2))
    bpy.data.objects.remove(piece("Corridor_1_Floor"))
    assert "Crate is not part of the level" in fault()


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
    placer = RoomPlacer(SceneIndex(bpy.context.scene), ignore={Room(level().root), *joined})
    assert where(other.root) == stood and placer.is_free(level().bounds, level().root.matrix_world)
    assert seen_from(joined[0].root, barrel) == before


def test_joining_keeps_a_moved_porch_and_builds_what_a_rebuild_would():
    room = generate("classic", 2)[0]
    wall = part(room, "Porch_Wall_Back")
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


def test_check_level_sees_a_hole_that_only_a_render_has():
    wall = part(join("LINE", ("classic",))[0], "Wall_Left")
    hole = wall.modifiers.new("Hole", "BOOLEAN")
    hole.object, hole.show_viewport = loose_crate(wall, (0, 0, 1), (2, 2, 2.4)), False
    hole.object.hide_render = True
    assert "can fall at classic-vault" in fault() and not hole.show_viewport


def test_a_room_whose_parent_was_cleared_holds_a_player_again():
    first, second = join("LINE", ("classic", "lights_out"))
    select(second.root)
    bpy.ops.object.parent_clear(type="CLEAR_KEEP_TRANSFORM")
    choose(first)
    ops.reroll()
    assert part(second, "Entrance_Wall") and part(second, "Porch_Floor") and level().data.rooms == 1
