"""Editing a board of states and switches: what Classic and Ordered share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from ..errors import InputError
from ..labels import counted, letter
from .controls import OFF, ON, Button, Change, Editor, Focus, Row, Section, with_item

REMOVE = "×"


class SwitchEditor(Editor[Any]):
    """Its boards are dataclasses with `start`, `goal` and `switches`."""

    nouns: ClassVar[dict[str, str]]  # by role
    most: ClassVar[dict[str, int]]
    blank: ClassVar[object]  # a switch that does nothing

    @abstractmethod
    def tables(self, board: Any) -> Iterator[Section]: ...

    @abstractmethod
    def without_state(self, switch: Any, state: int) -> Any: ...

    def sections(self, board: Any, focus: Focus) -> Iterator[Section]:
        adders = [
            Button(f"add {noun}", f"Add {noun.title()}", f"Add a {noun}, not yet wired", partial(self.add, board, role))
            for role, noun in self.nouns.items()
        ]
        yield Section("", [Row("", adders)])
        yield from self.tables(board)

    def value_rows(self, board: Any) -> Iterator[Row]:
        noun = self.nouns["state"]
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

    def switch_row(self, board: Any, switch: int, buttons: list[Button]) -> Row:
        return Row(letter(switch), buttons, self._remover(board, "switch", switch, letter(switch)))

    def removal_row(self, board: Any) -> Row:
        return Row("", [self._remover(board, "state", state, str(state + 1)) for state in range(len(board.start))])

    def _remover(self, board: Any, role: str, index: int, label: str) -> Button:
        name = f"{self.nouns[role]} {label}"
        return Button(f"remove {name}", REMOVE, f"Remove {name}", partial(self.remove, board, role, index))

    def add(self, board: Any, role: str) -> Change:
        """A new state starts at its goal, so that the puzzle stays solvable."""
        count = _count(board, role)
        if count >= self.most[role]:
            raise InputError(f"the limit is {counted(count, self.nouns[role])}")
        if role == "switch":
            grown = replace(board, switches=(*board.switches, self.blank))
        else:
            grown = replace(board, start=(*board.start, board.goal[-1]), goal=(*board.goal, board.goal[-1]))
        return Change(grown, {role: [*range(count), None]})

    def remove(self, board: Any, role: str, index: int) -> Change:
        kept = [at for at in range(_count(board, role)) if at != index]
        if not kept:
            raise InputError(f"a puzzle needs at least one {self.nouns[role]}")
        keys = ("switches",) if role == "switch" else ("start", "goal")
        board = replace(board, **{key: tuple(getattr(board, key)[at] for at in kept) for key in keys})
        if role == "state":
            board = replace(board, switches=tuple(self.without_state(switch, index) for switch in board.switches))
        return Change(board, {role: kept})


def renumbered(states: Iterable[int], removed: int) -> tuple[int, ...]:
    return tuple(state - (state > removed) for state in states if state != removed)


def with_switch(board: Any, index: int, switch: object) -> Change:
    return Change(replace(board, switches=with_item(board.switches, index, switch)))


def _count(board: Any, role: str) -> int:
    return len(board.switches if role == "switch" else board.start)


def _flip_value(board: Any, key: str, state: int) -> Change:
    values = getattr(board, key)
    return Change(replace(board, **{key: with_item(values, state, 1 - values[state])}))
