"""Animate Solution for gates: each seal lights when its room is solved, and each gate opens when enough are."""

from collections.abc import Mapping, Sequence

from bpy.types import Object, Scene

from ..layouts.architecture.gates import GATE_SECONDS, SEAL_SECONDS
from ..layouts.motion import blend, eased
from ..layouts.parts import Pose, shown
from ..rooms import keyframes
from .gate import Gate

Track = tuple[Pose, dict[float, Pose]]  # the resting pose, and the poses by frame


def key_gates(name: str, gates: Sequence[Gate], solved_at: Mapping[int, int], scene: Scene) -> int:
    """Keys gates, given the frame at which the room at each place is solved. Returns the last frame."""
    fps = scene.render.fps / scene.render.fps_base
    keyframes.erase(obj for gate in gates for obj in gate.family)
    keyframes.erase(light for gate in gates for light in gate.seals)
    tracks: dict[Object, Track] = {}
    for gate in gates:
        for light, room in gate.seals.items():
            tracks[light] = _track([shown(False), shown(True)], solved_at[room], round(SEAL_SECONDS * fps))
        frames = sorted(solved_at[room] for room in gate.rooms)
        for leaf in gate.leaves if frames else ():
            tracks[leaf.obj] = _track(leaf.poses, frames[gate.needed - 1], round(GATE_SECONDS * fps))
    tracks = {obj: track for obj, track in tracks.items() if not keyframes.has_artists_keys(obj)}
    keyframes.write(f"{name} Solution", tracks)
    ends = [int(max(poses)) for _, poses in tracks.values()]
    return max([scene.frame_start, *solved_at.values(), *ends])


def _track(stops: Sequence[Pose], first: int, frames: int) -> Track:
    """Returns the keys of an eased way through the stops. A curved way has a key on each frame."""
    frames = max(1, frames)
    keyed = range(frames + 1) if len(stops) > 2 else (0, frames)
    return stops[0], {float(first + frame): pose_along(stops, frame / frames) for frame in keyed}


def pose_along(stops: Sequence[Pose], time: float) -> Pose:
    """Returns the pose of a leaf at a time that runs from 0 to 1."""
    travelled = eased(time) * (len(stops) - 1)
    leg = min(int(travelled), len(stops) - 2)
    return blend(stops[leg], stops[leg + 1], travelled - leg)
