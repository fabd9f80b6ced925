"""Animate Solution: plain transform keys, which need no add-on to play, render or export."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bpy.types import Object
from mathutils import Euler

from ...solver_core.interface.roles import Role
from ..layouts.modes.base import AnyLayout
from ..layouts.motion import Motion
from ..layouts.parts import Pose
from . import keyframes
from .part_binding import PartBinding
from .room import Room, SceneError
from .scene_index import SceneIndex

LEAD_SECONDS = 0.5
PAUSE_SECONDS = 0.25  # before the first move, and after each
USUAL_SECONDS = 60
MOST_HASTE = 4  # a longer solution is played faster, up to this many times

# What makes Blender's glTF exporter write the keys as one animation, in every version.
GLTF_OPTIONS: dict[str, Any] = {
    "export_animations": True,
    "export_animation_mode": "ACTIVE_ACTIONS",
    "export_nla_strips_merged_animation_name": "Solution",
    "export_force_sampling": False,
}


def animate(room: Room, scene_index: SceneIndex, first: int | None = None) -> int:
    """Keys the solution from `first` or the scene's first frame, in place of an earlier one. Returns the last frame."""
    binding = PartBinding(room, scene_index)
    verdict = room.puzzle.verdict
    scene = scene_index.scene
    if not verdict.solution:
        cause = "starts solved" if verdict.solvable else f"is {verdict}"
        raise SceneError(f"{room.puzzle.id or room.root.name} {cause}, so there is no solution to animate")
    if strays := sorted(name for name in binding.moved if binding.parts[name].role == Role.PIECE):
        raise SceneError(
            f"{binding.objects[strays[0]].name} is not where the stored puzzle has it; settle that edit first"
        )
    motions = list(_motions(binding.layout, verdict.solution))
    fps = scene.render.fps / scene.render.fps_base
    tracks, last = _tracks(motions, scene.frame_start if first is None else first, fps)
    keyframes.erase(binding.objects.values())
    keyed: dict[Object, tuple[Pose, dict[float, Pose]]] = {
        obj: (Pose.of(binding.rests[name]), {frame: binding.fitted(name, pose) for frame, pose in tracks[name].items()})
        for name, obj in binding.objects.items()
        if name in tracks and not keyframes.has_artists_keys(obj)
    }
    keyframes.write(f"{room.root.name} Solution", keyed)
    room.set_metadata(animated=True)
    return last


def remove_animation(room: Room, scene_index: SceneIndex) -> None:
    """Takes the solution's keys off a room. Keys that an artist made stay."""
    keyframes.erase(scene_index.members(room).parts.values())
    room.set_metadata(animated=False)


def _motions(layout: AnyLayout, solution: tuple[object, ...]) -> Iterator[Motion]:
    position = layout.rules.start(layout.board)
    for done, move in enumerate(solution):
        yield layout.motion(position, solution[:done], move)
        position = layout.rules.apply(layout.board, position, move)
    yield layout.opening()


def _tracks(motions: list[Motion], first: int, fps: float) -> tuple[dict[str, dict[float, Pose]], int]:
    """Returns each part's poses by frame, and the last frame."""
    seconds = sum(motion.seconds + PAUSE_SECONDS for motion in motions)
    pace = fps / min(MOST_HASTE, max(1, seconds / USUAL_SECONDS))
    tracks: dict[str, dict[float, Pose]] = defaultdict(dict)
    start = first + round(LEAD_SECONDS * fps)
    end = start
    for motion in motions:
        frames = 2 * max(1, round(motion.seconds * pace / 2))  # even, so that a button is fully down on a frame
        baked = [motion.at(frame / frames) for frame in range(frames + 1)] if motion.path else []
        for name, stops in motion.stops.items():
            poses = _unwound([each[name] for each in baked]) or stops
            tracks[name].setdefault(first, poses[0])
            tracks[name] |= {start + frames * leg / (len(poses) - 1): pose for leg, pose in enumerate(poses)}
        end = start + frames
        start = end + max(1, round(PAUSE_SECONDS * pace))
    return tracks, end


def _unwound(poses: list[Pose]) -> list[Pose]:
    """Returns the poses so that no angle jumps by a full turn, which would spin a part between two frames."""
    for place in range(1, len(poses)):
        if poses[place].rotation != poses[place - 1].rotation:
            turn = Euler(poses[place].rotation)
            turn.make_compatible(Euler(poses[place - 1].rotation))
            poses[place] = poses[place]._replace(rotation=(turn.x, turn.y, turn.z))
    return poses
