"""A mesh remembers its outline and a few of its vertices, which tell later whether it was turned or resized."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bpy.types import Mesh
from mathutils import Matrix

from ..models.props import Prop, build_model
from ..themes import THEMES

if TYPE_CHECKING:
    from .meshing import Floats

SHAPE = "puzzle_shape"  # on a mesh: its number of vertices, then its bounds and sampled vertices as x, y and z
SAMPLES = 24
TOLERANCE = 0.35  # of a cell, or of a prop that is smaller


def store_shape(mesh: Mesh) -> None:
    if mesh.vertices:
        mesh[SHAPE] = [float(len(mesh.vertices)), *_shape(mesh).ravel().tolist()]


def is_reshaped(mesh: Mesh, prop: Prop) -> bool:
    """Tells whether a mesh covers other ground than it did, or points another way. Height and details do not count.

    A mesh of version 1 remembers nothing, so it is compared with the outline of the built-in prop.
    """
    import numpy as np  # only now, as it would slow every start of Blender

    from ..geometry.surfaces import bounds_of

    if not mesh.polygons:
        return True
    now = _shape(mesh)
    if SHAPE in mesh:
        before = _stored_shape(mesh) if mesh[SHAPE][0] == len(mesh.vertices) else _stored_shape(mesh)[:2]
    else:
        before = bounds_of(build_model(prop, next(iter(THEMES.values()))))
    limit = TOLERANCE * min(prop.scale, float((before[1] - before[0]).max()))
    shifts = np.abs(now[: len(before)] - before)[:, :2].max(axis=1)
    return bool(shifts[:2].max() > limit or (len(shifts) > 2 and np.median(shifts[2:]) > limit))


def transform_of(mesh: Mesh) -> Matrix | None:
    """Returns the one matrix that took a mesh's vertices to where they are, if there is one."""
    import numpy as np

    if SHAPE not in mesh or mesh[SHAPE][0] != len(mesh.vertices):
        return None
    before = np.c_[_stored_shape(mesh)[2:], np.ones(SAMPLES)]
    now = np.c_[_shape(mesh)[2:], np.ones(SAMPLES)]
    fit, _, rank, _ = np.linalg.lstsq(before, now, rcond=1e-6)
    return Matrix(fit.T.tolist()) if rank == 4 and np.allclose(before @ fit, now, atol=1e-3) else None


def _stored_shape(mesh: Mesh) -> Floats:
    import numpy as np

    return np.array(mesh[SHAPE][1:], np.float32).reshape(-1, 3)


def _shape(mesh: Mesh) -> Floats:
    import numpy as np

    from .meshing import read

    points = read(mesh.attributes["position"].data, "vector", 3)  # type: ignore[attr-defined]
    axes = points.T.copy()  # numpy reduces a long row much sooner than many short ones
    return np.vstack([axes.min(axis=1), axes.max(axis=1), points[np.arange(SAMPLES) * len(points) // SAMPLES]])
