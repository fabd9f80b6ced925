"""Check Level finds what a player would meet, and passes a sound level."""

import bpy
import pytest
from artist import ops, part
from joined import crate, fault, join, level, loose_crate, piece, put_in, select

from puzzle_rooms.addon.jobs import background
from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.jobs.checking import check
from puzzle_rooms.addon.levels.checking.report import report_of
from puzzle_rooms.addon.rooms.building.separating import separate
from puzzle_rooms.addon.rooms.scene_index import SceneIndex


def solid(obj):
    select(obj)
    ops.set_collider()
    return obj


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda room: setattr(room.root.location, "y", room.root.location.y + 1.2), "fall out of the world from"),
        (lambda room: setattr(room.root.location, "y", room.root.location.y - 9), "overlap"),
        (lambda room: setattr(room.root.location, "z", 0.5), "too high a step"),
        (lambda room: bpy.data.objects.remove(part(room, "Door_Left")), "Door_Left is missing"),
        (lambda room: setattr(part(room, "Door_Left").location, "z", 9), "without solving gridlock-vault"),
        (lambda room: bpy.data.objects.remove(part(room, "Wall_Left")), "fall out of the world from"),
        (lambda room: crate(piece("Corridor_End"), (0, 2, 1), (2.2, 0.5, 2)), "Crate blocks the way to Finish"),
        (lambda room: solid(crate(part(room, "Board"), (0, 0, 0.7), (3.6, 3.6, 0.1))), "Crate hides"),
        (lambda room: setattr(part(room, "Piece_1").location, "x", 9), "differs from the stored board"),
    ],
)
def test_check_level_names_and_selects_a_fault(spoil, message):
    spoil(join("LINE", ("classic", "gridlock"))[1])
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


def barrier():
    return crate(piece("Corridor_2"), (0, 2, 1), (2.3, 0.3, 2))


def invisible_wall(room):
    select(wall := barrier())
    ops.set_collider()
    wall.hide_render = True


def instanced_wall(room):
    asset = bpy.data.collections.new("Asset")
    instance = bpy.data.objects.new("Gate", None)
    put_in(crate(None, (0, 2, 1), (2.3, 0.3, 2)), asset)
    instance.instance_type = "COLLECTION"
    instance.instance_collection = asset
    instance.parent = piece("Corridor_2")
    level().collection.objects.link(instance)


def hull_of_an_arch(room):
    arch = crate(piece("Corridor_2"), (0, 2, 1.4), (2.4, 0.3, 2.8))
    arch.name = "Arch-convcolonly"
    hole = arch.modifiers.new("Hole", "BOOLEAN")
    hole.object = loose_crate(piece("Corridor_2"), (0, 2, 1), (1.6, 1, 2.4))
    hole.object.hide_render = True


def keyed_wall(room):
    """It is out of the way on the current frame, and not as the game starts."""
    wall = barrier()
    wall.keyframe_insert("location", frame=1)
    wall.location.z += 9
    wall.keyframe_insert("location", frame=20)
    bpy.context.scene.frame_set(20)


def rolling_barrel(room):
    crate(piece("Corridor_2"), (1, 2, 0.15), (0.3, 0.3, 0.3)).name = "Barrel-rigid"


def boxed_lever(room):
    select(loose := loose_crate(part(room, "Lever_A"), (0, 0, 1), (0.9, 0.9, 2)))
    put_in(loose, room.root.users_collection[0])
    ops.set_collider()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (invisible_wall, "Crate blocks the way to lights_out"),
        (instanced_wall, "Gate blocks the way to lights_out"),
        (boxed_lever, "Crate hides Lever_A of classic"),
        (hull_of_an_arch, "Arch-convcolonly blocks the way"),
        (keyed_wall, "Crate blocks the way"),
        (rolling_barrel, "Barrel-rigid cannot be proven"),
        (lambda room: setattr(piece("Spawn").location, "z", -5), "Spawn is not on free floor"),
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
    separate(room, SceneIndex(bpy.context.scene))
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


def test_check_level_sees_a_hole_that_only_a_render_has():
    wall = part(join("LINE", ("classic",))[0], "Wall_Left")
    hole = wall.modifiers.new("Hole", "BOOLEAN")
    hole.object = loose_crate(wall, (0, 0, 1), (2, 2, 2.4))
    hole.show_viewport = False
    hole.object.hide_render = True
    assert "fall out of the world from Room001_Floor" in fault() and not hole.show_viewport


def test_dressing_that_the_route_passes_through_is_named():
    [room] = join("LINE", ("classic",))
    crate(room.root, (0, 2.5, 1), (2.2, 0.5, 2))
    assert ops.check_level() == {"FINISHED"}
    assert "Crate has no collider" in BackgroundState.get().outcome.message


def test_every_fault_is_listed_and_can_be_shown():
    for room in join("LINE", ("classic", "lights_out")):
        bpy.data.objects.remove(part(room, "Wall_Left"))
    assert "Room001_Floor" in fault() and "Room002_Floor" in fault()
    ops.show_fault(index=1)
    assert bpy.context.view_layer.objects.active.name in report_of(level().root).faults[1].message


def test_a_report_is_outdated_by_a_change_and_not_by_a_click():
    [room] = join("LINE", ("classic",))
    ops.check_level()
    select(part(room, "Lever_A"))
    bpy.context.view_layer.update()
    assert not report_of(level().root).is_outdated
    part(room, "Lever_A").location.x += 1
    bpy.context.view_layer.update()
    assert report_of(level().root).is_outdated


@pytest.mark.parametrize("change", ["rename", "clear parent", "unit", "move while disabled"])
def test_a_report_is_outdated_by_a_change_that_moves_nothing_in_sight(change):
    join("LINE", ("classic",))
    bpy.ops.mesh.primitive_cube_add(location=(50, 50, 0))
    rock = bpy.context.object
    rock.parent = level().root
    rock.hide_viewport = change == "move while disabled"
    ops.check_level()
    select(level().root)
    bpy.context.view_layer.update()
    assert not report_of(level().root).is_outdated
    owner, name, value = {
        "rename": (rock, "name", "Rock-rigid"),
        "clear parent": (rock, "parent", None),
        "unit": (bpy.context.scene.unit_settings, "scale_length", 2),
        "move while disabled": (rock, "location", (0, 0, 0)),
    }[change]
    setattr(owner, name, value)
    bpy.context.view_layer.update()
    assert report_of(level().root).is_outdated


def test_a_report_is_outdated_when_a_mesh_of_the_level_is_edited_in_another_scene():
    join("LINE", ("classic",))
    root = level().root
    bpy.ops.mesh.primitive_cube_add(location=(50, 50, 0))
    rock = bpy.context.object
    rock.parent = root
    props = bpy.data.scenes.new("Props")
    props.collection.objects.link(bpy.data.objects.new("Twin", rock.data))
    bpy.context.window.scene, home = props, bpy.context.scene
    bpy.context.view_layer.update()
    bpy.context.window.scene = home
    ops.check_level()
    bpy.context.window.scene = props
    assert not report_of(root).is_outdated
    rock.data.vertices[0].co.x += 1
    bpy.context.view_layer.update()
    assert report_of(root).is_outdated


def test_the_check_leaves_the_frame_and_an_unkeyed_move_as_they_were():
    join("LINE", ("classic",))
    wall = crate(piece("Corridor_1"), (0, 2, 9), (1, 1, 1))
    wall.keyframe_insert("location", frame=1)
    wall.location.z = 12
    wall.keyframe_insert("location", frame=20)
    bpy.context.scene.frame_set(20)
    wall.location.x = 0.5
    scenes = len(bpy.data.scenes)
    assert ops.check_level() == {"FINISHED"}
    assert (wall.location[:], bpy.context.scene.frame_current, len(bpy.data.scenes)) == ((0.5, 2, 12), 20, scenes)


def test_the_player_is_stored_with_the_level_and_decides_the_proof():
    join("LINE", ("classic",))
    crate(piece("Corridor_1"), (0, 2, 0.2), (2.4, 1.5, 0.4))
    assert "Crate" in fault() or "too high a step" in fault()
    bpy.context.scene.puzzle_rooms_player.step = 0.45
    assert '"step": 0.45' in level().root["puzzle_player"]
    assert ops.check_level() == {"FINISHED"}


@pytest.mark.parametrize("cancels", [False, True])
def test_in_a_window_a_worker_searches_and_can_be_cancelled(cancels):
    join("LINE", ("classic",))
    assert background.run(bpy.context, "Check Level", check(bpy.context, level())) is None
    while background.tick() is not None:
        running = BackgroundState.get().running
        if cancels and running.progress and running.progress.doing:
            background.cancel()
    assert BackgroundState.get().outcome.message.startswith("Cancelled" if cancels else "Proven")
    assert (report_of(level().root) is None) == cancels
