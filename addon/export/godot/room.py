"""A room's scene for Godot: its model, the script that plays it, lights, and a camera."""

from math import hypot, pi, radians, tan

from mathutils import Euler, Matrix

from ...layouts.modes.base import ENTRANCE, AnyLayout
from ...layouts.modes.boards import BOARD, BOARD_VIEW_HEIGHT, BoardLayout
from ...settings.output import Output
from ..outdoors import Outdoors
from ..staging.staged import Staged
from .cells import cells_of
from .lighting import add_lighting
from .tscn import SceneFile, Value, numbers, transform

ROOM_SCRIPT = "puzzle_rooms/room.gd"
CAMERA_SCRIPT = "puzzle_rooms/spare_camera.gd"
EYE_HEIGHT = 1.6
GROUP = "puzzle_rooms"
FIELD_OF_VIEW = 30


def room_scene(staged: Staged, stem: str, output: Output, outdoors: Outdoors) -> bytes:
    """Gives the text of the room's .tscn file."""
    scene = SceneFile()
    layout = staged.layout
    extent = staged.layout.extent()
    if staged.mirrored:
        extent = extent._replace(left=-extent.right, right=-extent.left)
    properties: dict[str, Value] = {
        "script": scene.resource("Script", ROOM_SCRIPT),
        "puzzle_id": staged.room.puzzle.id,
        "bounds": numbers("AABB", (extent.left, 0, 0, extent.right - extent.left, extent.height, extent.depth)),
        "metadata/cells": cells_of(staged),
    }
    scene.node(stem, "Node3D", properties, groups=[GROUP])
    scene.node("Model", scene.resource("PackedScene", f"{stem}.glb"))
    placed = {part.name: obj.matrix_world for part, obj in staged.parts.items() if part.name in (ENTRANCE, BOARD)}
    entrance = placed.get(ENTRANCE, Matrix.Translation(layout.entrance().location))
    if ENTRANCE not in placed:  # the artist deleted it, or the room is older
        scene.node(ENTRANCE, "Marker3D", {"transform": transform(entrance)})
    add_lighting(scene, staged, staged.room.look, output, outdoors)
    if BOARD in placed and isinstance(layout, BoardLayout) and (not layout.upright or layout.grid.depth > 1):
        _add_overview(scene, layout, placed[BOARD])
    else:
        _add_camera(scene, ".", {"transform": transform(entrance @ Matrix.Translation((0, 0, EYE_HEIGHT)))})
    return scene.content()


def _add_camera(scene: SceneFile, parent: str, properties: dict[str, Value]) -> None:
    scene.node("Camera", "Camera3D", properties | {"script": scene.resource("Script", CAMERA_SCRIPT)}, parent)


def _add_overview(scene: SceneFile, layout: AnyLayout, board: Matrix) -> None:
    """Adds a pivot in the middle of a floor board or a lattice, with a camera that sees all of it."""
    assert isinstance(layout, BoardLayout)
    location, turn, scale = board.decompose()
    width, height = (side * max(map(abs, scale[:])) for side in layout.size)
    if layout.upright:
        drawn = hypot(width, height, layout.grid.depth * layout.cell) / 2
        half = 1.05 * drawn
    else:
        drawn = BOARD_VIEW_HEIGHT
        half = 0.66 * max(height, 0.7 * width)
    distance = max(half / tan(radians(FIELD_OF_VIEW) / 2), 2 * drawn)
    facing = Matrix.LocRotScale(location, turn, None) @ Euler((-pi / 2, 0, 0)).to_matrix().to_4x4()
    scene.node("Overview", "Node3D", {"transform": transform(facing), "metadata/orbits": layout.upright})
    lens = {"fov": FIELD_OF_VIEW, "near": round(distance - drawn, 2), "far": round(distance + 4 * drawn, 2)}
    _add_camera(scene, "Overview", {"position": numbers("Vector3", (0, 0, distance)), **lens})
