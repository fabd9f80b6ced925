"""A level's scene for Godot: its model, its rooms' scenes in their places, and lights for the ways between."""

from ...settings.output import Output
from ..names import distinct
from ..outdoors import Outdoors
from ..source.levels import LevelItem
from ..staging.level_scene import placement
from ..staging.staged import StagedParts
from .cells import cells_of
from .lighting import add_lighting
from .tscn import SceneFile, Value, node_name, transform

LEVEL_SCRIPT = "puzzle_rooms/level.gd"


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
    add_lighting(scene, staged, level.members[0].look, output, Outdoors(lamps=level.lamps))
    return scene.content()
