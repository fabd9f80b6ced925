"""A room's scene for Godot: its model, the script that plays it, lights, and a camera."""

from itertools import product
from math import ceil, hypot, pi, radians, tan

from mathutils import Euler, Matrix, Vector

from ...layouts.modes.base import ENTRANCE, AnyLayout
from ...layouts.modes.boards import BOARD, BOARD_VIEW_HEIGHT, BoardLayout
from ...layouts.parts import Extent
from ...settings.output import Output
from ..staging.staged import Staged
from .cells import cells_of
from .tscn import SceneFile, Value, numbers, transform

ROOM_SCRIPT = "puzzle_rooms/room.gd"
CAMERA_SCRIPT = "puzzle_rooms/spare_camera.gd"
EYE_HEIGHT = 1.6
GROUP = "puzzle_rooms"
LIGHT_SPACING = 7
MOST_LIGHTS_ACROSS = 2  # the Compatibility renderer gives a mesh eight lights at most
FIELD_OF_VIEW = 30


def room_scene(staged: Staged, stem: str, output: Output) -> bytes:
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
    if not output.lights:
        _add_room_lights(scene, extent)
    if BOARD in placed and isinstance(layout, BoardLayout) and (not layout.upright or layout.grid.depth > 1):
        _add_overview(scene, layout, placed[BOARD])
    else:
        _add_camera(scene, ".", {"transform": transform(entrance @ Matrix.Translation((0, 0, EYE_HEIGHT)))})
    return scene.content()


def add_light(scene: SceneFile, name: str, location: Vector, reach: float, parent: str = ".") -> None:
    """Adds an even light without shadows, which fades out from afar so that a level may have many."""
    settings: dict[str, Value] = {
        "transform": transform(Matrix.Translation(location)),
        "light_color": numbers("Color", (1, 0.96, 0.9, 1)),
        "light_energy": 1.2,
        "light_specular": 0.15,
        "distance_fade_enabled": True,
        "distance_fade_begin": max(30, 3 * round(reach)),
        "omni_range": round(reach, 2),
        "omni_attenuation": 0.25,
    }
    scene.node(name, "OmniLight3D", settings, parent)


def _add_room_lights(scene: SceneFile, extent: Extent) -> None:
    width = extent.right - extent.left
    across = min(MOST_LIGHTS_ACROSS, ceil(width / LIGHT_SPACING))
    along = min(MOST_LIGHTS_ACROSS, ceil(extent.depth / LIGHT_SPACING))
    reach = 1.5 * hypot(width / across / 2, extent.depth / along / 2, extent.height)
    scene.node("Lights", "Node3D")
    for number, (column, row) in enumerate(product(range(across), range(along)), 1):
        x = extent.left + (column + 0.5) * width / across
        y = -(row + 0.5) * extent.depth / along
        add_light(scene, f"Light_{number}", Vector((x, y, extent.height - 0.7)), reach, "Lights")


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
