"""A level's poster, which shows it as a model without ceilings, and the video of a walk along its route."""

from collections.abc import Mapping, Sequence
from math import ceil, pi
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Camera, Object
from mathutils import Vector

from ...solver_core.levels.player import Player
from ...solver_core.levels.proof.result import Waypoint
from ..kit.meshes.meshing import Floats
from ..kit.themes import THEMES
from ..layouts.modes.base import AnyLayout
from ..layouts.parts import Part
from ..settings.look import Look
from ..settings.preview import Preview
from . import views
from .puzzle_light import PuzzleLight
from .studio import open_studio
from .subjects import Subject
from .video import for_video, save_video

POSTER_PITCH = 46
POSTER_YAWS = (35, -35, 55, -55, 125, -125)
POSTER_ROOMS = 3  # more would be too small to tell apart
POSTER_LIGHTS = 6  # of rooms, since some more show at its edges
POSTER_CROP = 0.82  # the rooms run over the picture's edges
POSTER_SPOT = Vector((0, 0, 8))  # from a puzzle to its light
POSTER_SHARE = 2.0  # of the usual strength of that light, which must hold its own against the sun
ON_WALLS = ("wall", "corridor_wall", "wall_trim", "wall_decor", "sconce")  # slots whose fronts face -y
WALKING_LENS = 20
STEP = 0.25  # metres
VIEWING_DISTANCE = 4.0
SOLVING_SECONDS = 3
OPENING_SECONDS = 0.8  # for which the walker then waits for gates
LONGEST_WALK = 60  # seconds; a longer one is played faster
LOOKING_AHEAD = 0.8  # seconds
TURNING_SECONDS = 0.8


class PosterRoom(NamedTuple):
    """A room as it stands in its level."""

    corners: Floats  # of its parts
    puzzle: Vector  # the middle of its puzzle
    layout: AnyLayout


def render_poster(level: Subject, rooms: Sequence[PosterRoom], options: Preview, path: Path) -> None:
    """Saves a picture of the rooms that lie nearest to the first, from where they fill most of it."""
    look = rooms[0].layout.look
    nearest = sorted(rooms, key=lambda room: (room.puzzle - rooms[0].puzzle).length)
    points = np.concatenate([room.corners for room in nearest[:POSTER_ROOMS]])
    aspect = options.preview_width / options.preview_height
    rotation = views.looking(POSTER_PITCH, min(POSTER_YAWS, key=lambda yaw: _width_of(points, yaw, aspect)))
    towards_camera = rotation @ Vector((0, 0, 1))
    middle = points.mean(axis=0)
    with open_studio(level.collection, look.theme, options, look.mood) as studio:
        studio.hide(obj for part, obj in level.parts.items() if _hides_the_inside(part, obj, towards_camera))
        studio.set(bpy.context.scene.cycles, use_light_tree=True)
        views.fit(studio.camera, rotation, middle + POSTER_CROP * (points - middle), aspect)
        for _, puzzle, layout in nearest[:POSTER_LIGHTS]:
            exposure = THEMES[layout.look.theme].atmosphere.exposure
            studio.light_puzzle(PuzzleLight.aimed(puzzle + POSTER_SPOT, puzzle, angle=46), POSTER_SHARE * exposure)
        studio.save_picture(path)


def _hides_the_inside(part: Part, obj: Object, towards_camera: Vector) -> bool:
    """Tells whether a part is on a ceiling, or on a wall that the camera would see from behind."""
    if part.prop is None or obj.type != "MESH":
        return False
    if part.prop.slot in ON_WALLS:
        return bool(obj.matrix_world.col[1].xyz.dot(towards_camera) > 0)
    return part.cutaway


def _width_of(points: Floats, yaw: float, aspect: float) -> float:
    """Returns the whole metres across a picture that holds these points."""
    across, up, _ = np.ptp(points @ np.array(views.looking(POSTER_PITCH, yaw)), axis=0)
    return round(float(max(across, up * aspect)))


def standing_back(route: Sequence[Waypoint], puzzles: Mapping[int, Vector]) -> list[Waypoint]:
    """Returns the same way in short steps, with each puzzle solved a little sooner, from where it is seen whole."""
    steps = [Waypoint(route[0].point)]
    for waypoint in route:
        start = Vector(steps[-1].point)
        count = ceil((Vector(waypoint.point) - start).length / STEP) or 1
        steps += [Waypoint(start.lerp(waypoint.point, (step + 1) / count)[:]) for step in range(count)]  # type: ignore[arg-type]
        if waypoint.solves is not None:
            place = _viewpoint(steps, puzzles[waypoint.solves])
            steps[place] = steps[place]._replace(solves=waypoint.solves)
    return steps


def _viewpoint(steps: Sequence[Waypoint], puzzle: Vector) -> int:
    """Goes back from the last step until the puzzle is far enough off, but not past an earlier puzzle."""
    place = len(steps) - 1
    earliest = max(0, place - round(VIEWING_DISTANCE / STEP))
    while place > earliest and steps[place - 1].solves is None:
        if (Vector(steps[place].point) - puzzle).length > VIEWING_DISTANCE:
            break
        place -= 1
    return place


class Walk(NamedTuple):
    """When a walker is where."""

    seconds: list[float]
    eyes: list[Vector]  # at each of those times
    stops: dict[int, tuple[float, float]]  # by puzzle: when the walker starts and ends solving it

    @classmethod
    def along(cls, route: Sequence[Waypoint], player: Player) -> "Walk":
        eyes = [Vector(route[0].point)]
        seconds = [0.0]
        stops = {}
        for waypoint in route:
            point = Vector(waypoint.point)
            seconds.append(seconds[-1] + (point - eyes[-1]).length / player.speed)
            eyes.append(point)
            if waypoint.solves is not None:
                stops[waypoint.solves] = seconds[-1], seconds[-1] + SOLVING_SECONDS
                seconds.append(seconds[-1] + SOLVING_SECONDS + OPENING_SECONDS)
                eyes.append(point)
        pace = min(1, LONGEST_WALK / max(1, seconds[-1]))
        return cls(
            [pace * each for each in seconds],
            [point + Vector((0, 0, player.eye_height)) for point in eyes],
            {puzzle: (pace * start, pace * end) for puzzle, (start, end) in stops.items()},
        )

    def at(self, seconds: Floats) -> Floats:
        return np.stack([np.interp(seconds, self.seconds, axis) for axis in zip(*self.eyes)], axis=1)


def render_walk(
    level: Subject, walk: Walk, puzzles: Mapping[int, Vector], look: Look, options: Preview, path: Path
) -> None:
    """Saves a video of a walk through a level whose rooms and gates are keyed already. `puzzles` are their middles."""
    scene = bpy.context.scene
    with open_studio(level.collection, look.theme, for_video(options), look.mood) as studio:
        studio.light_as_indoors(
            obj for part, obj in level.parts.items() if part.prop and part.prop.slot.endswith(("wall", "ceiling"))
        )
        studio.set(scene.cycles, use_light_tree=True)
        studio.set(scene.render, use_persistent_data=True)
        for puzzle, (start, _) in walk.stops.items():
            [eye] = walk.at(np.array([start])).tolist()
            studio.light_puzzle(PuzzleLight.aimed(Vector(eye) + Vector((0, 0, 0.6)), puzzles[puzzle], angle=50))
        seconds = np.arange(0, walk.seconds[-1] + 1, 1 / options.fps, dtype=np.float32)
        _key_camera(studio.camera, walk.at(seconds), _headings(walk, puzzles, seconds, options.fps))
        scene.frame_end = scene.frame_start + len(seconds) - 1
        save_video(studio, path)


def _headings(walk: Walk, puzzles: Mapping[int, Vector], seconds: Floats, fps: int) -> Floats:
    """Returns the pitch and yaw in each frame: along the way, or at the puzzle that is being solved."""
    eyes = walk.at(seconds)
    before_the_end = np.minimum(seconds, walk.seconds[-1] - LOOKING_AHEAD)
    ways = walk.at(before_the_end + LOOKING_AHEAD) - walk.at(before_the_end)
    for puzzle, (start, end) in walk.stops.items():
        watching = (seconds > start - LOOKING_AHEAD) & (seconds < end + OPENING_SECONDS)
        ways[watching] = np.array(puzzles[puzzle]) - eyes[watching]
    pitches = np.arctan2(-ways[:, 2], np.hypot(ways[:, 0], ways[:, 1]))
    yaws = np.unwrap(np.arctan2(-ways[:, 0], ways[:, 1]))
    reach = round(TURNING_SECONDS * fps / 2)
    window = np.hanning(2 * reach + 3)[1:-1]
    smooth = [np.convolve(np.pad(each, reach, "edge"), window / window.sum(), "valid") for each in (pitches, yaws)]
    return np.stack(smooth, axis=1)


def _key_camera(camera: Object, eyes: Floats, headings: Floats) -> None:
    assert isinstance(camera.data, Camera)
    camera.data.lens = WALKING_LENS
    frames = enumerate(zip(eyes.tolist(), headings.tolist()), bpy.context.scene.frame_start)
    for frame, (eye, (pitch, yaw)) in frames:
        camera.location = eye
        camera.rotation_euler = (pi / 2 - pitch, 0, yaw)
        for channel in ("location", "rotation_euler"):
            camera.keyframe_insert(channel, frame=frame)
