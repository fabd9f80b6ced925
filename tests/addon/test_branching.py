"""The plan `branching`, the themes of corridors, further doorways, and going on with a level by hand."""

import random
from itertools import combinations
from math import dist

import bpy
import pytest
from artist import choose, generate, ops, panel, part, rooms, where
from joined import fault, join, level, piece, select
from mathutils import Vector

from puzzle_rooms.addon.kit.models.props import SLOTS
from puzzle_rooms.addon.layouts.architecture.dressing import DECOR
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.layouts.parts import Extent
from puzzle_rooms.addon.layouts.plans import PLANS, laid_out
from puzzle_rooms.addon.layouts.plans.base import RoomShape
from puzzle_rooms.addon.layouts.reading import matrix_of
from puzzle_rooms.addon.levels.wiring import level_gates, optional_rooms
from puzzle_rooms.addon.render.level_map import keys_in_words, storeys_of
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.settings.level import Plan
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.levels.plans.branching import Branching

FIVE = ("classic", "lights_out", "ordered", "classic", "lights_out")


def random_shapes(dice, count):
    shapes = []
    for _ in range(count):
        half = dice.choice([3, 3.5, 4, 5.5, 8, 30])
        extent = Extent(-half, half + dice.choice([0, 2]), dice.choice([5.5, 7, 9.25, 40]), 4)
        shapes.append(RoomShape(extent, dice.choice([0, 0, -1.5, 1]), Look(dressing="none")))
    return shapes


def openings_of(layout):
    """Gives the middle of each opening, at the outer face of its wall or the end of its corridor."""
    places = {each.name: matrix_of(each.pose) for each in layout.parts if each.name in layout.floors}
    found = []

    def add(matrix, x, y):
        found.append((matrix @ Vector((x, y, 0)))[:])

    for shape, pose in zip(layout.shapes, layout.rooms):
        add(matrix_of(pose), 0, 0.3)
        add(matrix_of(pose), shape.entrance, -shape.extent.depth - 0.3)
    for each in layout.parts:
        if "_Over_" in each.name:
            add(places[each.parent] @ matrix_of(each.pose), 0, 0.3)
    for name, floor in layout.floors.items():
        if name.startswith(("Corridor", "To_", "Short_Cut", "Corner", "Niche")):
            add(places[name], 0, 0)
        if name.startswith(("Corridor", "To_", "Short_Cut")):
            add(places[name], 0, floor.back)
        if name.startswith("Corner"):
            add(places[name], min(floor.left, floor.right, key=abs), 1.2)
    return found


def test_rooms_of_any_form_never_overlap_and_every_opening_meets_another():
    for seed in range(40):
        dice = random.Random(seed)
        settings = Branching(seed, dice.randint(1, 5), dice.choice([0, 20, 50]), dice.randint(1, 4))
        layout = laid_out(Plan("branching", settings), random_shapes(dice, dice.choice([1, 2, 5, 9, 14])))
        inner = {area.grown(-0.15, -0.15) for area in layout.areas}  # walls cross at the inside of a corner
        assert not any(a.overlaps(b) for a, b in combinations(inner, 2)), seed
        assert len({each.name for each in layout.parts}) == len(layout.parts)
        openings = openings_of(layout)
        assert all(sum(dist(one, other) < 0.01 for other in openings) == 2 for one in openings), seed


def test_a_solid_part_has_room_in_its_name_for_the_ending_of_its_collider():
    shapes = [RoomShape(Extent(-4, 4, 7, 4), look=Look(dressing="rich"))] * 200
    parts = laid_out(Plan("branching", Branching(branches=1)), shapes).parts
    solid = [each.name for each in parts if each.prop and each.prop.slot in SLOTS and SLOTS[each.prop.slot].body]
    assert max(map(len, solid)) + len("_Collider_01-convcolonly") <= 63  # Blender 4 cuts a longer name


@pytest.mark.parametrize("plan", PLANS)
def test_a_corridor_takes_the_theme_of_its_room_and_a_niche_holds_a_relic(plan):
    shapes = [RoomShape(Extent(-3, 3, 6, 4), look=Look(theme=theme)) for theme in ("dungeon", "temple", "dungeon")]
    parts = laid_out(Plan(plan), shapes).parts
    themes = {name: {each.theme for each in parts if each.parent == name} for name in ("Corridor_1", "Corridor_2")}
    assert themes == {"Corridor_1": {"dungeon"}, "Corridor_2": {"temple"}}
    assert plan != "hub" or sum(each.name.endswith("_Relic") for each in parts) == 3


def test_a_restyled_room_restyles_its_corridor():
    second = join()[1]
    choose(second)
    panel().look.theme = "TEMPLE"
    ops.restyle()
    assert piece("Corridor_2_Floor").data.name.startswith("temple")
    assert piece("Corridor_1_Floor").data.name.startswith("laboratory")


def test_a_branching_level_is_kept_whole_for_work_by_hand():
    joined = join("BRANCHING", FIVE)
    stars = [room.puzzle.verdict.stars for room in joined]
    assert stars == sorted(stars)

    def state():
        scene_index = SceneIndex(bpy.context.scene)
        gates = [(gate.rooms, where(gate.node)) for gate in level_gates(level(), scene_index)]
        places = [where(obj) for obj in (*(room.root for room in rooms()), piece("Finish"), piece("Corridor_1_Floor"))]
        return gates, optional_rooms(level(), scene_index), places

    before = state()
    assert before[0] and before[1]
    select(level().root)
    ops.join_rooms(plan="PLACED")
    assert level().data.plan == "placed" and state() == before and ops.check_level() == {"FINISHED"}
    bpy.data.objects.remove(piece("Corridor_1_Wall_Left"))
    assert "fall out of the world" in fault()
    first = rooms()[0].root
    first.location.x += 1
    moved = where(first)
    select(level().root)
    ops.join_rooms(plan="PLACED")
    assert where(first) == moved and piece("Corridor_1_Wall_Left")


def test_a_hub_that_is_edited_by_hand_keeps_its_hall_through_a_restyle():
    first, *others = join("HUB")
    ops.edit_by_hand()
    assert [gate.rooms for gate in level_gates(level(), SceneIndex(bpy.context.scene))] == [[0, 1, 2]]
    panel().look.theme = "TEMPLE"
    for restyled, theme in (([first], "laboratory"), (others, "temple")):
        select(*(room.root for room in restyled))
        ops.restyle(whole_look=True)
        assert piece("Hall_1_Floor").data.name.startswith(theme)
    assert ops.check_level() == {"FINISHED"}


def test_placed_rooms_are_listed_as_their_doors_lead():
    first, second, third = generate("classic", 3)
    for room, y in ((first, 16), (second, 0), (third, 8)):
        room.root.location = (0, y, 0)
    select(first.root, second.root, third.root)
    ops.join_rooms(plan="PLACED")
    assert rooms() == [second, third, first] and part(second, "Entrance_Door") and part(first, "Porch_Walls")


def test_further_doorways_are_open_framed_and_clear_of_dressing():
    panel().look.doorways = "Left; right 6, back, front -3"
    panel().look.dressing = "RICH"
    [room] = generate("lights_out")
    assert room.look.doorways == "left, right 6, back, front -3"
    bpy.context.view_layer.update()
    depsgraph = bpy.context.evaluated_depsgraph_get()
    assert any(DECOR in each.name for each in room.planned_parts())
    for side in ("Left", "Right", "Back", "Front"):
        frame = part(room, f"Frame_{side}_1").matrix_world
        outwards = frame.col[1].xyz
        for x, z in ((-0.6, 0.3), (0, 1.5), (0.6, 2.1)):
            start = frame.translation + frame.col[0].xyz * x + frame.col[2].xyz * z - outwards
            assert not bpy.context.scene.ray_cast(depsgraph, start, outwards, distance=3)[0], side


@pytest.mark.parametrize(
    ("doorways", "message"),
    [
        ("up", "must be left, right, front or back"),
        ("left 1e9", "must be left, right, front or back"),
        ("left 0.5", "at least 1.5 m from the front"),
        ("front 1", "from the middle of its wall"),
        ("back -3", "would cut into the puzzle"),
        ("right, right 2", "must be 2.4 m apart"),
    ],
)
def test_a_doorway_that_has_no_place_is_refused(doorways, message):
    [room] = generate("lights_out")
    with pytest.raises(InputError, match=message):
        layout_of(room.puzzle, Look.read({"doorways": doorways})[0]).check_fits()


def test_the_words_and_storeys_of_a_map():
    assert keys_in_words([4, 0, 1, 2], 4) == "1-3 5" and keys_in_words([0, 1], 1) == "1 of 1 2"
    assert storeys_of([4, 0, 0.5, 4.2, 8]) == [0, 4, 8]
