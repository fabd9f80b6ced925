"""Timers do not run without a window, so these tests tick the real worker by hand."""

import time

import bpy
from artist import choose, generate, ops, panel, rooms

import puzzle_rooms
from puzzle_rooms.addon import background, jobs


def start(work):
    bpy.ops.ed.undo_push()
    background.start(bpy.context, "Work", work)
    return background.state.running.job


def finish():
    while background.tick():
        time.sleep(0.01)
    return background.state.outcome


def test_a_late_result_lands_as_one_undo_step():
    panel().count = 3
    start(jobs.generate(bpy.context))
    assert not rooms()
    assert finish().message == "Generated 3 rooms" and len(rooms()) == 3
    bpy.ops.ed.undo()
    assert not rooms()


def test_cancel_lands_what_is_finished():
    panel().count = 1000
    panel().write(dict(states=16, switches=32, par_target=16, forbid_duplicates=True, max_attempts=10))
    job = start(jobs.generate(bpy.context))
    while not job.results:
        background.tick()
    ops.cancel()
    assert finish().message.startswith("Cancelled") and 0 < len(rooms()) == len(job.results) < 1000


def test_a_room_that_changed_meanwhile_is_left_alone():
    [room] = generate()
    start(jobs.reroll(bpy.context, room))
    ops.reroll()
    text = room.text
    assert "changed meanwhile" in finish().message and room.text == text


def test_a_late_result_finds_its_room_after_undo_and_renaming():
    board = generate()[0].puzzle.board
    start(jobs.reroll(bpy.context, rooms()[0]))
    bpy.ops.ed.undo()
    rooms()[0].root.name = "Cellar"
    finish()
    assert rooms()[0].puzzle.board != board


def test_a_deleted_room_stays_deleted():
    [room] = generate()
    start(jobs.reroll(bpy.context, room))
    choose(room)
    ops.delete()
    assert finish().level == "ERROR" and not rooms()


def test_loading_a_file_or_disabling_ends_the_worker():
    first = start(jobs.generate(bpy.context))
    bpy.ops.wm.read_homefile(use_empty=True)
    second = start(jobs.generate(bpy.context))
    puzzle_rooms.unregister()
    assert first.done and second.done and not bpy.app.timers.is_registered(background.tick)
    assert not hasattr(bpy.context.scene, "puzzle_rooms") and background.abandon not in bpy.app.handlers.load_pre
