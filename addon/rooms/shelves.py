"""Collections: one for each room, and the two shelves that hold those."""

import bpy
from bpy.types import Collection, Scene

from .census import OWN_COLLECTION, SHELF

CANDIDATES, KEPT = "Puzzle Candidates", "Puzzle Rooms"


def as_name(text: str) -> str:
    """An id may hold what Blender refuses in a name."""
    return text.encode(errors="replace").decode().replace("\0", " ")


def own_collection(name: str) -> Collection:
    collection = bpy.data.collections.new(as_name(name))
    collection[OWN_COLLECTION] = True
    return collection


def find_shelf(scene: Scene, name: str) -> Collection | None:
    level = list(scene.collection.children)
    for collection in level:  # breadth first, since a shelf is near the top and may hold hundreds
        if collection.get(SHELF) == name and not collection.library:
            return collection
        if SHELF not in collection:
            level += collection.children
    return None


def shelf(scene: Scene, name: str) -> Collection:
    found = find_shelf(scene, name)
    if found is None:
        found = bpy.data.collections.new(name)
        found[SHELF] = name
        scene.collection.children.link(found)
    return found


def drop_empty_shelves(scene: Scene) -> None:
    for name in (CANDIDATES, KEPT):
        if (found := find_shelf(scene, name)) and not found.children and not found.objects:
            bpy.data.collections.remove(found)
