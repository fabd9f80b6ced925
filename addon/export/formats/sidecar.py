"""What an engine needs besides the board. Lengths are in metres on glTF's axes, measured from the room's root."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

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
    """Its hints name things as a player sees them in this layout."""
    record: Json = puzzle.mode.rules.sidecar_keys(puzzle.board)
    named = replace(puzzle, board=layout.named_board())
    return record | {"hints": list(map(layout.reworded, hints(named, proven=verdict)))}


def of_room(staged: Staged, colliders: Sequence[Collider]) -> Json:
    layout = staged.layout
    parts = staged.parts
    record: Json = {
        "root": staged.room.root.name,
        "parts": [
            {
                "node": obj.name,
                "role": part.role,
                "index": part.number,
                "position": y_up(obj.matrix_world.translation),
            }
            for part, obj in parts.items()
            if part.role
        ],
        "solution": list(_steps(staged)),
        "indicators": list(_indicators(staged)),
        "colliders": [{"node": each.name, "kind": each.kind, "of": each.part.name} for each in colliders],
        "table": table_of(staged, colliders),
    }
    board = next((obj for part, obj in parts.items() if part.name == BOARD), None)
    if isinstance(layout, BoardLayout) and board:
        first, *others = (
            board.matrix_world @ staged.node_point(layout.centre(*cell))
            for cell in ((0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1))
        )
        size = (others[0] - first).length
        cells = layout.grid.size[: 2 + (layout.grid.depth > 1)]
        record["grid"] = {
            "node": board.name,
            "cells": cells,
            "cell_size": round(size, 4),
            "size": [round(count * size, 4) for count in cells],
            "origin": y_up(first),
            "steps": [y_up(other - first) for other in others[: len(cells)]],
        }
    return record


def _steps(staged: Staged) -> Iterable[Json]:
    puzzle = staged.room.puzzle
    nodes = {part.number: obj.name for part, obj in staged.parts.items() if part.role in PLAYABLE}
    for move, stored in zip(puzzle.verdict.solution, puzzle.entry["verdict"]["solution"] or ()):
        node = nodes.get(stored["piece"] if isinstance(stored, dict) else stored)
        yield {"move": stored, "name": puzzle.mode.rules.name_move(puzzle.board, move), "node": node}


def _indicators(staged: Staged) -> Iterable[Json]:
    """The lights, beams and handles that show a part's state."""
    names = {
        view.part for view in (*staged.layout.views, *door_views(staged.layout.look.theme)) if isinstance(view, Choice)
    }
    for part, obj in staged.parts.items():
        if part.name in names:
            yield {"node": obj.name, "of": part.parent, "visible": min(part.pose.scale) > GONE[0]}
