"""Where a studio's prop, and the label on it, go to take the place of a built-in prop."""

from collections.abc import Iterator
from itertools import product, takewhile
from typing import Any

import bmesh
import numpy as np
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from ..geometry.footprints import Footprint
from ..geometry.mesh_builder import Label
from ..geometry.surfaces import Floats, bounds_of
from ..models.props import SLOTS, Prop, PropFit, build_model, details_of
from ..theme import Theme

THINNEST = 1e-4
LABEL_LIFT = 0.003


def bounds_around(mesh: bmesh.types.BMesh) -> Floats:
    points = np.array([vertex.co[:] for vertex in mesh.verts], np.float32)
    return np.array([points.min(axis=0), points.max(axis=0)])


def placements(prop: Prop, theme: Theme, own: Floats, keep_proportions: bool) -> list[Matrix]:
    """Returns a matrix for each copy that is needed of a studio's prop whose bounds are `own`."""
    fit = SLOTS[prop.slot].fit
    if fit is PropFit.ORIGIN:  # it grows only as the built-in prop does, as when many lasers must be thinner
        usual = Prop(prop.slot, tuple(takewhile(lambda detail: isinstance(detail, str | bool), prop.details)))
        usual_bounds = bounds_of(build_model(usual, theme))
        wanted = bounds_of(build_model(prop, theme))
        return list(_fitted(prop.slot, usual_bounds, wanted, False))
    spaces = _spaces(prop, bounds_of(build_model(prop, theme)))
    return [matrix for space in spaces for matrix in _fitted(prop.slot, own, space, keep_proportions)]


def _spaces(prop: Prop, whole: Floats) -> Iterator[Floats]:
    """Yields the boxes that a prop must fill.

    A prop with an outline is made up of rectangles, so that its holes stay open.
    """
    details = details_of(prop)
    width = details.get("width")
    height = details.get("height")
    shape = details.get("shape")
    if not (isinstance(width, int) and isinstance(height, int) and isinstance(shape, str) and shape):
        yield whole
        return
    for middle, size in Footprint(width, height, shape).rectangles:
        space = whole.copy()
        space[:, :2] = prop.scale * (np.array(middle) + np.outer((-0.5, 0.5), size))
        yield space.clip(*whole)


def _fitted(slot: str, own: Floats, wanted: Floats, keep_proportions: bool) -> Iterator[Matrix]:
    fit = SLOTS[slot].fit
    counts = np.ones(3, int)
    room = wanted[1] - wanted[0]
    size = own[1] - own[0]
    flat = size < THINNEST
    ratios = room / np.where(flat, 1, size)
    scale = ratios
    start = wanted[0].copy()
    if fit is PropFit.TILED:
        # A floor keeps its top at the origin's height, and a wall its face at the origin's depth.
        is_wall = slot.endswith("wall")
        across = 1 if is_wall else 2
        repeated = [0] if is_wall else [0, 1]
        counts[repeated] = np.maximum(1, ratios[repeated].round())
        scale = ratios / counts
        scale[across] = 1
        start[across] = own[0][across]
    elif keep_proportions:
        axes = 2 if fit is PropFit.CELLS else 3
        scale = np.full(3, ratios[:axes][~flat[:axes]].min(), np.float32)
        spare = (room - size * scale) / 2
        start += spare if slot == "arrow" else spare * (1, 1, 0)  # only an arrow stands on nothing
    if fit is PropFit.CELLS:
        scale[2] = min(scale[:2])
        start[2] = max(start[2], 0.002)  # clear of the surface that it lies on
    for copy in product(*map(range, counts)):
        yield Matrix.LocRotScale((start + room / counts * copy - own[0] * scale).tolist(), None, scale.tolist())


def label_at(label: Label, socket: Matrix, placement: Matrix) -> Label:
    """Moves a label to a socket.

    A socket that is neither turned nor scaled leaves the label facing as it did, and as large.
    """
    turned = socket.to_3x3() @ label.matrix.to_3x3()
    return label._replace(matrix=Matrix.Translation(placement @ socket.translation) @ turned.to_4x4())


def label_onto(mesh: bmesh.types.BMesh, label: Label) -> Label | None:
    """Lays a label on the surface: where the built-in prop has it, or else on another level place, if there is one."""
    tree: Any = BVHTree.FromBMesh(mesh)
    bounds = bounds_around(mesh)
    across, up, normal = (label.matrix.col[axis].xyz for axis in range(3))
    normal.normalize()
    middle = Vector(bounds.mean(axis=0).tolist())
    reach = up.normalized() * abs(Vector((bounds[1] - bounds[0]).tolist()).dot(up.normalized()))
    places = [label.matrix.translation, *(middle + share * reach for share in (-0.3, 0.3, 0))]
    for size, place in product((1, 0.6), places):
        samples = [place + size * (x * across + y * up) for x in (-0.45, 0, 0.45) for y in (-0.5, 0, 0.5)]
        hits = [tree.ray_cast(point + 100 * normal, -normal)[0] for point in samples]
        rises = [(hit - place).dot(normal) for hit in hits if hit is not None]
        if len(rises) == len(samples) and max(rises) - min(rises) < 0.4 * size * up.length:
            at = Matrix.Translation(place + normal * (max(rises) + LABEL_LIFT))
            return label._replace(matrix=at @ (label.matrix.to_3x3() * size).to_4x4())
    return None
