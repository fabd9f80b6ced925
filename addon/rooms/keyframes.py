"""The keyframes that the add-on makes, and how they are told from an artist's.

Each key is marked in three fields that Bezier keys do not use: `amplitude` holds a signature, `period` the key's value
and `back` the part's resting value. A key that an artist added or gave another value does not match.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import bpy
from bpy.types import Action, Keyframe, Object

from ..layouts.parts import Pose

SOLUTION = "puzzle_solution"  # marks an action that the add-on made
SIGNATURE = 77.0
CHANNELS = [(path, axis) for path in ("location", "rotation_euler", "scale") for axis in range(3)]
SLOTTED = bpy.app.version >= (4, 4)  # from then on one action can move many objects


def write(name: str, tracks: Mapping[Object, tuple[Pose, Mapping[float, Pose]]]) -> None:
    """Each object has its resting pose, and its poses by frame. Channels that stay at rest get no keys."""
    action = None
    for obj, (rest, track) in tracks.items():
        if action is None or not SLOTTED:
            action = bpy.data.actions.new(name if SLOTTED else f"{obj.name} Solution")
            action[SOLUTION] = True
        animation = obj.animation_data_create()
        animation.action = action
        if SLOTTED:
            animation.action_slot = action.slots.new("OBJECT", obj.name)
        for (path, axis), resting, values in zip(CHANNELS, rest.values, zip(*(pose.values for pose in track.values()))):
            if any(abs(value - resting) > 1e-6 for value in values):
                curve = (
                    action.fcurve_ensure_for_datablock(obj, path, index=axis)
                    if SLOTTED
                    else action.fcurves.new(path, index=axis)
                )
                points = curve.keyframe_points
                points.add(len(values))
                points.foreach_set("co", [number for key in zip(track, values) for number in key])
                points.foreach_set("amplitude", [SIGNATURE] * len(values))
                points.foreach_set("period", values)
                points.foreach_set("back", [resting] * len(values))
                curve.update()


def resting_values(obj: Object) -> dict[int, float]:
    """By place in `Pose.values`, what the channels that the add-on keyed held before."""
    found = {}
    for curve in curves_of(obj) if _solution_of(obj) else ():
        key = next(filter(_is_ours, curve.keyframe_points), None)
        channel = (curve.data_path, curve.array_index)
        if key and channel in CHANNELS:
            found[CHANNELS.index(channel)] = key.back
    return found


def has_artists_keys(obj: Object) -> bool:
    animation = obj.animation_data
    if animation is None or not (animation.action or animation.nla_tracks):
        return False
    keys = (key for curve in curves_of(obj) for key in curve.keyframe_points)
    return not _solution_of(obj) or not all(map(_is_ours, keys))


def erase(objects: Iterable[Object]) -> None:
    """Takes the add-on's keys off, and puts the objects at rest. A duplicate that shares the action keeps it whole."""
    used = set()
    for obj in objects:
        if action := _solution_of(obj):
            used.add(action)
            for place, value in resting_values(obj).items():
                path, axis = CHANNELS[place]
                getattr(obj, path)[axis] = value
            animation = obj.animation_data
            if has_artists_keys(obj):
                animation.action = action.copy()
                _keep_artists_keys(obj)
            elif animation.drivers or animation.nla_tracks:
                animation.action = None
            else:
                obj.animation_data_clear()
    if orphans := [action for action in used if not action.users]:
        bpy.data.batch_remove(orphans)


def _keep_artists_keys(obj: Object) -> None:
    animation = obj.animation_data
    action = animation.action
    curves = curves_of(obj)
    del action[SOLUTION]
    action.name = f"{obj.name} Keys"
    action.use_fake_user = True  # it outlasts a part that a re-roll removes
    for slot in [slot for slot in action.slots if slot != animation.action_slot] if SLOTTED else ():
        action.slots.remove(slot)
    for curve in list(curves):
        points = curve.keyframe_points
        for place in reversed(range(len(points))):
            if _is_ours(points[place]):
                points.remove(points[place])
        if not points:
            curves.remove(curve)


def _is_ours(key: Keyframe) -> bool:
    return key.amplitude == SIGNATURE and key.period == key.co.y


def _solution_of(obj: Object) -> Action | None:
    action = obj.animation_data and obj.animation_data.action
    return action if action and SOLUTION in action else None


def curves_of(obj: Object) -> Any:
    """Blender's own collection of them, where there is one."""
    animation = obj.animation_data
    if animation.action and not SLOTTED:
        return animation.action.fcurves
    strips: Any = (strip for layer in animation.action.layers for strip in layer.strips) if animation.action else ()
    bags = (strip.channelbag(animation.action_slot) for strip in strips if animation.action_slot)
    return next((bag.fcurves for bag in bags if bag), ())
