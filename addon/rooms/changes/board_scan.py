"""How a room's objects stand now, compared with its stored board."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bpy.types import Object

from ....solver_core.errors import PuzzleError
from ....solver_core.interface.editing.cell_editor import BoardItem, Misplaced
from ....solver_core.interface.editing.editor import Change, Focus
from ....solver_core.interface.roles import PartRef, Role
from ...common.steps import Steps, finished, first_found
from ...layouts.modes import layout_of, parts_of
from ...layouts.modes.boards import BOARD, BoardLayout
from ...layouts.parts import Part
from ...layouts.reading import matrix_of
from ..rest_poses import is_played
from ..room import Room, SceneError
from ..scene_index import PART, ROLE, SceneIndex, relative_matrix
from .part_faults import PartFaults


class BoardDifference(NamedTuple):
    """How the geometry differs from the stored board."""

    words: str = ""
    unread: bool = False  # the artist has changed the board, and any rebuild would undo that
    fault: bool = False  # it cannot be read as it stands


class BoardScan:
    """Reads one room's objects against its stored board. It lasts for one operation, as a SceneIndex does."""

    def __init__(self, room: Room, scene_index: SceneIndex) -> None:
        self.room = room
        self.scene_index = scene_index
        self.puzzle = room.puzzle
        self.members = scene_index.members(room)
        layout = layout_of(self.puzzle, room.look)
        self.parts = {part.name: part for part in parts_of(self.puzzle, room.look)}
        self.reader = None
        if layout.reader and isinstance(layout, BoardLayout):
            self.reader = layout.reader(self.puzzle, layout.cell, layout.centre(0, 0, 0))
        self.faults = PartFaults(self.parts.values(), self.members)
        self.objects: list[tuple[BoardItem, Object]] = []  # as far as `read` came

    @cached_property
    def by_role(self) -> dict[PartRef, Part]:
        return {(part.role, part.number): part for part in self.parts.values() if part.role}

    @cached_property
    def _below(self) -> dict[str, list[Part]]:
        below = defaultdict(list)
        for part in self.parts.values():
            below[part.parent].append(part)
        return below

    def part_of(self, obj: Object | None) -> Part | None:
        """Returns the part that an object is, or is a copy of."""
        return self.parts.get(str(obj.get(PART))) if obj else None

    def family(self, obj: Object) -> dict[str, Object]:
        """Returns the parts that belong to a part, or the copies of them that were duplicated with a copy."""
        parts = self.members.parts
        names = [part.name for part in self._below[obj[PART]]]
        own = {name: parts[name] for name in names if name in parts and parts.get(obj[PART]) == obj}
        hanging = {str(each.get(PART)): each for each in self.scene_index.children[obj]}
        found = own | hanging | {name: each for name, each in own.items() if each.parent == obj}
        return {name: found[name] for name in names if name in found}

    @cached_property
    def copies(self) -> list[Object]:
        """The artist's duplicates of what stands on the board."""
        copies = (obj for obj in self.members.dressing if (part := self.part_of(obj)) and part.role and not obj.library)
        return sorted((obj for obj in copies if self.reader and obj[PART] != "Door"), key=lambda obj: obj.name)

    def check_still(self) -> None:
        """Raises SceneError while something else drives the transforms, which then say nothing about the board."""
        check_ready_for_edits(self.room)
        if self.reader is None:
            return
        for name, obj in self.members.parts.items():
            if _is_animated(obj) and name in self.parts and self.parts[name].role and not self.parts[name].fixture:
                raise SceneError(f"{obj.name} has animation keys; remove them before you edit the board")

    @property
    def board(self) -> Object:
        if BOARD not in self.members.parts:
            raise SceneError("The board itself was deleted; press Rebuild")
        return self.members.parts[BOARD]

    def read(self) -> Change:
        """Returns the board as it stands in the scene, or raises Misplaced."""
        items = self.read_items()
        change: Change = self.reader.editor.arranged(self.puzzle.board, items)
        return change

    def read_items(self) -> Sequence[BoardItem]:
        """Returns what stands on the board, unchecked, and lists it in `objects` in the order of its new indices."""
        if self.reader is None:
            raise SceneError(
                f"Where things stand means nothing to a {self.puzzle.mode.label} puzzle; use the Edit panel"
            )
        editor = self.reader.editor
        board = self.board
        parts = self.members.parts
        stored = {self.by_role[item.role, item.origin].name: item for item in editor.items(self.puzzle.board)}
        self.objects = [(item, parts[name]) for name, item in stored.items() if name in parts]
        self.objects += [(stored[obj[PART]]._replace(copy=True), obj) for obj in self.copies if obj[PART] in stored]
        for at, (item, obj) in enumerate(self.objects):
            self.objects[at] = self._read_item(item, obj, board), obj
        holders = {id(item): obj for item, obj in self.objects}  # two copies on one spot are equal
        items = editor.in_new_order([item for item, _ in self.objects])
        self.objects = [(item, holders[id(item)]) for item in items]
        return items

    def _read_item(self, item: BoardItem, obj: Object, board: Object) -> BoardItem:
        """Returns an item of the stored board as its object, or a copy of that, stands now."""
        name = obj[PART]
        if not item.copy and self._are_as_built([name, *(part.name for part in self._below[name])]):
            return item
        family = self.family(obj)
        children = [relative_matrix(child, obj) for child in family.values() if child.parent == obj]
        as_built = [matrix_of(part.pose) for part in self._below[name]]  # Shift+D leaves children behind
        return self.reader.read(item, self.parts[name].pose, relative_matrix(obj, board), children or as_built)

    def culprits(self, error: Misplaced) -> list[Object]:
        """Returns the objects that an error is about. Two copies on one spot are equal, so this goes by identity."""
        return list(dict.fromkeys(obj for each in error.items for item, obj in self.objects if item is each))

    def difference(self) -> BoardDifference:
        return finished(self.comparing())

    def comparing(self) -> Steps[BoardDifference]:
        """Finds the `difference` in steps."""
        faulty = yield from first_found(lambda name: self._fault(self.parts[name]) and name, self.parts)
        if (moves := self._unread_moves()).unread or not faulty:
            return moves
        return BoardDifference(f"The scene differs from the stored board: {faulty} {self._fault(self.parts[faulty])}")

    def _unread_moves(self) -> BoardDifference:
        try:
            if self.reader and not self._stands_as_built() and self.read().board != self.puzzle.board:
                return BoardDifference("The scene differs from the stored board", unread=True)
        except PuzzleError as error:
            return BoardDifference(f"The scene differs from the stored board: {error}", unread=True, fault=True)
        return BoardDifference()

    def _stands_as_built(self) -> bool:
        """Returns whether nothing on the board was moved, deleted or duplicated, so that it need not be read."""
        names = [name for name, part in self.parts.items() if part.role or self.faults.role_above(part)]
        return BOARD in self.members.parts and not self.copies and self._are_as_built(names)

    def _are_as_built(self, names: Sequence[str]) -> bool:
        standing = self.members.parts
        return all(name in standing and not self.faults.is_moved(name) for name in names)

    def _fault(self, part: Part) -> str:
        if part.shell:
            return ""
        if part.name not in self.members.parts:  # a room of an earlier version may never have had a decoration
            return "is missing" if part.role or part.name in self.members.built.parts else ""
        if self.faults.is_hidden(part, self.scene_index):
            return "is hidden in renders"
        if self.faults.shows_something_else(part):
            return "has a mesh that shows something else"
        is_misplaced = not _is_animated(self.members.parts[part.name]) and self.faults.is_misplaced(part)
        return "is out of place" if is_misplaced else ""

    def has_unread_moves(self) -> bool:
        """Returns whether the artist has arranged a board that only the scene holds."""
        if self.room.is_proven:
            return self._unread_moves().unread
        pieces = (name for name, obj in self.members.parts.items() if obj.get(ROLE) == Role.PIECE.value)
        return any(map(self.members.is_moved, pieces))

    def owner(self, obj: Object | None) -> Object | None:
        """Returns the part with a role that `obj` is or hangs on."""
        while obj and not ((part := self.part_of(obj)) and part.role):
            obj = obj.parent
        return obj

    def focus(self, obj: Object | None) -> Focus:
        """Returns the editor's focus: the owner of `obj`, and the cell nearest to the 3D cursor."""
        part = self.part_of(self.owner(obj))
        focus = Focus(part.role, part.number) if part else Focus()
        if self.reader and BOARD in self.members.parts:
            cursor = relative_matrix(self.board, None).inverted_safe() @ self.scene_index.scene.cursor.location
            return focus._replace(near=self.reader.nearest(self.reader.to_cells @ cursor))
        return focus


def check_ready_for_edits(room: Room) -> None:
    """Raises SceneError for a room that cannot be edited now, whatever its objects show."""
    room.check_editable()
    if is_played(room):
        raise SceneError("The room is being played; leave play to edit it")
    if not room.is_proven:
        raise SceneError("The puzzle was changed by hand; verify it first")


def _is_animated(obj: Object) -> bool:
    data = obj.animation_data
    return bool(data and (data.action or data.nla_tracks or data.drivers))
