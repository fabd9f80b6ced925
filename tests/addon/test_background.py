"""Timers do not run without a window, so these tests tick the real worker by hand."""

import bpy
import pytest
from artist import CLICK, choose, dress, finish, generate, ids, ops, panel, rooms, start_in_worker

import puzzle_rooms
from puzzle_rooms.addon.common.selecting import select_only
from puzzle_rooms.addon.common.steps import finished
from puzzle_rooms.addon.jobs import background, generating, room_by_room
from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.jobs.levels import generate_level, join, lay_again
from puzzle_rooms.addon.jobs.restyling import restyle
from puzzle_rooms.addon.jobs.room_by_room import discard
from puzzle_rooms.addon.jobs.tracing import is_slow_model, trace_objects
from puzzle_rooms.addon.jobs.work import Outcome, Work
from puzzle_rooms.addon.rooms.building.lifecycle import move_in_list
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.room import SceneError, Style
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.settings.level import Plan
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.addon.shapes.objects import shape_of_objects
from puzzle_rooms.addon.shapes.sizing import SizeLimit
from puzzle_rooms.solver_core.progress import ignore


def start(work):
    bpy.ops.ed.undo_push()
    start_in_worker(work)
    return BackgroundState.get().running.task.job


def start_a_long_batch():
    """Returns its job once the first of 1,000 puzzles has come."""
    panel().count = 1000
    panel().write(dict(states=16, switches=32, par_target=16, forbid_duplicates=True, max_attempts=10))
    job = start(generating.generate(bpy.context))
    while not job.results:
        background.tick()
    return job


def test_a_late_result_lands_as_one_undo_step():
    panel().count = 3
    start(generating.generate(bpy.context))
    assert not rooms()
    assert finish().message == "Generated 3 rooms" and len(rooms()) == 3
    bpy.ops.ed.undo()
    assert not rooms()


def test_cancel_lands_what_is_finished():
    job = start_a_long_batch()
    ops.cancel()
    assert finish().message.startswith("Cancelled") and 0 < len(rooms()) == len(job.results) < 1000


def test_a_room_that_changed_meanwhile_is_left_alone():
    [room] = generate()
    start(generating.reroll(bpy.context, room))
    ops.reroll()
    text = room.text
    assert "changed meanwhile" in finish().message and room.text == text


def test_a_late_result_finds_its_room_after_undo_and_renaming():
    board = generate()[0].puzzle.board
    start(generating.reroll(bpy.context, rooms()[0]))
    bpy.ops.ed.undo()
    rooms()[0].root.name = "Cellar"
    finish()
    assert rooms()[0].puzzle.board != board


def test_a_deleted_room_stays_deleted():
    [room] = generate()
    start(generating.reroll(bpy.context, room))
    choose(room)
    ops.delete()
    assert finish().level == "ERROR" and not rooms()


def test_loading_a_file_or_disabling_ends_the_worker():
    first = start(generating.generate(bpy.context))
    bpy.ops.wm.read_homefile(use_empty=True)
    second = start(generating.generate(bpy.context))
    puzzle_rooms.unregister()
    assert first.done and second.done and not bpy.app.timers.is_registered(background.tick)
    assert not hasattr(bpy.context.scene, "puzzle_rooms") and background.interrupt not in bpy.app.handlers.save_pre


def land_some(count, monkeypatch):
    """Ticks until that many of the new rooms are built."""
    monkeypatch.setattr(background, "LONGEST_SLICE", 1e-4)
    while (
        not (running := BackgroundState.get().running).applying
        or not running.progress
        or running.progress.board != count
    ):
        assert background.tick() is not None


def test_rooms_enter_the_scene_together_and_after_those_to_be_cleared_have_left(monkeypatch):
    [old] = generate()
    name = old.puzzle.id
    panel().count, panel().clear_on_generate = 4, True
    panel().write(dict(states=7))
    start(generating.generate(bpy.context))
    land_some(2, monkeypatch)
    assert rooms() == [old]
    assert finish().message == "Generated 4 rooms" and [room.root.name for room in rooms()] == ids()
    assert ids()[0] == name and not any(protection(room, SceneIndex(bpy.context.scene)) for room in rooms())


def test_cancel_while_rooms_are_built_keeps_the_whole_ones(monkeypatch):
    panel().count = 9
    start(generating.generate(bpy.context))
    land_some(2, monkeypatch)
    ops.cancel()
    assert finish().message == f"Cancelled. Generated {len(rooms())} rooms" and 2 <= len(rooms()) <= 3
    assert set(bpy.data.objects) == set(bpy.context.scene.objects)


@pytest.mark.parametrize("meanwhile", ["undo", "save", "purge", "duplicate", "own step"])
def test_a_landing_that_is_disturbed_still_gives_every_room_and_no_strays(meanwhile, monkeypatch, tmp_path):
    generate()
    panel().count = 4
    start(generating.generate(bpy.context))
    land_some(2, monkeypatch)
    {
        "undo": bpy.ops.ed.undo,
        "save": lambda: bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend")),
        "purge": lambda: bpy.data.orphans_purge(do_recursive=True),
        "duplicate": ops.duplicate,
        "own step": bpy.ops.ed.undo_push,
    }[meanwhile]()
    assert finish().message == "Generated 4 rooms"
    assert len({room.metadata.order for room in rooms()}) == len(set(ids())) == 5 + (meanwhile == "duplicate")
    assert set(bpy.data.objects) == set(bpy.context.scene.objects)
    bpy.ops.ed.undo()
    assert len(rooms()) == 1 and set(bpy.data.objects) == set(bpy.context.scene.objects)


def test_a_killed_worker_is_told_and_its_finished_puzzles_land():
    job = start_a_long_batch()
    job._process.kill()
    outcome = finish()
    assert outcome.level == "ERROR" and "worker process stopped" in outcome.message
    assert 0 < len(rooms()) == len(job.results) < 1000


def start_discarding(monkeypatch):
    """One room goes in each step, and one step in each tick."""
    generate(count=5)
    monkeypatch.setattr(room_by_room, "DELETED_AT_ONCE", 1)
    monkeypatch.setattr(background, "SLICE_SECONDS", 0)
    assert background.run(bpy.context, "Discard", discard(rooms())) is None and len(rooms()) == 4
    monkeypatch.setattr(background, "SLICE_SECONDS", 0.03)


def test_a_room_that_is_dressed_while_others_are_discarded_stays(monkeypatch):
    start_discarding(monkeypatch)
    dress(rooms()[-1].root)
    assert finish().message == "Deleted 4 unkept rooms; 1 kept" and len(rooms()) == 1
    bpy.ops.ed.undo()
    assert len(rooms()) == 5


def test_undo_in_the_middle_of_discarding_brings_every_room_back(monkeypatch):
    start_discarding(monkeypatch)
    bpy.ops.ed.undo()
    finish()
    assert len(rooms()) == 5 and not any(protection(room, SceneIndex(bpy.context.scene)) for room in rooms())


def test_cancel_ends_work_that_waits_for_object_mode():
    [room] = generate()
    start(generating.generate(bpy.context))
    bpy.context.view_layer.objects.active = next(obj for obj in room.root.children if obj.type == "MESH")
    bpy.ops.object.mode_set(mode="EDIT")
    while not BackgroundState.get().running.task.done:
        background.tick()
    ops.cancel()
    ops.cancel()
    assert background.tick() is None and rooms() == [room]


def test_undo_while_many_candidates_are_cleared_leaves_no_strays(monkeypatch):
    kept = generate(count=9)[5]
    choose(kept)
    ops.keep(*CLICK)
    name, panel().count, panel().clear_on_generate = kept.puzzle.id, 2, True
    start(generating.generate(bpy.context))
    monkeypatch.setattr(background, "LONGEST_SLICE", 0)
    while len(rooms()) == 9:
        background.tick()
    assert len(rooms()) == 5
    monkeypatch.undo()
    bpy.ops.ed.undo()
    assert len(rooms()) == 9
    assert finish().message == "Generated 2 rooms" and len(rooms()) == 3 and ids()[0] == name
    assert set(bpy.data.objects) == set(bpy.context.scene.objects)


def test_another_blender_traces_a_model_as_this_one_does():
    bpy.ops.mesh.primitive_monkey_add(rotation=(0, 0, 0.4))
    monkey, limit, found = bpy.context.object, SizeLimit((9, 9, 9)), []
    monkey.modifiers.new("Smooth", "SUBSURF").levels = 3
    assert is_slow_model([monkey])
    start(trace_objects(bpy.context, [monkey], limit, "auto", lambda _, shape: found.append(shape) or Outcome("Done")))
    assert finish().message == "Done" and found == [shape_of_objects([monkey], limit)]


def add_a_simulation(obj):
    tree = bpy.data.node_groups.new("Growth", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="INPUT", socket_type="NodeSocketGeometry")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeSimulationInput", "GeometryNodeSimulationOutput", "NodeGroupOutput")
    first, start, end, last = map(tree.nodes.new, kinds)
    start.pair_with_output(end)
    tree.links.new(first.outputs[0], start.inputs["Geometry"])
    tree.links.new(start.outputs["Geometry"], end.inputs["Geometry"])
    tree.links.new(end.outputs["Geometry"], last.inputs[0])
    obj.modifiers.new("Growth", "NODES").node_group = tree


@pytest.mark.parametrize("has", ["a driver", "a keyed parent", "a simulation"])
def test_a_model_that_a_copy_of_the_scene_may_show_otherwise_is_traced_here(has):
    bpy.ops.mesh.primitive_monkey_add()
    monkey = bpy.context.object
    monkey.modifiers.new("Smooth", "SUBSURF").levels = 3
    monkey.parent = dress(None)
    dress(None).keyframe_insert("scale")
    assert is_slow_model([monkey])
    {
        "a driver": lambda: monkey.driver_add("location", 0),
        "a keyed parent": lambda: monkey.parent.keyframe_insert("scale"),
        "a simulation": lambda: add_a_simulation(monkey),
    }[has]()
    assert not is_slow_model([monkey])


def snapshot():
    """What the scene shows, and the meshes that the file holds."""
    parts = {obj.name: (obj.data and obj.data.name, obj.matrix_basis.copy()) for obj in bpy.data.objects}
    return parts, sorted(bpy.data.meshes.keys())


def new_level():
    batch = generating.mixed_batch(panel(), "tick", range(1, 3))
    return generate_level(batch, Plan("line"), "Level")


def other_theme():
    return restyle(rooms(), Style(Look(theme="dungeon")), ["theme"], discard_moves=False)


def begin(work, monkeypatch):
    """Takes the first step of work, at most."""
    bpy.ops.ed.undo_push()
    with monkeypatch.context() as patch:
        patch.setattr(background, "SLICE_SECONDS", 0)
        assert background.run(bpy.context, "Work", work) is None


def tick_until(is_reached, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(background, "LONGEST_SLICE", 1e-4)
        while not is_reached(BackgroundState.get().running):
            assert background.tick() is not None


def test_a_level_that_is_made_and_restyled_in_slices_is_the_one_that_a_script_gets(monkeypatch):
    panel().modes, panel().mixed_stars = {"CLASSIC"}, 1
    bpy.ops.ed.undo_push()
    made = []
    for make in (new_level, other_theme):
        work = make()
        finished(work.applying(bpy.context, list(work.task(ignore))))
        made.append(snapshot())
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    for make, expected in zip((new_level, other_theme), made):
        begin(make(), monkeypatch)
        assert finish().level == "INFO" and snapshot() == expected


def test_undo_while_a_new_level_is_laid_takes_all_of_it_back(monkeypatch):
    panel().modes, panel().mixed_stars = {"CLASSIC"}, 1
    bpy.ops.ed.undo_push()
    begin(new_level(), monkeypatch)
    tick_until(lambda running: running.in_place, monkeypatch)
    assert rooms()
    bpy.ops.ed.undo()
    assert not bpy.data.objects and BackgroundState.get().running is None
    bpy.ops.ed.redo()
    assert len(rooms()) == 2 and ops.check_level() == {"FINISHED"}


def test_a_level_follows_a_new_order_in_slices_as_it_does_at_once(monkeypatch):
    panel().modes, panel().mixed_stars = {"CLASSIC"}, 1
    begin(new_level(), monkeypatch)
    finish()
    choose(rooms()[1])
    ops.move_room(*CLICK, to="UP")
    at_once = snapshot()
    bpy.ops.ed.undo()
    move_in_list(*rooms(), SceneIndex(bpy.context.scene))
    begin(lay_again(Outcome("Moved")), monkeypatch)
    assert snapshot() != at_once
    assert finish().message == "Moved" and snapshot() == at_once


def test_a_restyle_that_is_cancelled_while_it_models_leaves_nothing(monkeypatch):
    generate(count=2)
    before = snapshot()
    begin(other_theme(), monkeypatch)
    tick_until(lambda running: len(bpy.data.meshes) > len(before[1]), monkeypatch)
    ops.cancel()
    assert finish().message == "Cancelled. Nothing was changed" and snapshot() == before


@pytest.mark.parametrize("meanwhile", ["nothing", "undo"])
def test_the_bulk_reroll_is_one_undo_step(meanwhile, monkeypatch):
    panel().write(dict(states=5, switches=5, solution_style="few"))
    texts = [room.text for room in generate(count=3)]
    start(generating.reroll_not_unique(bpy.context))
    monkeypatch.setattr(room_by_room, "end_of_step", lambda *_: 0)
    tick_until(lambda running: rooms()[0].puzzle.verdict.unique, monkeypatch)
    assert not rooms()[-1].puzzle.verdict.unique
    if meanwhile == "nothing":
        assert finish().message == "Made 3 of 3 rooms unique"
    bpy.ops.ed.undo()
    assert [room.text for room in rooms()] == texts and all(mesh.users for mesh in bpy.data.meshes)


def test_cancelling_work_that_stops_with_an_error_is_no_error():
    def apply(context, results):
        while not (yield None):
            pass
        raise SceneError("Godot was stopped")

    background.run(bpy.context, "Build", Work(lambda watch: iter(()), apply, changes_scene=False))
    ops.cancel()
    assert finish() == Outcome("Cancelled")


def begin_a_new_plan(monkeypatch):
    """Makes a line of two rooms, and stops when their hub is about to be laid."""
    panel().modes, panel().mixed_stars = {"CLASSIC"}, 1
    begin(new_level(), monkeypatch)
    finish()
    [level] = levels_in(bpy.context.scene)
    begin(join([], Plan("hub"), level), monkeypatch)
    return level


def test_saving_from_another_scene_finishes_the_level_that_is_being_laid(monkeypatch, tmp_path):
    begin_a_new_plan(monkeypatch)
    home = bpy.context.scene.name
    bpy.context.window.scene = bpy.data.scenes.new("Props")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    assert finish() == Outcome("Joined 2 rooms as Level") and bpy.context.scene.name == "Props"
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.context.window.scene = bpy.data.scenes[home]
    assert ops.check_level() == {"FINISHED"}


def test_saving_in_edit_mode_while_a_level_is_laid_keeps_the_edit(monkeypatch, tmp_path):
    import bmesh  # which exists only once bpy is loaded

    level = begin_a_new_plan(monkeypatch)
    floors = [obj for obj in level.members(SceneIndex(bpy.context.scene)).parts.values() if "Floor" in obj.name]
    select_only(floors)
    bpy.ops.object.mode_set(mode="EDIT")
    meshes = {obj.data for obj in floors}
    for mesh in meshes:
        bmesh.from_edit_mesh(mesh).verts.new((77, 0, 0))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    assert sum(mesh.vertices[-1].co.x == 77 for mesh in bpy.data.meshes) == len(meshes)


def test_a_button_that_is_pressed_while_a_level_is_laid_acts_on_what_was_selected(monkeypatch):
    begin_a_new_plan(monkeypatch)
    select_only([rooms()[1].root])
    ops.set_optional()
    assert [room.metadata.optional for room in rooms()] == [False, True]


def test_a_restyle_that_a_button_cuts_short_says_so_and_can_be_pressed_again(monkeypatch):
    generate(count=3)
    panel().look.theme = "DUNGEON"
    monkeypatch.setattr(room_by_room, "end_of_step", lambda *_: 0)
    begin(other_theme(), monkeypatch)
    tick_until(lambda running: rooms()[0].look.theme == "dungeon", monkeypatch)
    ops.keep()
    assert finish() == Outcome("Work was stopped. Restyled 1 room; 2 not yet", "WARNING")
    ops.restyle(scope="ALL")
    assert {room.look.theme for room in rooms()} == {"dungeon"} and not panel().marked_to_restyle()


def test_a_kit_that_is_deleted_while_it_is_applied_ends_the_work_with_a_warning(monkeypatch):
    generate(count=2)
    kit = bpy.data.collections.new("Kit")
    begin(restyle(rooms(), Style(Look(), kit), ["kit"], discard_moves=False), monkeypatch)
    bpy.data.collections.remove(kit)
    assert "was deleted" in finish().message and all(mesh.users for mesh in bpy.data.meshes)


def test_a_hub_that_is_cancelled_at_its_first_room_is_a_level_and_an_undo_step(monkeypatch):
    panel().modes, panel().mixed_stars = {"CLASSIC"}, 1
    begin(generate_level(generating.mixed_batch(panel(), "tick", range(1, 3)), Plan("hub"), "Level"), monkeypatch)
    tick_until(lambda running: running.applying, monkeypatch)
    ops.cancel()
    assert finish().message == "Cancelled. Generated Level, with 1 room" and ops.check_level() == {"FINISHED"}
    bpy.ops.ed.undo()
    assert not bpy.data.objects
