"""Exports a level: its own architecture, and its rooms or the places where an engine puts them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

from ...solver_core.fields import Json
from ...solver_core.levels.player import Player
from ...solver_core.levels.proof.result import Proof
from ...solver_core.packs.puzzle import EXPORT
from ..gates.gate import Gate
from ..gates.keying import key_gates
from ..layouts.plans.base import FINISH, SPAWN
from ..levels.checking.world_builder import WorldPart
from ..levels.plans import layout_for, optional_among
from ..render.level_map import MapContent, render_map
from ..rooms.level import PLAIN_VERSION, VERSION
from ..settings.output import Output
from .exporter import Exporter
from .formats.gate_table import gate_table
from .formats.sidecar import of_colliders
from .formats.table import channels_of
from .godot.level import level_scene
from .level_pictures import film_route, save_poster
from .level_proof import parts_of_rooms, prove_level, route_of
from .request import ExportRequest
from .source.levels import LevelItem
from .staging.colliders import Collider
from .staging.level_scene import LevelScene, add_markers, node_of, placement, staged_gates
from .staging.staged import StagedParts

FORMAT = "puzzle-rooms-level"


def holds_rooms(output: Output) -> bool:
    """Whether a level's model has its rooms in it. An engine that plays them puts their own models in place."""
    return not output.runtime


class LevelExporter(Exporter[StagedParts]):
    """Exports one level, whose picture is its map."""

    is_level = True

    def __init__(self, request: ExportRequest, level: LevelItem, world_parts: Mapping[str, WorldPart]) -> None:
        """Readies the export. `world_parts` has, by their stems, the rooms that were read as they were exported."""
        super().__init__(request, level.name, level.stem, level.stamp)
        self._level = level
        self._world_parts = world_parts
        self._optional = optional_among(level.members, layout_for(level.plan, level.members))
        self.problems += level.problems
        self.notes += level.notes
        self._proof: Proof | None = None  # there is none of a level that has problems already
        self._player = Player()

    def stage(self, picture: Path) -> StagedParts:
        level = self._level
        scene = LevelScene(self.request)
        rooms = [] if level.problems else parts_of_rooms(scene, level, self._world_parts)
        staged = scene.stage_level(level)
        if not level.problems:
            self._proof, self._player = prove_level(staged, level, rooms)
            self.problems += (fault.message for fault in self._proof.faults)
        if self.output.video == "route":
            self._film(picture.with_suffix(".mp4"))
            scene = LevelScene(self.request)
            staged = scene.stage_level(level)
        if holds_rooms(self.output):
            self._add_rooms_and_render(scene, staged, picture)
            return staged
        if self.output.renders:  # the map shows the rooms all the same
            self._add_rooms_and_render(scene, staged, picture)
            staged = LevelScene(self.request).stage_level(level)
        add_markers(staged, level.members)
        return staged

    def _film(self, path: Path) -> None:
        if self._proof and self._proof.is_proven:
            film_route(self.request, self._level, self._proof.route, self._player, path)
        else:
            self.notes.append(f"{self.name} is not Proven, so it has no route to film")

    def _add_rooms_and_render(self, scene: LevelScene, staged: StagedParts, picture: Path) -> None:
        level = self._level
        gates = staged_gates(staged, level)
        _add_rooms(scene, staged, level, self._order, gates)
        if self.output.renders:
            render_map(staged, self._map_content(gates), scene.style.look.theme, self.preview_options, picture)
        if self.output.has_pictures:
            save_poster(self.request, level, staged, picture.parent)

    def _map_content(self, gates: Sequence[Gate]) -> MapContent:
        level = self._level
        marks = [(gate.node.matrix_world.translation.copy(), gate.rooms, gate.needed) for gate in gates]
        route = [Vector(waypoint.point) for waypoint in self._proof.route] if self._proof else []
        return MapContent(layout_for(level.plan, level.members).bounds, level.members, self._optional, marks, route)

    def describe(self, staged: StagedParts, colliders: Sequence[Collider]) -> Json:
        level = self._level
        record: Json = {
            "root": staged.root.name,
            "words": level.words,
            "holds_rooms": holds_rooms(self.output),
            "rooms": [self._describe_room(place) for place in self._order],
            "player": self._player.for_engine(),
        }
        if self._proof and self._proof.is_proven:
            record["route"] = route_of(self._proof, [member.name for member in level.members])
        nodes = {part.name: obj for part, obj in staged.parts.items()}
        for name in (SPAWN, FINISH):
            if name in nodes:
                record[name.lower()] = _pose(nodes[name].matrix_world)
        record["colliders"] = of_colliders(colliders)
        record["gates"] = gate_table(staged_gates(staged, level), [member.name for member in level.members])
        return record

    @property
    def _order(self) -> list[int]:
        """The places of the rooms, in an order in which they can be solved."""
        solved = self._proof.order if self._proof else []
        return list(dict.fromkeys([*solved, *range(len(self._level.rooms))]))

    def _describe_room(self, place: int) -> Json:
        before = self._proof.after[place] if self._proof and self._proof.after else []
        stem = self._level.rooms[place].stem
        member = self._level.members[place]
        return {
            "id": member.name,
            "node": node_of(place),
            "sidecar": f"{stem}.json",
            "model": f"{stem}.{self.output.model_format}",
            "stars": member.puzzle.verdict.stars,
            "optional": place in self._optional,
            "after": [self._level.members[other].name for other in self._order if other in before],
            **_pose(placement(member)),
        }

    def engine_scene(self, staged: StagedParts) -> bytes:
        return level_scene(staged, self._level, self.output)

    def write_sidecar(self, record: Json, path: Path) -> None:
        level = self._level
        version = VERSION if record["gates"] or self._optional else PLAIN_VERSION
        sidecar = {"format": FORMAT, "version": version, "name": level.name, "plan": level.plan.name, EXPORT: record}
        path.write_text(json.dumps(sidecar, separators=(",", ": ")) + "\n", "utf-8", newline="\n")


def _add_rooms(
    scene: LevelScene, staged: StagedParts, level: LevelItem, order: Sequence[int], gates: Sequence[Gate]
) -> None:
    """Stands the rooms in the level. Their solutions are animated in this order, and the gates open in between."""
    timeline = bpy.context.scene
    is_animated = scene.request.output.animate
    first = timeline.frame_start
    last = first
    solved_at = {}
    for place in order:
        timeline.frame_start = last
        scene.add_room(staged, place, level.rooms[place], level.members[place])
        last = timeline.frame_end if is_animated else first
        solved_at[place] = last
    timeline.frame_start = first
    timeline.frame_end = key_gates(level.stem, gates, solved_at, timeline) if is_animated else last
    timeline.frame_set(first)


def _pose(matrix: Matrix) -> Json:
    values = channels_of(matrix)
    return {"position": list(values[:3]), "rotation": list(values[3:7])}
