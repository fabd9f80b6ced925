"""Animate Solution for a level: each room in turn, and then a hub's last door."""

from ..layouts.architecture.doors import DOOR_SECONDS, door_views
from ..layouts.parts import Pose, shown
from ..layouts.plans.hub import Hub
from ..rooms import keyframes
from ..rooms.animation import animate, remove_animation
from ..rooms.level import Level
from ..rooms.scene_index import SceneIndex

SEAL_SECONDS = 0.4


def animate_level(level: Level, scene_index: SceneIndex) -> int:
    """Keys the solutions of a level's rooms in turn, and then its own parts. Returns the last frame."""
    scene = scene_index.scene
    rooms = level.rooms(scene_index)
    parts = level.members(scene_index).parts
    fps = scene.render.fps / scene.render.fps_base
    last = scene.frame_start
    for room in rooms:
        room.check_editable()
    changes: dict[str, tuple[Pose, Pose, int, float]] = {}
    for index, room in enumerate(rooms):
        last = animate(room, scene_index, first=last)
        changes |= dict.fromkeys(Hub.lights_of(index), (shown(False), shown(True), last, SEAL_SECONDS))
    if rooms:
        for door in door_views(rooms[0].look.theme):
            changes[door.part] = door.poses[0], door.poses[1], last, DOOR_SECONDS
    keyframes.erase(parts.values())
    tracks = {
        parts[name]: (before, {float(frame): before, frame + round(seconds * fps): after})
        for name, (before, after, frame, seconds) in changes.items()
        if name in parts and not keyframes.has_artists_keys(parts[name])
    }
    keyframes.write(f"{level.root.name} Solution", tracks)
    return last + round(DOOR_SECONDS * fps) if tracks else last


def remove_level_animation(level: Level, scene_index: SceneIndex) -> None:
    keyframes.erase(level.members(scene_index).parts.values())
    for room in level.rooms(scene_index):
        remove_animation(room, scene_index)
