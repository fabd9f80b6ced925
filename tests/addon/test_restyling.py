"""Restyle gives one room the whole look, and several only what was set."""

from dataclasses import replace

import bpy
import pytest
from artist import CLICK, generate, ops, panel, rooms
from joined import select


def looks():
    return [room.style.look for room in rooms()]


@pytest.fixture
def before():
    for theme, shell in (("HARBOUR", False), ("TEMPLE", True)):
        panel().look.theme = theme
        panel().look.shell = shell
        panel().look.dressing = "NONE"
        generate("lights_out", width=3, height=3)
    return looks()


def test_several_rooms_get_each_setting_that_was_set_even_to_the_value_it_had(before):
    panel().look.labels = "NONE"
    ops.restyle(scope="ALL")
    assert looks() == [replace(look, labels="none") for look in before] and not panel().marked_to_restyle()
    panel().look.theme = "TEMPLE"
    panel().look.variation = 3
    panel().to_restyle.variation = False
    select(*(room.root for room in rooms()))
    ops.restyle()
    assert looks() == [replace(look, labels="none", theme="temple") for look in before]


def test_loading_a_look_sets_nothing_and_the_whole_look_can_still_be_copied(before):
    panel().look.variation = 3
    select(rooms()[0].root)
    ops.load_look()
    ops.restyle(scope="ALL")
    assert looks() == before
    ops.restyle(scope="ALL", whole_look=True)
    assert looks() == [before[0], before[0]]


def test_one_room_gets_the_whole_look(before):
    select(rooms()[0].root)
    ops.restyle()
    assert looks() == [before[1], before[1]]


def test_a_room_keeps_its_kit_and_undo_brings_the_marks_back(before):
    kit = bpy.data.collections.new("Kit")
    rooms()[0].set_kit(kit)
    panel().look.variation = 3
    bpy.ops.ed.undo_push()
    ops.restyle(*CLICK, scope="ALL")
    assert [room.style.kit for room in rooms()] == [kit, None]
    bpy.ops.ed.undo()
    assert panel().marked_to_restyle() == ["variation"]
