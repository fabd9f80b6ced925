"""What works on the artist's own meshes and pictures: tracing, and Theme My Blockout."""

from functools import partial
from pathlib import Path

import bpy
import numpy as np

import puzzle_rooms

from .commands import command, folder
from .scene import call, empty_scene, ops
from .timing import Action, line, seconds, shown, sizes, table

STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M4.5 0 7 9 0 3h9L2 9z"/></svg>'


def of_a_file(name: str, file: str, width: int, in_the_panel: Action) -> None:
    """Prints a row with the times of tracing a file into a Clear puzzle, and of tracing it in the panel."""
    on_the_command_line = command(f"generate --mode clear --shape-from {file} --width {width} --out traced.json")
    line(f"{name}, {width} cells wide", shown(seconds(on_the_command_line)), shown(seconds(in_the_panel)))


def of_a_picture(name: str, file: str, width: int) -> None:
    empty_scene("clear", 1, "", {})
    of_a_file(name, file, width, partial(call, ops.shape_from_image, filepath=str(Path(folder.name, file)), size=width))


def save_a_disc(pixels: int, file: str) -> None:
    across = np.linspace(-1, 1, pixels, dtype=np.float32)
    is_inside = np.hypot(across, across[:, None]) < 0.9
    image = bpy.data.images.new("Disc", pixels, pixels, alpha=True)
    image.pixels.foreach_set((is_inside[..., None] * np.float32((1, 0.3, 0.1, 1))).ravel())  # type: ignore[attr-defined]
    image.save(filepath=str(Path(folder.name, file)))


def add_halls(side: int) -> None:
    """Adds and selects a square of halls, each with a floor and two walls."""
    for x in range(0, 10 * side, 10):
        for y in range(0, 10 * side, 10):
            bpy.ops.mesh.primitive_cube_add(size=1, location=(x, y, -0.2), scale=(10, 10, 0.4))
            bpy.ops.mesh.primitive_cube_add(size=1, location=(x, y + 5, 2), scale=(10, 0.4, 4))
            bpy.ops.mesh.primitive_cube_add(size=1, location=(x + 5, y, 2), scale=(0.4, 7, 4))
    bpy.ops.object.select_all(action="SELECT")


puzzle_rooms.register()
table("tracing", "`generate --shape-from`", "the shape alone, in the panel")
for subdivisions, width in sizes((3, 8), (7, 24)):
    empty_scene("clear", 1, "", {})
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=subdivisions)
    call(bpy.ops.wm.stl_export, filepath=str(Path(folder.name, "ball.stl")))
    name = f"a ball of {len(bpy.context.object.data.polygons):,} triangles"
    of_a_file(name, "ball.stl", width, partial(call, ops.shape_from_objects, size=width))
for pixels, width in sizes((256, 12), (4096, 100)):
    save_a_disc(pixels, "disc.png")
    of_a_picture(f"a picture of {pixels}×{pixels}", "disc.png", width)
    Path(folder.name, "star.svg").write_text(STAR, "utf-8")
    of_a_picture("an SVG", "star.svg", width)

table("blockout, with lamps and dressing", "Theme My Blockout", "Update All", "Take Theme Off")
for side in sizes(1, 5):
    empty_scene("clear", 1, "", {})
    add_halls(side)
    bpy.context.scene.puzzle_rooms.blockout_lamps = True
    bpy.context.scene.puzzle_rooms.blockout_dressing = True
    actions = (
        partial(call, ops.theme_blockout),
        partial(call, ops.theme_blockout, scope="ALL"),
        partial(call, ops.remove_theme, scope="ALL"),
    )
    line(f"{3 * side**2} meshes on {100 * side**2:,} m²", *(shown(seconds(action)) for action in actions))
