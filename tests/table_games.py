"""Games that `Session` has played, for the table and for each run-time to repeat."""

import json
import random

import bpy  # noqa: F401  (it provides mathutils)
from exported import pack_of

from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.modes import MODES
from puzzle_rooms.solver_core.packs.pack import Pack
from puzzle_rooms.solver_core.play.session import Session

DIRECTIONS = ("left", "right", "up", "down")
TYPED = {
    "paths": {
        "mode": "klotski",
        "board": {
            "width": 4, "height": 4, "shape": "###./####/####/####", "counting": "paths", "target": [3, 3],
            "checkpoints": [[0, 0]], "obstacles": [[0, 3]],
            "pieces": [
                {"x": 0, "y": 0, "w": 1, "h": 1, "hero": True},
                {"x": 1, "y": 1, "w": 2, "h": 2, "shape": "##/#."},
                {"x": 3, "y": 3, "w": 1, "h": 1},
            ],
        },
    },
    "holes": {
        "mode": "lights_out",
        "board": {"width": 3, "height": 2, "shape": "#.#/###", "start": [1, 0, 1, 1, 0, 1], "goal": [0] * 6},
    },
    "idle lever": {"mode": "classic", "board": {"start": [1, 1], "goal": [0, 0], "switches": [[0], [], [0, 1], [1]]}},
    'a "snake" 100%': {  # it faces its own tail, and behind that a block
        "mode": "clear",
        "board": {
            "width": 5, "height": 3,
            "pieces": [
                {"cells": [[2, 0, 0], [2, 1, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0], [1, 0, 0]],
                 "direction": "right", "snake": True},
                {"cells": [[3, 0, 0], [3, 1, 0]], "direction": "down"},
                {"cells": [[4, 0, 0]], "direction": "up"},
            ],
        },
    },
    "lattice": {
        "mode": "clear",
        "board": {
            "width": 3, "height": 3, "depth": 3,
            "pieces": [
                {"cells": [[0, 0, 1], [0, 0, 0], [1, 0, 0], [1, 0, 1]], "direction": "in", "snake": True},
                {"cells": [[1, 0, 2], [2, 0, 2]], "direction": "down"},
                {"cells": [[2, 2, 2]], "direction": "out"},
            ],
        },
    },
}  # fmt: skip


def typed_puzzles():
    entries = [{"id": name} | entry for name, entry in TYPED.items()]
    return Pack.parse(json.dumps({"format": "puzzle-rooms", "version": 2, "puzzles": entries})).puzzles


def every_kind():
    return Pack([*pack_of(*MODES).puzzles, *typed_puzzles()])


def as_item(move):
    return move._asdict() if hasattr(move, "_asdict") else move


def wandering(puzzle, seed, length=80):
    """Legal moves, blocked ones and undos (None), each with how the game then stands."""
    dice = random.Random(seed)
    session = Session(puzzle)
    table = layout_of(puzzle, Look()).table
    board = puzzle.entry["board"]
    for _ in range(length):
        move = dice.randrange(len(board.get("pieces") or board.get("switches") or board["start"]))
        if puzzle.mode.name in ("gridlock", "klotski"):
            move = {"piece": move, "direction": dice.choice(DIRECTIONS), "distance": dice.choice([1, 1, 2, 3])}
        if session.moves() and dice.random() < 0.5:
            move = as_item(dice.choice(session.moves()))
        if dice.random() < 0.2:
            move = None
        made = session.undo() if move is None else session.move(move)
        values = table.values(session.position, session.played)
        yield {"move": move, "made": made, "solved": session.solved, "count": session.move_count, "values": values}
