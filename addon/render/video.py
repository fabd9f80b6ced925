"""Renders a turntable of a room, or its solution, as a video through Blender's own output."""

import tempfile
from dataclasses import replace
from math import radians, tau
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ...solver_core.errors import InputError
from ..kit.meshes.meshing import Floats
from ..settings.preview import Preview
from . import cutaway, views
from .preview import set_up_view
from .puzzle_light import puzzle_light
from .studio import Studio, open_studio, render_scene
from .subjects import RoomSubject

LEAST_PITCH = 20  # degrees above the horizon, for a turntable
SWING = 50  # degrees to each side
MOST_FITTED = 48  # frames in which the subject is made to fit
HOLD_SECONDS = 1  # on the solved room


def check_ffmpeg() -> None:
    if not bpy.app.build_options.codec_ffmpeg:
        raise InputError("this Blender was built without FFmpeg, so it cannot write a video; use one from blender.org")


def for_video(options: Preview) -> Preview:
    """Returns these options as H.264 needs them: opaque, and with even sides."""
    width = options.preview_width // 2 * 2
    height = options.preview_height // 2 * 2
    return replace(options, preview_width=width, preview_height=height, transparent=False)


def render_video(staged: RoomSubject, kind: str, options: Preview, path: Path) -> list[str]:
    """Saves a video of a room, and returns problems. It leaves keys on the room, which must then be staged again."""
    scene = bpy.context.scene
    problems = []
    options = for_video(options)
    with open_studio(staged.collection, staged.room.look.theme, options, staged.room.look.mood) as studio:
        studio.set(scene, frame_end=scene.frame_start)
        studio.set(scene.render, fps=options.fps, use_persistent_data=True)
        if kind == "solution" and staged.room.puzzle.verdict.solution:
            set_up_view(studio, staged, options)
            staged.animate()
            scene.frame_end += HOLD_SECONDS * options.fps
        else:
            if kind == "solution":
                problems.append("it has no solution to show, so its video is a turntable")
            _key_turntable(studio, staged, options)
        save_video(studio, path)
    return problems


def _key_turntable(studio: Studio, staged: RoomSubject, options: Preview) -> None:
    """Keys a camera that circles the puzzle, and walls that give way while they are in front.

    A puzzle that stands against the back wall has nothing to show from behind, so there the camera swings.
    """
    scene = bpy.context.scene
    camera = studio.camera
    corners = views.corners_of(views.subject_of(staged))
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    angles = np.linspace(0, tau, options.turntable_seconds * options.fps, endpoint=False)
    if corners[:, 1].max() > -cutaway.WALL_ZONE:
        angles = radians(SWING) * np.sin(angles)
    swept = _swept(corners - middle, angles)
    rotation = views.looking(max(LEAST_PITCH, staged.layout.view_pitch()), 0)
    views.fit(camera, rotation, swept, options.preview_width / options.preview_height)
    offset = camera.location.copy()
    hidden = {}
    for frame, angle in enumerate(angles.tolist(), scene.frame_start):
        camera.location = Vector(middle.tolist()) + Matrix.Rotation(angle, 3, "Z") @ offset
        camera.rotation_euler.z = angle
        for channel in ("location", "rotation_euler"):
            camera.keyframe_insert(channel, frame=frame)
        hidden[frame] = cutaway.in_the_way(staged, camera.location)
    scene.frame_end = max(hidden)
    _key_hiding(studio, hidden, options)
    if place := puzzle_light(staged):
        studio.light_puzzle(place)


def _swept(points: Floats, angles: Floats) -> Floats:
    """Returns the places that points pass as they turn around the Z axis by these angles."""
    some_angles = angles[:: 1 + len(angles) // MOST_FITTED]
    return np.concatenate([points @ np.array(Matrix.Rotation(angle, 3, "Z")) for angle in some_angles])


def _key_hiding(studio: Studio, hidden: dict[int, set[Object]], options: Preview) -> None:
    """Hides the objects that are listed for each frame."""
    always = set.intersection(*hidden.values())
    studio.hide(always)
    # A wall that only the camera ignores keeps its shadow, so the light does not jump. Workbench cannot do that.
    channel, when_hidden = ("hide_render", True) if options.preview_engine == "workbench" else ("visible_camera", False)
    for obj in set.union(*hidden.values()) - always:
        for frame, objects in hidden.items():
            setattr(obj, channel, (obj in objects) == when_hidden)
            obj.keyframe_insert(channel, frame=frame)


def save_video(studio: Studio, path: Path) -> None:
    """Renders the frames to a video. It is renamed last, as Blender reads # and braces in a path as patterns."""
    settings = bpy.context.scene.render
    if bpy.app.version < (5,):
        studio.set(settings.image_settings, file_format="FFMPEG")
    else:
        studio.set(settings.image_settings, media_type="VIDEO")
    studio.set(settings.ffmpeg, format="MPEG4", codec="H264", constant_rate_factor="HIGH")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        studio.set(settings, filepath=str(Path(folder, "video")))
        render_scene(bpy.context.scene, animation=True)
        next(Path(folder).iterdir()).replace(path)
