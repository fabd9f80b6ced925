import json

import pytest
from exported import record_of, run
from table_games import as_item, every_kind, wandering

from puzzle_rooms.addon.export.formats.table import channels_of
from puzzle_rooms.addon.export.names import file_stems
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.layouts.reading import matrix_of
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.packs.pack import Pack

LOOK = {"grids_on": "floor", "theme": "mixed"}
SHARE = 0.4  # of a move's time, at which the parts are compared with Blender's


def motions(puzzle):
    """The solution, with where Blender's play has the parts during each move and after it."""
    layout = layout_of(puzzle, Look(**LOOK))
    position = layout.rules.start(layout.board)
    solution = puzzle.verdict.solution
    for done, move in enumerate(solution):
        motion = layout.motion(position, solution[:done], move)
        won = layout.opening().at(1) if done == len(solution) - 1 else {}
        during, after = (
            {name: channels_of(matrix_of(pose)) for name, pose in poses.items()}
            for poses in (motion.at(SHARE), motion.at(1) | won)
        )
        yield {"move": as_item(move), "seconds": SHARE * motion.seconds, "during": during, "after": after}
        position = layout.rules.apply(layout.board, position, move)


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A game whose level has a room of every kind, and games.json, which says how each must play."""
    folder = tmp_path_factory.mktemp("project")
    pack = every_kind()
    run(pack, folder, engine="godot", game=True, level="hub", look=LOOK)
    games = []
    stems = file_stems(puzzle.id for puzzle in pack.puzzles)
    for stem in (stems[puzzle.id] for puzzle in pack.puzzles):
        [puzzle] = Pack.read(folder / f"{stem}.json").puzzles
        assert not record_of(folder / f"{stem}.json")["problems"]
        game = {"id": puzzle.id, "stem": stem, "par": puzzle.verdict.par, "solution": list(motions(puzzle))}
        games.append(game | {"wandering": list(wandering(puzzle, 1))})
    (folder / "games.json").write_text(json.dumps(games))
    return folder
