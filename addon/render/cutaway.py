"""Which parts of a room a preview leaves out, so that the camera sees the puzzle."""

from typing import Any

from bpy.types import Object
from mathutils import Vector

from .subjects import RoomSubject
from .views import corners_of, subject_of

MOST_HIDDEN = 0.25  # the share of the puzzle that one wall or piece of dressing may hide
MOST_TESTED = 100  # of the puzzle's parts, for being hidden
ABOVE_FLOOR = 0.05  # metres; plates are sunk into the floor, which does not hide them
WALL_ZONE = 0.45  # metres; a part whose middle is nearer than this to a wall belongs to that wall


def cutaway_parts(staged: RoomSubject) -> list[Object]:
    """Lists the ceiling and the front wall."""
    return [obj for part, obj in staged.parts.items() if part.cutaway and obj.type != "LIGHT"]


def in_the_way(staged: RoomSubject, eye: Vector) -> set[Object]:
    """Returns all that is left out for a camera that looks in from `eye`."""
    return {*cutaway_parts(staged), *walls_before(staged, eye), *obstacles(staged, eye)}


def walls_before(staged: RoomSubject, eye: Vector) -> list[Object]:
    """Lists the side and back walls that a camera at `eye` would see from behind, with the door and the porch."""
    left, right, _, _ = staged.layout.extent()
    subject = set(subject_of(staged))
    found = []
    for part, obj in staged.parts.items():
        if obj.type == "MESH" and part.name != "Floor" and (part.shell or obj not in subject):
            x, y, _ = corners_of([obj]).mean(axis=0)
            beside = (eye.x < left and x < left + WALL_ZONE) or (eye.x > right and x > right - WALL_ZONE)
            if beside or (eye.y > 0 and y > -WALL_ZONE):
                found.append(obj)
    return found


def obstacles(staged: RoomSubject, eye: Vector) -> list[Object]:
    """Lists what hides much of the puzzle from `eye`, such as a ceiling or a fourth wall of the artist's."""
    subject = subject_of(staged)
    fixtures = {obj for part, obj in staged.parts.items() if not part.shell}
    meshes = [obj for obj in set(staged.collection.objects) - fixtures if obj.type == "MESH" and obj.dimensions.length]
    targets = _middles_of(subject[:: 1 + len(subject) // MOST_TESTED])
    found = [obj for obj in meshes if _count_hidden(obj, eye, targets) > MOST_HIDDEN * len(targets)]
    if not staged.room.look.shell:  # without its wall, a door at the edge of the frame would float
        found += set(staged.parts.values()) - set(subject)
    return found


def _middles_of(objects: list[Object]) -> list[Vector]:
    middles = (corners_of([obj]).mean(axis=0) for obj in objects)
    return [Vector((x, y, max(z, ABOVE_FLOOR))) for x, y, z in middles]


def _count_hidden(obj: Object, eye: Vector, targets: list[Vector]) -> int:
    """Counts the targets that an object hides from `eye`."""
    to_local = obj.matrix_world.inverted_safe()
    start = to_local @ eye
    ways = [to_local @ target - start for target in targets]
    hits: list[Any] = [obj.ray_cast(start, way.normalized(), distance=way.length) for way in ways]
    return sum(is_hit for is_hit, *_ in hits)
