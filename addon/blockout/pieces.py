"""The theme's stairs, railing, arch, column and bridge, for an artist to place by hand."""

from bpy.types import Collection, Object
from mathutils import Matrix

from ..gates.seals import new_prop
from ..kit.mesh_cache import MeshCache
from ..kit.models.gates import BRIDGE_WIDTH
from ..kit.models.halls import RAILING_THICKNESS, STEP
from ..kit.models.props import Prop
from ..layouts.parts import Part, Pose
from ..rooms.scene_index import world_matrix

COLUMN_HEAD = 0.16  # by which a column is taller than its model is asked to be
SIDES = (("Left", -1), ("Right", 1))


def parts_of(piece: str, width: float, height: float, length: float) -> list[Part]:
    """Returns the parts of a piece, from the sizes in metres that it has. The others hang on the first."""
    if piece == "stairs":
        steps = max(1, round(height / STEP))
        return _railed(Prop(piece, (width, steps)), Prop("stair_railing", (steps,)), width - RAILING_THICKNESS)
    if piece == "bridge":
        return _railed(Prop(piece, (length,)), Prop("bridge_rail", (length,)), BRIDGE_WIDTH)
    sizes = {"railing": (length,), "arch": (width, height), "column": (max(1, height - COLUMN_HEAD),)}
    return [Part(piece.title(), Prop(piece, sizes[piece]))]


def _railed(way: Prop, rail: Prop, width: float) -> list[Part]:
    name = way.slot.title()
    rails = (Part(f"{name}_Railing_{side}", rail, Pose((sign * width / 2, 0, 0)), name) for side, sign in SIDES)
    return [Part(name, way), *rails]


def add_piece(parts: list[Part], matrix: Matrix, holder: Object | Collection, meshes: MeshCache) -> Object:
    """Builds a piece at a transform in the world, on a level's root or in a collection, and returns its top object."""
    top = new_prop(parts[0].name, parts[0].prop, Pose(), holder, meshes)
    top.matrix_basis = world_matrix(top.parent).inverted_safe() @ matrix
    for part in parts[1:]:
        new_prop(part.name, part.prop, part.pose, top, meshes)
    return top
