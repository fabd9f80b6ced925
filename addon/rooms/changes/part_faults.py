"""Tells a change to a part that makes the room show another board from one that only adjusts its look."""

from collections.abc import Iterable
from functools import cache
from math import dist, pi, radians

from bpy.types import Mesh, Object
from mathutils import Euler, Matrix, Vector

from ....solver_core.interface.roles import Role
from ...kit.meshes.checksums import is_untouched
from ...kit.meshes.materials import KEY
from ...kit.meshes.mesh_shape import SHAPE, is_reshaped, transform_of
from ...kit.models.props import PICTURES
from ...layouts.parts import Part, Pose
from ...layouts.reading import matrix_of
from ..rest_poses import rest_of
from ..scene_index import RoomObjects, SceneIndex, relative_matrix

STATE_ROLES = (Role.STATE, Role.CELL, Role.CHECKPOINT, Role.PIECE)  # what hangs on these shows the position
VANISHED = 0.05  # a part that is scaled by less cannot be seen
LIGHT_SCALES = (0.5, 10)  # a light that is scaled beyond these looks off when it is on, or on when it is off
MOST_TURN = radians(30)  # of a beam, or of a door that is to look shut


class PartFaults:
    """Compares the objects with how the add-on left them. `planned` says what kind of part each one is."""

    def __init__(self, planned: Iterable[Part], members: RoomObjects) -> None:
        self.planned = {part.name: part for part in planned}
        self.members = members
        self.is_moved = cache(members.is_moved)  # as the part stood when it was first asked about
        self._is_reshaped = cache(
            lambda mesh, prop: (SHAPE in mesh or not is_untouched(mesh)) and is_reshaped(mesh, prop)
        )

    def role_above(self, part: Part) -> Role | None:
        return self.planned[part.parent].role if part.parent else None

    def shows_board(self, part: Part) -> bool:
        return not part.fixture and bool(part.role or self.role_above(part) in STATE_ROLES)

    def is_hidden(self, part: Part, scene_index: SceneIndex) -> bool:
        """Returns whether a part that shows the board is hidden in renders, with nothing in its place.

        Dressing that hangs on it or on its parent may be the artist's model of it.
        """
        obj = self.members.parts[part.name]
        if not (obj.hide_render and self.shows_board(part)):
            return False
        near = {*scene_index.children[obj], *(() if part.role else scene_index.children[obj.parent])}
        return near.isdisjoint(self.members.dressing)

    def has_wrong_mesh(self, part: Part) -> bool:
        """Returns whether a part's mesh was reshaped, or had a transform applied that the puzzle needs."""
        mesh = self.members.parts[part.name].data
        if part.fixture or not part.prop or not isinstance(mesh, Mesh) or KEY not in mesh:
            return False
        return self.shows_other_board(part, mesh) or self._before_apply(part.name) is not None

    def shows_something_else(self, part: Part) -> bool:
        """Returns whether a part's mesh is wrong, or is that of another piece, light or sign."""
        tells = self.shows_board(part) or bool(part.prop and part.prop.slot in PICTURES)
        return self.has_wrong_mesh(part) or (tells and self.members.is_swapped(part.name))

    def shows_other_board(self, part: Part, mesh: Mesh) -> bool:
        return self.shows_board(part) and self._is_reshaped(mesh, part.prop)

    def is_misplaced(self, part: Part) -> bool:
        """Returns whether a part was moved so that the room reads as another board.

        Pieces and cells belong on their spots. Anything else may be moved, as long as the room reads the same.
        """
        if part.shell or not self.is_moved(part.name):
            return False
        obj = self.members.parts[part.name]
        above = self.role_above(part)
        if part.fixture:
            return min(map(abs, obj.scale[:])) < VANISHED
        parent = self.members.parts.get(part.parent) if part.parent else self.members.root
        if part.role or above == Role.PIECE or parent is None or (above in STATE_ROLES and obj.parent != parent):
            return True
        return self._is_adjusted_too_far(part, relative_matrix(obj, parent))

    def _is_adjusted_too_far(self, part: Part, matrix: Matrix) -> bool:
        """Returns whether a light, a beam, a handle or a door leaf no longer shows its state at this transform."""
        above = self.role_above(part)
        built = Pose.of(self.members.built.parts[part.name][1])
        location, rotation, scale = matrix.decompose()
        least, most = LIGHT_SCALES if above in STATE_ROLES else (VANISHED, float("inf"))
        if not all(least <= abs(now / before) <= most for now, before in zip(scale[:], built.scale)):
            return True
        turn = rotation.rotation_difference(Euler(built.rotation).to_quaternion()).angle
        if above in (Role.DOOR, Role.STATE) and min(turn, 2 * pi - turn) > MOST_TURN:
            return True
        return above in STATE_ROLES and self._has_strayed(self.planned[part.parent], location - Vector(built.location))

    def _has_strayed(self, owner: Part, shift: Vector) -> bool:
        """Returns whether a light has left its cell, or has gone to the place of another lamp's."""
        if not owner.fixture:
            return shift.length > owner.prop.scale / 2
        place = (Vector(owner.pose.location) + shift)[:]
        others = (part for part in self.planned.values() if part.role == owner.role and part is not owner)
        return any(dist(place, other.pose.location) < shift.length / 3 for other in others)

    def _before_apply(self, name: str) -> Matrix | None:
        """Returns the transform that a part had before Object > Apply, or None if that was not used.

        Apply leaves a channel exactly at rest and the mesh changed.
        """
        if not self.is_moved(name) or len(values := self.members.built.parts[name][1]) != 9:
            return None
        obj = self.members.parts[name]
        now = Pose.of(rest_of(obj))
        before = Pose(*(built if each == rest else each for each, built, rest in zip(now, Pose.of(values), Pose())))
        is_applied = dist(before.values, now.values) > 1e-4 and obj.data.users == 1 and not is_untouched(obj.data)
        return matrix_of(before) if is_applied else None

    def unapply_fixtures(self, scene_index: SceneIndex) -> None:
        """Gives a board or a lamp back the transform that was applied to it, since its parts are placed by that.

        Nothing looks different afterwards.
        """
        parts = self.members.parts
        for name in self._fixtures_with_moved_parts():
            obj = parts[name]
            part = self.planned[name]
            mesh = obj.data
            if part.role != Role.SWITCH and isinstance(mesh, Mesh) and mesh.users == 1:
                applied = None if is_untouched(mesh) else transform_of(mesh) or self._applied(name, obj)
                if applied and abs(applied.determinant()) > 1e-9:
                    mesh.transform(applied.inverted())
                    obj.matrix_basis @= applied
                    for child in scene_index.children[obj]:
                        child.matrix_parent_inverse = applied.inverted() @ child.matrix_parent_inverse
                    self.is_moved.cache_clear()

    def _fixtures_with_moved_parts(self) -> list[str]:
        parts = self.members.parts
        fixtures = {name for name, part in self.planned.items() if part.fixture and name in parts}
        below = (part for part in self.planned.values() if part.parent in fixtures and not part.fixture)
        return sorted({part.parent for part in below if part.name in parts and self.is_moved(part.name)})

    def _applied(self, name: str, obj: Object) -> Matrix | None:
        before = self._before_apply(name)
        return before and obj.matrix_basis.inverted_safe() @ before
