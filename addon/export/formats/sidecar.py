"""What an engine needs besides the board. Lengths are in metres on glTF's axes, measured from the room's root."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bpy.types import Object

from ....solver_core.analysis.analyse import hints
from ....solver_core.fields import Json
from ....solver_core.interface.roles import PLAYABLE
from ....solver_core.interface.verdict import Verdict
from ....solver_core.packs.puzzle import Puzzle
from ...layouts.architecture.doors import door_views
from ...layouts.modes.base import AnyLayout
from ...layouts.modes.boards import BOARD, BoardLayout
from ...layouts.parts import GONE
from ...layouts.views import Choice
from ..staging.colliders import Collider
from ..staging.staged import Staged
from .table import table_of, y_up

VERSION = 1


def of_puzzle(puzzle: Puzzle, verdict: Verdict, layout: AnyLayout) -> Json:
    """Gives the mode's own keys, and hints that name things as a player sees them in this layout."""
    record: Json = puzzle.mode.rules.sidecar_keys(puzzle.board)
    named = replace(puzzle, board=layout.named_board())
    return record | {"hints": list(map(layout.reworded, hints(named, proven=verdict)))}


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
        yield {"move": stored, "name": puzzle.mode.rules.name_move(puzzle.board, move), "node": node}


def _indicators(staged: Staged) -> Iterable[Json]:
    """Lists the lights, beams and handles that show a part's state."""
    names = {
        view.part for view in (*staged.layout.views, *door_views(staged.layout.look.theme)) if isinstance(view, Choice)
    }
    for part, obj in staged.parts.items():
        if part.name in names:
            yield {"node": obj.name, "of": part.parent, "visible": min(part.pose.scale) > GONE[0]}
