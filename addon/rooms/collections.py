"""Collections: one for each room, and the two groups (candidates and kept) that hold those."""

import bpy
from bpy.types import Collection, Scene

from .scene_index import GROUP_COLLECTION, OWN_COLLECTION

CANDIDATES = "Puzzle Candidates"
KEPT = "Puzzle Rooms"


def as_name(text: str) -> str:
    """Returns a text without what Blender refuses in a name, which an id may hold."""
    return text.encode(errors="replace").decode().replace("\0", " ")


def own_collection(name: str) -> Collection:
    """Makes a collection for one room, which is in no scene yet."""
    collection = bpy.data.collections.new(as_name(name))
    collection[OWN_COLLECTION] = True
    return collection


def find_group_collection(scene: Scene, name: str) -> Collection | None:
    level = list(scene.collection.children)
    for collection in level:  # breadth first, since a group is near the top and may hold hundreds
        if collection.get(GROUP_COLLECTION) == name and not collection.library:
            return collection
        if GROUP_COLLECTION not in collection:
            level += collection.children
    return None


def group_collection(scene: Scene, name: str) -> Collection:
    """Returns the scene's collection of candidates or of kept rooms, and makes it if there is none."""
    found = find_group_collection(scene, name)
    if found is None:
        found = bpy.data.collections.new(name)
        found[GROUP_COLLECTION] = name
        scene.collection.children.link(found)
    return found


def remove_empty_groups(scene: Scene) -> None:
    for name in (CANDIDATES, KEPT):
        if (found := find_group_collection(scene, name)) and not found.children and not found.objects:
            bpy.data.collections.remove(found)
