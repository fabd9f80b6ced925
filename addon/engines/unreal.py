"""Unreal takes an FBX in centimetres, with convex colliders that are named after their meshes. It gets no scripts."""

import re

from .engine import Engine

COLLIDER_NAME = re.compile(r"^U(?:CX|BX|SP|CP)_(.+?)(?:_\d+)?(?:\.\d+)?$")  # the group is the mesh that it is for

UNREAL = Engine(
    "unreal",
    usual_format="fbx",
    fbx_in_centimetres=True,
    fbx_axes=("Y", "Z"),
    convex_collider_name="UCX_{part}_{number:02}",
    collider_pattern=COLLIDER_NAME,
    hulls_on_first_mesh=True,
)
