"""A level's scene for Godot: its model, its rooms' scenes in their places, and lights for the ways between."""

from ...levels.plans import corners_of, layout_for
from ...settings.output import Output
from ..names import distinct
from ..outdoors import Outdoors
from ..source.levels import LevelItem
from ..staging.level_scene import placement
from ..staging.staged import StagedParts
from .cells import cells_of
from .lighting import add_lighting, haze_of
from .tscn import SceneFile, Value, node_name, numbers, transform

LEVEL_SCRIPT = "puzzle_rooms/level.gd"
TALLEST_PASSAGE = 8.0  # metres, as a hall with a gallery is


def level_scene(staged: StagedParts, level: LevelItem, output: Output) -> bytes:
    scene = SceneFile()
    root: dict[str, Value] = {"script": scene.resource("Script", LEVEL_SCRIPT), "metadata/cells": cells_of(staged)}
    scene.node(level.stem, "Node3D", root)
    scene.node("Model", scene.resource("PackedScene", f"{level.stem}.glb"))
    scene.node("Rooms", "Node3D")
    names = distinct(node_name(item.stem) for item in level.rooms)  # Godot loses one of two that have the same name
    for name, item, member in zip(names, level.rooms, level.members):
        properties: dict[str, Value] = {"transform": transform(placement(member)), "keep_door_open": True}
        properties["metadata/level_id"] = member.name
        scene.node(name, scene.resource("PackedScene", f"{item.stem}.tscn"), properties, "Rooms")
    add_lighting(scene, staged, level.members[0].look, output, Outdoors(lamps=level.lamps), _passages(staged, level))
    return scene.content()


def _passages(staged: StagedParts, level: LevelItem) -> list[Value]:
    """Lists the box and the haze of each corridor and hall, unless the nearest room's haze suits them all."""
    looks = [member.look for member in level.members]
    if len({look.theme for look in looks}) == 1:
        return []
    moods = {look.theme: look.mood for look in looks}
    floors = layout_for(level.plan, level.members).floors
    themes = {part.parent: part.theme for part in staged.parts if part.theme in moods}
    passages: list[Value] = []
    for part, obj in staged.parts.items():
        if part.name in floors and (theme := themes.get(part.name)):
            xs, ys = zip(*(corner[:] for corner in corners_of(floors[part.name], obj.matrix_world)))
            low = min(xs), obj.matrix_world.translation.z, -max(ys)
            box = numbers("AABB", (*low, max(xs) - min(xs), TALLEST_PASSAGE, max(ys) - min(ys)))
            passages.append([box, *haze_of(theme, moods[theme]).values()])
    return passages
