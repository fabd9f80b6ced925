"""Godot 4 takes a glb, reads static colliders from the endings of names, and plays a scene for each room."""

import re

from .engine import Engine, Runtime

COLLIDER_ENDING = re.compile(r"-(conv)?colonly(?=[\d_.]*$)", re.IGNORECASE)

GODOT = Engine(
    "godot",
    usual_format="glb",
    runtime=Runtime("godot/puzzle_rooms", "puzzle_rooms", scene_suffix="tscn"),
    physical_lights=False,
    acts_on_name_endings=True,
    convex_collider_name="{part}_Collider_{number:02}-convcolonly",
    concave_collider_name="{part}_Collider_{number:02}-colonly",
    collider_pattern=COLLIDER_ENDING,
    physics_in_glb=True,
)
