"""The order of the rooms, which is that of the list and of a saved pack."""

from itertools import accumulate

from .room import Room
from .scene_index import SceneIndex


def move(room: Room, to: Room, scene_index: SceneIndex) -> None:
    """Gives `room` the place of `to`. Only the rooms between them change, unless some share a number."""
    rooms = list(scene_index.rooms)
    numbers = accumulate((each.metadata.order for each in scene_index.rooms), lambda last, order: max(last + 1, order))
    rooms.insert(scene_index.rooms.index(to), rooms.pop(rooms.index(room)))
    changes = [(each, number) for each, number in zip(rooms, numbers) if each.metadata.order != number]
    for each, _ in changes:
        each.check_editable()
    for each, number in changes:
        each.set_metadata(order=number)
