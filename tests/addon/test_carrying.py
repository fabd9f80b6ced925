"""What stands in a room goes with it, however it is driven. A room that comes alone leaves its level behind."""

import bpy
import pytest
from artist import data_blocks, ops, part, rooms, where
from exported import kinds, nodes_of, run, save
from joined import join, level, loose_crate, put_in, select

from puzzle_rooms.addon.rooms.level import levels_in


def empty(at):
    obj = bpy.data.objects.new("Target", None)
    bpy.context.scene.collection.objects.link(obj)
    obj.location = at
    obj.hide_render = True
    return obj


def constrain(obj, kind, target=None, **settings):
    constraint = obj.constraints.new(kind)
    if target:
        constraint.target = target
    for name, value in settings.items():
        setattr(constraint, name, value)
    bpy.context.view_layer.update()  # a Child Of sets its inverse now


def slides(obj, room):
    obj.keyframe_insert("location", frame=1)
    obj.location.x += 0.5
    obj.keyframe_insert("location", frame=9)


def pops_in(obj, room):
    obj.keyframe_insert("scale", frame=9)
    obj.scale = (0, 0, 0)
    obj.keyframe_insert("scale", frame=1)


def is_driven(obj, room):
    obj.driver_add("location", 0).driver.expression = f"{obj.location.x} + frame / 20"


def looks_at_the_door(obj, room):
    constrain(obj, "TRACK_TO", part(room, "Door"))


def looks_far_away(obj, room):
    constrain(obj, "TRACK_TO", empty((-500, 0, 0)))


def is_child_of_the_room(obj, room):
    constrain(obj, "CHILD_OF", room.root)


def is_child_of_an_outsider(obj, room):
    slides(obj, room)
    constrain(obj, "CHILD_OF", empty((-500, 0, 0)))


def is_child_of_a_constrained_prop(obj, room):
    other = loose_crate(room.root, (-1, -2, 1))
    looks_at_the_door(other, room)
    constrain(obj, "CHILD_OF", other)


def copies_a_hidden_target(obj, room):
    constrain(obj, "COPY_LOCATION", empty(obj.location))


def keeps_an_offset(obj, room):
    obj.location = (0.3, -2, 1)
    constrain(obj, "COPY_LOCATION", room.root, use_offset=True)


def is_fenced_in(obj, room):
    y = obj.location.y
    constrain(obj, "LIMIT_LOCATION", use_min_y=True, use_max_y=True, min_y=y - 0.1, max_y=y + 0.1)


def follows_a_path(obj, room):
    bpy.ops.curve.primitive_bezier_circle_add(radius=0.5, location=obj.location)
    obj.location = (0, 0, 0)
    constrain(obj, "FOLLOW_PATH", bpy.context.object)


def lies_in_the_rooms_collection(obj, room):
    put_in(obj, room.root.users_collection[0])
    slides(obj, room)
    looks_at_the_door(obj, room)


def lies_in_the_levels_collection(obj, room):
    put_in(obj, level().collection)
    slides(obj, room)


HABITS = [
    slides,
    pops_in,
    is_driven,
    looks_at_the_door,
    looks_far_away,
    is_child_of_the_room,
    is_child_of_an_outsider,
    is_child_of_a_constrained_prop,
    copies_a_hidden_target,
    keeps_an_offset,
    is_fenced_in,
    follows_a_path,
    lies_in_the_rooms_collection,
    lies_in_the_levels_collection,
]


def paths_in(room, props):
    """Returns where each prop is in the room at two frames."""
    paths = {name: [] for name in props}
    for frame in (9, 1):
        bpy.context.scene.frame_set(frame)
        for name, obj in props.items():
            paths[name] += (room.root.matrix_world.inverted() @ obj.matrix_world.translation)[:]
    return paths


@pytest.mark.every_blender
def test_props_with_keys_drivers_or_constraints_move_with_their_room():
    room = join("LINE", ("classic", "lights_out"))[1]
    props = {}
    for habit in HABITS:
        props[habit.__name__] = loose_crate(room.root, (1, -2, 2))
        habit(props[habit.__name__], room)
    before = paths_in(room, props)
    for plan in ("HUB", "WINDING", "LINE"):
        stood = where(room.root)
        select(level().root)
        ops.join_rooms(plan=plan)
        after = paths_in(room, props)
        assert where(room.root) != stood
        assert [name for name in props if after[name] != pytest.approx(before[name], abs=0.002)] == [], plan
    assert len([obj for obj in bpy.data.objects if "Anchor" in obj.name]) <= len(HABITS) / 2
    select(room.root)
    ops.leave_level()
    after = paths_in(room, props)
    stayed = [name for name in props if after[name] != pytest.approx(before[name], abs=0.002)]
    assert stayed == []


def bring_in(folder, plan, count=1, link=False):
    """Starts a new file with the first rooms of a level in it."""
    names = [room.root.users_collection[0].name for room in join(plan, ("classic", "lights_out", "trilight"))]
    library = save(folder / "library.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    for name in names[:count]:
        if link:
            bpy.ops.wm.link(directory=f"{library}/Collection/", filename=name)
        else:
            bpy.ops.wm.append(directory=f"{library}/Collection/", filename=name)


@pytest.mark.parametrize(("plan", "link"), [("HUB", False), ("LINE", True)])
def test_a_room_that_came_without_its_level_is_exported_shut(tmp_path, plan, link):
    bring_in(tmp_path, plan, link=link)
    assert not levels_in(bpy.context.scene)
    assert kinds(run(save(tmp_path / "game.blend"), tmp_path / "out")) == {"classic-vault": "exported"}
    assert {"Entrance_Wall", "Porch_Floor"} <= nodes_of(tmp_path / "out/classic-vault.glb").keys()


@pytest.mark.every_blender
def test_the_next_action_shuts_an_appended_room_where_it_stands(tmp_path):
    bring_in(tmp_path, "WINDING")
    [room] = rooms()
    stood = where(room.root)
    select(room.root)
    ops.verify()
    assert room.root.parent is None and where(room.root) == stood and part(room, "Entrance_Door")
    assert not [block for block in data_blocks() if "puzzle_level" in block]


def test_appended_rooms_join_a_new_level(tmp_path):
    bring_in(tmp_path, "LINE", count=2)
    select(*(room.root for room in rooms()))
    ops.join_rooms(plan="HUB")
    assert level().data.rooms == 2 and ops.check_level() == {"FINISHED"}
