"""The buttons of the Level tab, and what its messages claim."""

import bpy
import pytest
from artist import CLICK, generate, ops, where
from gated import make_gate, slab, wiring, yard
from joined import crate, join, level, piece, select
from typed_rooms import typed_room

from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.levels.checking.report import report_of
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.ui.panels.level import level_to_join
from puzzle_rooms.addon.ui.panels.top import is_outdated_proof


@pytest.mark.parametrize(("free", "with_level", "is_new"), [(1, False, False), (2, False, True), (2, True, False)])
def test_the_panel_foresees_whether_joining_makes_a_new_level(free, with_level, is_new):
    join()
    old = level()
    roots = [room.root for room in generate("classic", 2, "free") if not room.is_in_level][:free]
    select(*roots, *([old.root] if with_level else []))
    assert level_to_join(bpy.context) == (None if is_new else old)
    ops.join_rooms(plan="LINE")
    assert len(levels_in(bpy.context.scene)) == (2 if is_new else 1)


def test_a_blockout_joins_a_placed_level_where_it_stands():
    room = typed_room()
    room.root.location = (5, 3, 0)
    floor, wall, step = (crate(None, (x, 0, 0), (2, 2, 1)) for x in (1, 4, 7))
    step.parent = wall
    places = [where(obj) for obj in (floor, wall, step)]
    select(room.root, floor)
    ops.join_rooms(*CLICK, plan="PLACED", with_objects=True)
    assert (floor.parent, wall.parent) == (level().root, None)
    select(step, room.root)
    ops.add_to_level(*CLICK)
    assert (wall.parent, step.parent) == (level().root, wall)
    assert [where(obj) for obj in (floor, wall, step)] == places
    with pytest.raises(RuntimeError, match="in no room or level yet"):
        ops.add_to_level()


def test_finish_goes_to_the_cursor_and_stays_there():
    yard()
    bpy.context.scene.cursor.location = (3, 7, 0)
    ops.place_end(*CLICK, end="FINISH")
    ops.join_rooms(*CLICK, plan="PLACED")
    assert where(piece("Finish"))[3:12:4] == [3, 7, 0]


def test_a_gates_rooms_are_chosen_from_menus():
    first, second = (room.root for room in yard())
    select(slab())
    ops.make_gate(*CLICK, room=second.session_uid, motion="RISE")
    assert wiring() == [([second.name], 1)]
    ops.toggle_gate_room(*CLICK, room=first.session_uid)
    assert wiring() == [([first.name, second.name], 2)]
    ops.toggle_gate_room(*CLICK, room=second.session_uid)
    with pytest.raises(RuntimeError, match="No room would open Slab"):
        ops.toggle_gate_room(*CLICK, room=first.session_uid)
    assert wiring() == [([first.name], 1)]


def test_no_button_that_changes_the_proof_leaves_it_standing():
    first, second = yard()
    make_gate(slab(), first, second)
    ops.check_level()
    proven = BackgroundState.get().outcome
    for obj, press in (
        (slab(), lambda: ops.set_gate_needed(needed=1)),
        (slab(), lambda: ops.toggle_gate_room(room=first.root.session_uid)),
        (first.root, lambda: ops.set_optional()),
        (bpy.data.objects["Ground"], lambda: ops.set_collider(solid=False)),
    ):
        report_of(level().root).is_outdated = False
        select(obj)
        bpy.context.view_layer.update()
        assert not is_outdated_proof(proven)
        press()
        bpy.context.view_layer.update()
        assert is_outdated_proof(proven)


def test_undo_takes_the_last_message_with_it():
    keys = yard()
    make_gate(slab(), *keys)
    assert BackgroundState.get().outcome.message == "Slab opens on solving all of its 2 rooms"
    bpy.ops.ed.undo()
    assert BackgroundState.get().outcome is None
