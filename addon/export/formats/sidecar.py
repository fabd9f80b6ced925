"""What an engine needs besides the board. Lengths are in metres on glTF's axes, measured from the room's root."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bpy.types import Object

from ....solver_core.analysis.analyse import hints
from ....solver_core.fields import Json
from ....solver_core.interface.roles import PLAYABLE
from ....solver_core.interface.verdict import Verdict
from ....solver_core.packs.puzzle import Puzzle
from ....solver_core.packs.words import WORDS, room_words
from ...layouts.architecture.doors import door_views
from ...layouts.modes.boards import BOARD, BoardLayout
from ...layouts.parts import GONE
from ...layouts.views import Choice
from ..staging.colliders import Collider
from ..staging.staged import Staged
from .table import table_of, y_up

VERSION = 1
OPPOSITE_SIDES = {"left": "right", "right": "left"}


def of_puzzle(puzzle: Puzzle, verdict: Verdict, staged: Staged) -> Json:
    """Gives the mode's own keys, the room's words, and hints that name things as a player sees them."""
    layout = staged.layout
    record: Json = puzzle.mode.rules.sidecar_keys(puzzle.board)
    named = replace(puzzle, board=layout.named_board())
    sentences = [_as_seen(layout.reworded(hint), staged) for hint in hints(named, proven=verdict)]
    return record | {WORDS: room_words(puzzle), "hints": sentences}


def reasons_of(staged: Staged) -> list[Json]:
    """Gives the `reasons` of a table's hints, which name things as a player sees them."""
    layout = staged.layout
    places = {action.move: place for place, action in enumerate(layout.table.actions())}
    return [
        {
            "action": places[reason.move],
            "nudge": _as_seen(layout.reworded(reason.nudge), staged),
            "text": _as_seen(layout.reworded(reason.text), staged),
        }
        for reason in staged.room.puzzle.mode.parts.play.reasons(layout.board)
    ]


def _as_seen(text: str, staged: Staged) -> str:
    """Rewords a text about the board if the room is mirrored: left and right swap, and so does the order of columns."""
    if not staged.mirrored and not staged.root.matrix_world.is_negative:
        return text
    columns = staged.layout.grid.width if isinstance(staged.layout, BoardLayout) else 0
    text = re.sub(r"\b(left|right)\b", lambda side: OPPOSITE_SIDES[side[0]], text)
    return re.sub(r"\b(column |r\d+c)(\d+)", lambda column: f"{column[1]}{columns + 1 - int(column[2])}", text)


def of_room(staged: Staged, colliders: Sequence[Collider]) -> Json:
    """Gives the keys that describe the nodes of a room's model."""
    record: Json = {
        "root": staged.root.name,
        "parts": list(_gameplay_parts(staged)),
        "solution": list(_steps(staged)),
        "indicators": list(_indicators(staged)),
        "colliders": of_colliders(colliders),
        "table": table_of(staged, colliders),
    }
    board = next((obj for part, obj in staged.parts.items() if part.name == BOARD), None)
    if isinstance(staged.layout, BoardLayout) and board:
        record["grid"] = _grid(staged, board)
    return record


def of_colliders(colliders: Sequence[Collider]) -> list[Json]:
    """Lists the colliders of a room or a level."""
    return [{"node": each.name, "kind": each.kind, "of": each.part.name} for each in colliders]


def _gameplay_parts(staged: Staged) -> Iterable[Json]:
    for part, obj in staged.parts.items():
        if part.role:
            position = y_up(obj.matrix_world.translation)
            yield {"node": obj.name, "role": part.role, "index": part.number, "position": position}


def _grid(staged: Staged, board: Object) -> Json:
    """Says where a board's cells are: the middle of the first, and the step to the next along each axis."""
    layout = staged.layout
    assert isinstance(layout, BoardLayout)
    corner_cells = ((0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1))
    first, *neighbours = (board.matrix_world @ staged.node_point(layout.centre(*cell)) for cell in corner_cells)
    cell_size = (neighbours[0] - first).length
    axes = 3 if layout.grid.depth > 1 else 2
    cells = layout.grid.size[:axes]
    return {
        "node": board.name,
        "cells": cells,
        "cell_size": round(cell_size, 4),
        "size": [round(count * cell_size, 4) for count in cells],
        "origin": y_up(first),
        "steps": [y_up(neighbour - first) for neighbour in neighbours[:axes]],
    }


def _steps(staged: Staged) -> Iterable[Json]:
    puzzle = staged.room.puzzle
    nodes = {part.number: obj.name for part, obj in staged.parts.items() if part.role in PLAYABLE}
    for move, stored in zip(puzzle.verdict.solution, puzzle.entry["verdict"]["solution"] or ()):
        node = nodes.get(stored["piece"] if isinstance(stored, dict) else stored)
        name = _as_seen(puzzle.mode.rules.name_move(puzzle.board, move), staged)
        yield {"move": stored, "name": name, "node": node}


def _indicators(staged: Staged) -> Iterable[Json]:
    """Lists the lights, beams and handles that show a part's state."""
    names = {
        view.part for view in (*staged.layout.views, *door_views(staged.layout.look.theme)) if isinstance(view, Choice)
    }
    for part, obj in staged.parts.items():
        if part.name in names:
            yield {"node": obj.name, "of": part.parent, "visible": min(part.pose.scale) > GONE[0]}
