"""Suits a layout's parts to a studio's props: handles, beams and lights go to their sockets, and no trim covers them.

Layouts know only the built-in sockets. Play, animation and the engines' table follow a part from where it stands.
"""

from collections.abc import Sequence

from ...kit.mesh_cache import MeshCache
from ...layouts.parts import Part, Pose, socket_pose
from ..room import RoomMetadata

COVERS = {"wall_trim": "wall", "floor_inlay": "floor"}


def suited_to_kit(parts: Sequence[Part], meshes: MeshCache, metadata: RoomMetadata) -> list[Part]:
    """Returns the parts with those on a socket moved to the kit's, and without trim that would cover its props."""
    slots = {part.name: part.prop.slot for part in parts if part.prop}

    def moved(part: Part) -> Part:
        slot = slots[part.parent]
        own = Pose(*meshes.sockets(slot, metadata.seed_for(part.parent))[part.socket])
        channels = zip(part.pose.values, own.values, socket_pose(slot, part.socket).values)
        return part._replace(pose=Pose.of([value + (at - usual) for value, at, usual in channels]))

    covering = {trim for trim, slot in COVERS.items() if meshes.kit.variant(slot, 0).baked}
    kept = (part for part in parts if slots.get(part.name) not in covering)
    return [moved(part) if part.socket and meshes.kit.count(slots[part.parent]) else part for part in kept]
