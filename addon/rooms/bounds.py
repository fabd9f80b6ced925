"""The box around an object."""

from bpy.types import Object
from mathutils import Matrix, Vector

from .scene_index import world_matrix


def corners_around(obj: Object, matrix: Matrix) -> list[Vector]:
    """Returns the corners of an object's box, or of the boxes of the objects that it instances."""
    if (collection := obj.instance_collection) and collection.all_objects:
        matrix = matrix @ Matrix.Translation(-collection.instance_offset)
        return [at for each in collection.all_objects for at in corners_around(each, matrix @ world_matrix(each))]
    return [matrix @ Vector(at) for at in obj.bound_box] if obj.data else [matrix.translation]
