"""Editing a board of states and switches: what Classic and Ordered share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Protocol, TypeVar

from ...errors import InputError
from ...interface.editing.editor import OFF, ON, Button, Change, Editor, Focus, Row, Section, with_item
from ...interface.roles import Role
from ...labels import counted, letter

REMOVE = "×"


@dataclass(frozen=True)
class SwitchBoard(Protocol):
    start: tuple[int, ...]
    goal: tuple[int, ...]
    switches: tuple[Any, ...]


Board = TypeVar("Board", bound=SwitchBoard)


class SwitchEditor(Editor[Board]):
    nouns: ClassVar[dict[Role, str]]
    most: ClassVar[dict[Role, int]]
    blank: ClassVar[object]  # a switch that does nothing

    @abstractmethod
    def tables(self, board: Board) -> Iterator[Section]:
        """Yields the tables of buttons that wire switches to states."""

    @abstractmethod
    def without_state(self, switch: Any, state: int) -> object:
        """Returns the switch as it is once that state is removed."""

    def sections(self, board: Board, focus: Focus) -> Iterator[Section]:
        adders = [
            Button(f"add {noun}", f"Add {noun.title()}", f"Add a {noun}, not yet wired", partial(self.add, board, role))
            for role, noun in self.nouns.items()
        ]
        yield Section("", [Row("", adders)])
        yield from self.tables(board)

    def value_rows(self, board: Board) -> Iterator[Row]:
        noun = self.nouns[Role.STATE]
        for key in ("start", "goal"):
            buttons = [
                Button(
                    f"{key} {state + 1}",
                    ON if value else OFF,
                    f"Turn {noun} {state + 1} {'off' if value else 'on'} in the {key}",
                    partial(_flip_value, board, key, state),
                    bool(value),
                )
                for state, value in enumerate(getattr(board, key))
            ]
            yield Row(key.title(), buttons)

    def switch_row(self, board: Board, switch: int, buttons: list[Button]) -> Row:
        return Row(letter(switch), buttons, self._remover(board, Role.SWITCH, switch, letter(switch)))

    def removal_row(self, board: Board) -> Row:
        return Row("", [self._remover(board, Role.STATE, state, str(state + 1)) for state in range(len(board.start))])

    def _remover(self, board: Board, role: Role, index: int, label: str) -> Button:
        name = f"{self.nouns[role]} {label}"
        return Button(f"remove {name}", REMOVE, f"Remove {name}", partial(self.remove, board, role, index))

    def add(self, board: Board, role: Role) -> Change:
        """Adds a switch or a state. A new state starts at its goal, so that the puzzle stays solvable."""
        count = _count(board, role)
        if count >= self.most[role]:
            raise InputError(f"the limit is {counted(count, self.nouns[role])}")
        if role == Role.SWITCH:
            grown = replace(board, switches=(*board.switches, self.blank))
        else:
            grown = replace(board, start=(*board.start, board.goal[-1]), goal=(*board.goal, board.goal[-1]))
        return Change(grown, {role: [*range(count), None]})

    def remove(self, board: Board, role: Role, index: int) -> Change:
        kept = [at for at in range(_count(board, role)) if at != index]
        if not kept:
            raise InputError(f"a puzzle needs at least one {self.nouns[role]}")
        keys = ("switches",) if role == Role.SWITCH else ("start", "goal")
        board = replace(board, **{key: tuple(getattr(board, key)[at] for at in kept) for key in keys})
        if role == Role.STATE:
            board = replace(board, switches=tuple(self.without_state(switch, index) for switch in board.switches))
        return Change(board, {role: kept})


def renumbered(states: Iterable[int], removed: int) -> tuple[int, ...]:
    """Returns the states without the removed one, with the later ones moved down to close the gap."""
    return tuple(state - 1 if state > removed else state for state in states if state != removed)


def with_switch(board: SwitchBoard, index: int, switch: object) -> Change:
    return Change(replace(board, switches=with_item(board.switches, index, switch)))


def _count(board: SwitchBoard, role: Role) -> int:
    return len(board.switches if role == Role.SWITCH else board.start)


def _flip_value(board: SwitchBoard, key: str, state: int) -> Change:
    values = getattr(board, key)
    return Change(replace(board, **{key: with_item(values, state, 1 - values[state])}))
