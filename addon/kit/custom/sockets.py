"""Empties in a studio's prop, which say where its label and other parts go."""

import re

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ..models.props import Socket

LABEL = "label"
SOCKET_NAMES = ("pivot", LABEL, "beam", "light", "clue")


def plain_name(block: bpy.types.ID) -> str:
    """Returns a name as slots and sockets are spelled, such as `hero_car` for `Hero Car.001`."""
    return re.sub(r"[ -]", "_", re.sub(r"\.\d+$", "", block.name).strip().lower())


def is_socket(obj: Object) -> bool:
    return obj.type == "EMPTY" and obj.instance_type == "NONE" and plain_name(obj) in SOCKET_NAMES


def sockets_in(prop: Object, everything: list[Object]) -> dict[str, list[Matrix]]:
    """Returns a prop's sockets by name, around its origin, as it is turned and scaled.

    A prop may show its label in several places.
    """
    found: dict[str, list[Matrix]] = {}
    origin = Matrix.Translation(-_world(prop).translation)
    for obj in everything:
        above = obj.parent
        while above and above != prop:
            above = above.parent
        if above and is_socket(obj):
            found.setdefault(plain_name(obj), []).append(origin @ _world(obj))
    return found


def _world(obj: Object) -> Matrix:
    """Works out an object's world matrix. A kit need not be in any scene, and only a scene updates `matrix_world`."""
    return _world(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis if obj.parent else obj.matrix_basis


def socket_at(matrix: Matrix) -> Socket:
    at = matrix.translation
    turn = matrix.to_quaternion().to_euler()
    return Socket((at.x, at.y, at.z), (turn.x, turn.y, turn.z))


def described(sockets: dict[str, list[Matrix]]) -> str:
    """Describes sockets as a text, which is the same for sockets that are within a millimetre."""
    places = [
        (name, (1000 * np.array(each)).round().astype(int).tolist()) for name in sockets for each in sockets[name]
    ]
    return repr(sorted(places))
