"""Renders a level's poster, and stages the level for the video of its route."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import bpy
from bpy.types import Object
from mathutils import Vector

from ...solver_core.levels.player import Player
from ...solver_core.levels.proof.result import Waypoint
from ..gates.keying import key_gates
from ..layouts.parts import Part
from ..render.level_views import PosterRoom, Walk, render_poster, render_walk, standing_back
from ..render.views import corners_of
from ..rooms import keyframes
from .request import ExportRequest
from .source.levels import LevelItem
from .staging.level_scene import LevelScene, node_of, staged_gates
from .staging.staged import StagedParts

POSTERS = "Posters"  # the folder beside the maps


def save_poster(request: ExportRequest, level: LevelItem, staged: StagedParts, folder: Path) -> None:
    """Renders the poster of a level that is staged with its rooms."""
    bpy.context.view_layer.update()
    rooms = [
        PosterRoom(corners_of(list(_parts_of(staged, place).values())), _middle_of_puzzle(staged, place), member.layout)
        for place, member in enumerate(level.members)
    ]
    path = folder / POSTERS / f"{level.stem}.png"
    path.parent.mkdir(exist_ok=True)
    render_poster(staged, rooms, request.preview, path)


def film_route(request: ExportRequest, level: LevelItem, route: Sequence[Waypoint], player: Player, path: Path) -> None:
    """Films a walk along a route. Each puzzle solves itself in time lapse as the walker comes to it."""
    scene = LevelScene(replace(request, output=replace(request.output, animate=True)))
    staged = scene.stage_level(level)
    gates = staged_gates(staged, level)
    timeline = bpy.context.scene
    timeline.render.fps = request.preview.fps
    first = timeline.frame_start
    last_frames = []
    for place, (item, member) in enumerate(zip(level.rooms, level.members)):
        scene.add_room(staged, place, item, member)
        last_frames.append(timeline.frame_end)
    timeline.frame_set(first)
    middles = {place: _middle_of_puzzle(staged, place) for place in range(len(level.rooms))}
    walk = Walk.along(standing_back(route, middles), player)
    after_the_walk = walk.seconds[-1] + 2, walk.seconds[-1] + 3
    solved_at = {}
    for place, last in enumerate(last_frames):
        start, end = (first + request.preview.fps * seconds for seconds in walk.stops.get(place, after_the_walk))
        _retime(list(_parts_of(staged, place).values()), (first, last), (start, end))
        solved_at[place] = round(end)
    key_gates(level.stem, gates, solved_at, timeline)
    render_walk(staged, walk, middles, level.members[0].look, request.preview, path)


def _parts_of(level: StagedParts, place: int) -> dict[Part, Object]:
    prefix = f"{node_of(place)}_"
    return {part: obj for part, obj in level.parts.items() if part.name.startswith(prefix)}


def _middle_of_puzzle(level: StagedParts, place: int) -> Vector:
    parts = _parts_of(level, place)
    corners = corners_of(
        [obj for part, obj in parts.items() if part.role and "_Door" not in part.name] or list(parts.values())
    )
    return Vector(((corners.min(axis=0) + corners.max(axis=0)) / 2).tolist())


def _retime(objects: Sequence[Object], old: tuple[float, float], new: tuple[float, float]) -> None:
    """Moves the objects' keys from one range of frames into another."""
    scale = (new[1] - new[0]) / max(1, old[1] - old[0])
    for obj in objects:
        for curve in keyframes.curves_of(obj) if obj.animation_data else ():
            for key in curve.keyframe_points:
                for point in (key.co, key.handle_left, key.handle_right):
                    point.x = new[0] + (point.x - old[0]) * scale
