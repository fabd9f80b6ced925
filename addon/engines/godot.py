"""Godot 4 takes a glb, reads static colliders from the endings of names, and plays a scene for each room."""

import re
from base64 import b64encode

from .engine import Engine, Runtime

COLLIDER_ENDING = re.compile(r"-(conv)?colonly(?=[\d_.]*$)", re.IGNORECASE)


def _as_resource(hint_data: bytes) -> bytes:
    """Wraps the data in a resource, because a build leaves other files out."""
    return b'[gd_resource type="Resource" format=3]\n\n[resource]\nmetadata/distances = "%b"\n' % b64encode(hint_data)


GODOT = Engine(
    "godot",
    usual_format="glb",
    runtime=Runtime("godot/puzzle_rooms", "puzzle_rooms", "tres", _as_resource, scene_suffix="tscn"),
    physical_lights=False,
    acts_on_name_endings=True,
    convex_collider_name="{part}_Collider_{number:02}-convcolonly",
    concave_collider_name="{part}_Collider_{number:02}-colonly",
    collider_pattern=COLLIDER_ENDING,
    physics_in_glb=True,
)
