"""The lines and lettering on a level's map. They are flat, glowing objects that float just under the camera."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, pi, sin

import bpy
from bpy.types import ID, Curve, Material, Object
from mathutils import Vector

from ..kit.geometry.paints import linear

INK = "14181f"
LAYER = 0.005  # metres between one mark and the next above it


class Marks:
    """Draws marks at one height. A mark of a higher `layer` covers those below."""

    def __init__(self, height: float, turn: float) -> None:
        self.objects: list[Object] = []
        self._height = height
        self._turn = turn  # of the camera, which lettering follows
        self._materials: dict[str, Material] = {}

    def line(self, points: Sequence[Vector], width: float, colour: str, layer: int) -> None:
        """Draws a line with round joints."""
        outlines = [_circle(point, width / 2, 8) for point in points]
        for start, end in pairwise(points):
            across = (end - start).xy.orthogonal().normalized() * width / 2
            outlines.append([start.xy - across, end.xy - across, end.xy + across, start.xy + across])
        self._flat(outlines, colour, layer)

    def badge(self, text: str, at: Vector, size: float, colour: str, is_hollow: bool = False) -> None:
        """Draws a disc with a few letters on it. A hollow one has the letters in colour, and is dark itself."""
        radius = size * max(0.62, 0.3 * len(text))
        self._flat([_circle(at, 1.16 * radius, 24)], colour if is_hollow else INK, 5)
        self._flat([_circle(at, radius, 24)], INK if is_hollow else colour, 6)
        self.text(text, at, size, colour if is_hollow else INK)

    def tag(self, text: str, at: Vector, size: float, colour: str) -> None:
        """Draws lettering of any length on a dark strip."""
        along = Vector((cos(self._turn), sin(self._turn))) * size * 0.22 * len(text)
        self.line([at.xy - along, at.xy + along], 1.2 * size, INK, 4)
        self.text(text, at, size, colour)

    def text(self, text: str, at: Vector, size: float, colour: str) -> None:
        curve = bpy.data.curves.new("Mark", "FONT")
        assert isinstance(curve, bpy.types.TextCurve)
        curve.body = text
        curve.size = size
        curve.offset = size / 60
        curve.align_x = "CENTER"
        curve.align_y = "CENTER"
        obj = self._add(curve, colour, 7)
        obj.location.xy = at.xy
        obj.rotation_euler.z = self._turn

    def remove(self) -> None:
        made: list[ID] = [*self.objects, *(obj.data for obj in self.objects), *self._materials.values()]
        bpy.data.batch_remove(made)

    def _flat(self, outlines: Sequence[Sequence[Vector]], colour: str, layer: int) -> None:
        points: list[tuple[float, float, float]] = []
        faces = []
        for outline in outlines:
            faces.append(list(range(len(points), len(points) + len(outline))))
            points += [(point.x, point.y, 0) for point in outline]
        mesh = bpy.data.meshes.new("Mark")
        mesh.from_pydata(points, [], faces)
        self._add(mesh, colour, layer)

    def _add(self, data: Curve | bpy.types.Mesh, colour: str, layer: int) -> Object:
        if colour not in self._materials:
            self._materials[colour] = _glowing(colour)
        data.materials.append(self._materials[colour])
        obj = bpy.data.objects.new("Mark", data)
        obj.location.z = self._height + layer * LAYER
        obj.visible_shadow = False
        obj.visible_diffuse = False
        obj.visible_glossy = False
        bpy.context.scene.collection.objects.link(obj)
        self.objects.append(obj)
        return obj


def _circle(centre: Vector, radius: float, sides: int) -> list[Vector]:
    angles = (2 * pi * side / sides for side in range(sides))
    return [centre.xy + Vector((cos(angle), sin(angle))) * radius for angle in angles]


def _glowing(colour: str) -> Material:
    """Returns a material that shows a colour whatever the light is."""
    material = bpy.data.materials.new("Mark")
    material.diffuse_color = (*linear(colour), 1)
    if not material.node_tree:
        material.use_nodes = True
    tree = material.node_tree
    emission = tree.nodes.new("ShaderNodeEmission")
    emission.inputs[0].default_value = material.diffuse_color  # type: ignore[attr-defined]
    output = next(node for node in tree.nodes if node.type == "OUTPUT_MATERIAL")
    tree.links.new(emission.outputs[0], output.inputs[0])
    material.cycles.emission_sampling = "NONE"
    return material
