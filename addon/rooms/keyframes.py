"""The keyframes that the add-on makes, and how they are told from an artist's.

Each key is marked in three fields that Bezier keys do not use: `amplitude` holds a signature, `period` the key's value
and `back` the part's resting value. A key that an artist added or gave another value does not match.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import bpy
from bpy.types import Action, FCurve, Keyframe, Object

from ..layouts.parts import Pose

SOLUTION = "puzzle_solution"  # marks an action that the add-on made
SIGNATURE = 77.0
CHANNELS = [(path, axis) for path in ("location", "rotation_euler", "scale") for axis in range(3)]
SLOTTED = bpy.app.version >= (4, 4)  # from then on one action can move many objects


def write(name: str, tracks: Mapping[Object, tuple[Pose, Mapping[float, Pose]]]) -> None:
    """Keys each object from its resting pose and its poses by frame. Channels that stay at rest get no keys."""
    action = None
    for obj, (rest, track) in tracks.items():
        if action is None or not SLOTTED:
            action = bpy.data.actions.new(name if SLOTTED else f"{obj.name} Solution")
            action[SOLUTION] = True
        animation = obj.animation_data_create()
        animation.action = action
        if SLOTTED:
            animation.action_slot = action.slots.new("OBJECT", obj.name)
        by_channel = zip(*(pose.values for pose in track.values()))
        for (path, axis), resting, values in zip(CHANNELS, rest.values, by_channel):
            if any(abs(value - resting) > 1e-6 for value in values):
                _add_keys(_new_curve(action, obj, path, axis), list(track), values, resting)


def _new_curve(action: Action, obj: Object, path: str, axis: int) -> FCurve:
    if SLOTTED:
        return action.fcurve_ensure_for_datablock(obj, path, index=axis)
    return action.fcurves.new(path, index=axis)


def _add_keys(curve: FCurve, frames: Sequence[float], values: Sequence[float], resting: float) -> None:
    """Fills a curve with keys that are marked as the add-on's."""
    points = curve.keyframe_points
    points.add(len(values))
    points.foreach_set("co", [number for key in zip(frames, values) for number in key])
    points.foreach_set("amplitude", [SIGNATURE] * len(values))
    points.foreach_set("period", values)
    points.foreach_set("back", [resting] * len(values))
    curve.update()


def resting_values(obj: Object) -> dict[int, float]:
    """Returns what the channels that the add-on keyed held before, by their place in `Pose.values`."""
    if not _solution_of(obj):
        return {}
    found = {}
    for curve in curves_of(obj):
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
    """Strips an object's own copy of the solution's action down to the keys that the artist made."""
    animation = obj.animation_data
    action = animation.action
    curves = curves_of(obj)
    del action[SOLUTION]
    action.name = f"{obj.name} Keys"
    action.use_fake_user = True  # it outlasts a part that a re-roll removes
    if SLOTTED:
        for slot in [slot for slot in action.slots if slot != animation.action_slot]:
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
    """Returns the F-curves of an animated object, as Blender's own collection where there is one."""
    animation = obj.animation_data
    if not animation.action:
        return ()
    if not SLOTTED:
        return animation.action.fcurves
    if not animation.action_slot:
        return ()
    strips: Any = (strip for layer in animation.action.layers for strip in layer.strips)
    bags = (strip.channelbag(animation.action_slot) for strip in strips)
    return next((bag.fcurves for bag in bags if bag), ())
