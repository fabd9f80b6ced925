"""Writes a level's model, its map, its scene for Godot and its sidecar. See docs/reference/sidecar.md."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import bpy
from mathutils import Matrix

from ...solver_core.fields import Json
from ...solver_core.interface.rule_table import Action
from ...solver_core.packs.puzzle import EXPORT
from ..layouts.plans.base import FINISH, SPAWN
from ..layouts.plans.hub import Hub
from ..layouts.reading import matrix_of
from ..layouts.views import light
from ..levels.animating import SEAL_SECONDS
from ..levels.plans import layout_for
from ..render.level_map import render_map
from ..render.preview import thumbnail_of
from ..settings.output import Output
from . import folder
from .engines.godot_level import level_scene
from .exporter import cause_of
from .formats import models as formats
from .formats.table import TableWriter, channels_of
from .request import Request, Result
from .source.levels import LevelItem
from .staging.colliders import Collider, add_colliders
from .staging.level_scene import LevelScene, add_markers, node_of, placement
from .staging.staged import StagedParts

FORMAT = "puzzle-rooms-level"
VERSION = 1


def holds_rooms(output: Output) -> bool:
    """Whether a level's model has its rooms in it. An engine that plays them puts their own models in place."""
    return not output.runtime


def export_level(request: Request, level: LevelItem) -> Result:
    try:
        with tempfile.TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
            return _export(request, level, Path(scratch))
    except Exception as error:  # Blender's exporters raise anything
        return Result("failed", level.name, (f"not exported: {cause_of(error)}",), is_level=True)


def _export(request: Request, level: LevelItem, scratch: Path) -> Result:
    output = request.output
    scene = LevelScene(request)
    model = scratch / f"{level.stem}.{output.model_format}"
    picture = scratch / f"{level.stem}.png"
    staged = scene.stage_level(level)
    if holds_rooms(output) or output.renders:
        _add_rooms(scene, staged, level)
    if output.renders:
        options = request.preview if "png" in output.suffixes else thumbnail_of(request.preview)
        render_map(staged, level.plan, level.members, scene.style.look.theme, options, picture)
        if not holds_rooms(output):
            scene = LevelScene(request)
            staged = scene.stage_level(level)
    if not holds_rooms(output):
        add_markers(staged, level.members)
    colliders = add_colliders(staged, output)
    record = _record(staged, level, colliders, output)
    if "tscn" in output.suffixes:
        model.with_suffix(".tscn").write_bytes(level_scene(staged, level, output, "table" in record))
    formats.write(staged, colliders, output, model, picture)
    *made, last = (scratch / path.name for path in folder.files_of(request, level.stem))
    problems = level.problems + staged.problems
    head = {"engine": output.engine} | folder.file_record(request, level.stem, level.stamp, made, problems)
    sidecar = {"format": FORMAT, "version": VERSION, "name": level.name, "plan": level.plan, EXPORT: head | record}
    last.write_text(json.dumps(sidecar, separators=(",", ": ")) + "\n", "utf-8", newline="\n")
    notes = (*level.notes, *folder.publish(request, made, last))
    return Result("exported", level.name, tuple(problems), notes, is_level=True)


def _add_rooms(scene: LevelScene, staged: StagedParts, level: LevelItem) -> None:
    """Their solutions are animated one after the other."""
    timeline = bpy.context.scene
    first = last = timeline.frame_start
    for place, (item, member) in enumerate(zip(level.rooms, level.members)):
        timeline.frame_start = last
        scene.add_room(staged, place, item, member)
        last = timeline.frame_end if scene.request.output.animate else first
    timeline.frame_start = first
    timeline.frame_end = last
    timeline.frame_set(first)


def _record(staged: StagedParts, level: LevelItem, colliders: Sequence[Collider], output: Output) -> Json:
    nodes = {part.name: obj for part, obj in staged.parts.items()}
    rooms = [
        {"id": member.name, "node": node_of(place), "sidecar": f"{item.stem}.json"}
        | {"model": f"{item.stem}.{output.model_format}", "stars": member.puzzle.verdict.stars}
        | _pose(placement(member))
        for place, (item, member) in enumerate(zip(level.rooms, level.members))
    ]
    record: Json = {
        "root": staged.root.name,
        "holds_rooms": holds_rooms(output),
        "rooms": rooms,
        **{name.lower(): _pose(nodes[name].matrix_world) for name in (SPAWN, FINISH) if name in nodes},
        "colliders": [{"node": each.name, "kind": each.kind, "of": each.part.name} for each in colliders],
    }
    if isinstance(layout_for(level.plan, level.members), Hub):
        record["table"] = _hall_table(staged, level, colliders)
    return record


def _pose(matrix: Matrix) -> Json:
    values = channels_of(matrix)
    return {"position": list(values[:3]), "rotation": list(values[3:7])}


def _hall_table(staged: StagedParts, level: LevelItem, colliders: Sequence[Collider]) -> Json:
    """The hall plays like a room whose move i is that room i has been solved."""
    count = len(level.rooms)
    theme = level.members[0].look.theme
    writer = TableWriter({part.name for part in staged.parts}, lambda name, pose: matrix_of(pose), colliders)
    actions = [writer.action(Action(room, sets=[(room, 1)]), room, SEAL_SECONDS) for room in range(count)]
    views = [light(name, room) for room in range(count) for name in Hub.lights_of(room)]
    return writer.table([0] * count, actions, [(room, 1) for room in range(count)], views, theme)
