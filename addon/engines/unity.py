"""Unity takes an FBX, and an import script of ours gives it its colliders and the component that plays it."""

from .engine import Engine, Runtime

UNITY = Engine(
    "unity",
    usual_format="fbx",
    concave_collider_name="{part}_Collider_{number:02}",
    textures_folder="Textures",
    unitless_fbx_lights=True,
    runtime=Runtime("unity", "PuzzleRooms", "bytes", project_folder="Assets", main_script="PuzzleRoom.cs"),
)
