"""Animate Solution for a level: each room in turn, and each gate once its rooms are solved."""

from ..gates.keying import key_gates
from ..rooms import keyframes
from ..rooms.animation import animate, remove_animation
from ..rooms.level import Level
from ..rooms.scene_index import SceneIndex
from .checking.report import solving_order
from .wiring import level_gates


def animate_level(level: Level, scene_index: SceneIndex) -> int:
    """Keys the solutions of a level's rooms in turn, and its gates. Returns the last frame."""
    scene = scene_index.scene
    rooms = level.rooms(scene_index)
    for room in rooms:
        room.check_editable()
    last = scene.frame_start
    solved_at = {}
    for place in solving_order(level.root, rooms):
        last = animate(rooms[place], scene_index, first=last)
        solved_at[place] = last
    return key_gates(level.root.name, level_gates(level, scene_index), solved_at, scene)


def remove_level_animation(level: Level, scene_index: SceneIndex) -> None:
    keyframes.erase(level.members(scene_index).objects)
    for room in level.rooms(scene_index):
        remove_animation(room, scene_index)
