"""Labels as flat geometry, from Blender's built-in font."""

from functools import cache

import bpy

from .mesh_builder import Flat, MeshBuilder, Sheet
from .symbols import symbol_in, symbol_outlines

CAPITAL_HEIGHT = 0.68  # of the built-in font
BOLDER = 0.016
WIDEST = 1.35  # two characters are squeezed to this, so that they fit where one does


@cache
def _glyph(character: str) -> tuple[list[Flat], list[tuple[int, ...]]]:
    curve = bpy.data.curves.new("glyph", "FONT")
    assert isinstance(curve, bpy.types.TextCurve)
    curve.body = character
    curve.resolution_u = 3
    curve.offset = 0 if character in "M4" else BOLDER  # those two fill in
    holder = bpy.data.objects.new("glyph", curve)
    mesh = holder.to_mesh()
    outline = [(vertex.co.x / CAPITAL_HEIGHT, vertex.co.y / CAPITAL_HEIGHT) for vertex in mesh.vertices]
    polygons = [tuple(polygon.vertices) for polygon in mesh.polygons if polygon.area > 1e-9]
    bpy.data.batch_remove([holder, curve])
    return outline, polygons


def lettering(text: str) -> tuple[list[Flat], list[tuple[int, ...]]]:
    """Returns the points and polygons of a text, centred, with capitals one unit high."""
    outline: list[Flat] = []
    polygons: list[tuple[int, ...]] = []
    if (state := symbol_in(text)) is not None:
        for points in symbol_outlines(state):
            polygons.append(tuple(range(len(outline), len(outline) + len(points))))
            outline += points
        return outline, polygons
    width = -0.1
    for points, faces in map(_glyph, text):
        shift = width + 0.1 - min((x for x, _ in points), default=0)
        polygons += [tuple(corner + len(outline) for corner in face) for face in faces]
        outline += [(x + shift, y) for x, y in points]
        width = max((x for x, _ in outline), default=0)
    squeeze = min(1, WIDEST / width) if len(text) == 2 else 1
    return [((x - width / 2) * squeeze, y - 0.5) for x, y in outline], polygons


def stamp_labels(model: MeshBuilder, backwards: bool = False) -> None:
    """Turns the model's labels into faces. Those that are stamped `backwards` read well once the mesh is mirrored."""
    way = -1 if backwards else 1
    for text, matrix, paint in model.labels:
        if text:
            outline, polygons = lettering(text)
            points = [(way * x, y, 0.0) for x, y in outline]
            model.sheets.append(Sheet(points, [polygon[::way] for polygon in polygons], matrix, paint))
    model.labels = []
