"""Games that have gone astray, with what `Session.hint` says of them, for the hint data and for each run-time."""

import json
import random
from functools import cache

import pytest
from exported import run
from table_games import TYPED, as_item

from puzzle_rooms.solver_core.modes import MODES
from puzzle_rooms.solver_core.packs.pack import Pack
from puzzle_rooms.solver_core.play.session import Session


def klotski(rows, target, **more):
    """A tray whose hero is A."""
    cells = {}
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            cells.setdefault(letter, []).append((x, y))
    pieces = []
    for letter in sorted(cells.keys() - {"."}):
        columns, lines = (range(min(axis), max(axis) + 1) for axis in zip(*cells[letter]))
        shape = "/".join("".join("#" if rows[y][x] == letter else "." for x in columns) for y in lines)
        box = {"x": columns[0], "y": lines[0], "w": len(columns), "h": len(lines), "hero": letter == "A"}
        pieces.append(box | ({"shape": shape} if "." in shape else {}))
    return {
        "mode": "klotski",
        "board": {"width": len(rows[0]), "height": len(rows), "pieces": pieces, "target": target} | more,
    }


def gridlock(rows, **more):
    board = klotski(rows, None, **more)["board"]
    del board["target"]
    return {"mode": "gridlock", "board": board | {"exit": {"side": "right", "index": 2}}}


def grid(mode, width, height, **more):
    """A grid that has been scrambled by seeded presses."""
    rules = MODES[mode].rules
    board = {"width": width, "height": height, "start": [0] * width * height, "goal": [0] * width * height} | more
    read = rules.read_board(board)
    position = read.start
    for move in random.Random(mode).choices(rules.moves(read, position), k=9):
        position = rules.apply(read, position, move)
    return {"mode": mode, "board": board | {"start": list(position)}}


def classic(states, levers):
    dice = random.Random(levers)
    switches = [sorted(dice.sample(range(states), 2)) for _ in range(levers)]
    start = [sum(state in switch for switch in switches[:5]) % 2 for state in range(states)]
    return {"mode": "classic", "board": {"start": start, "goal": [0] * states, "switches": switches}}


def ordered(*traps):
    chain = [{"needs_on": [state], "turns_on": [state + 1]} for state in range(5)]
    return {"mode": "ordered", "board": {"start": [1, 0, 0, 0, 0, 0], "goal": [1] * 6, "switches": [*chain, *traps]}}


BOARDS = {
    "bent, with paths": TYPED["paths"],
    "twins": klotski(["BAAC", "BAAC", "DE.F", "..G."], [1, 2]),
    "twins, with paths": klotski(["BAAC", "BAAC", "DE.F", "...."], [0, 2], counting="paths"),
    "hero with twins": klotski(["ABC", "DEE", "..E"], [2, 2]),
    "cars": gridlock(["..BCC.", "..B.D.", "AAB.D.", "EEFF.G", ".H...G", ".H.II."], checkpoints=[[0, 5]]),
    "dead ends": ordered({"turns_off": [1, 3]}, {"needs_off": [3], "needs_on": [2], "turns_on": [5], "turns_off": [0]}),
    "no dead ends": ordered({"turns_off": [1, 3]}),
    "some solutions": classic(8, 12),
    "few positions": classic(8, 24),
    "lights": grid("lights_out", 4, 4),
    "islands": grid("lights_out", 8, 7, shape="/".join(["##.##.##", "........"] * 3 + ["##.##.##"])),
    "three shades": grid("trilight", 5, 5),
    "snake": TYPED['a "snake" 100%'],
}  # fmt: skip
CRAMPED = {"twins, with paths": 400, "cars": 150, "dead ends": 8}  # with how many positions their data is let hold


def pack_of_boards(names):
    entries = [{"id": name} | BOARDS[name] for name in names]
    return Pack.parse(json.dumps({"format": "puzzle-rooms", "version": 2, "puzzles": entries}))


def sessions_astray(puzzle, count):
    """Yields a session after each of so many seeded runs of aimless moves, none of which wins."""
    session = Session(puzzle)
    for seed in range(count):
        dice = random.Random(f"{puzzle.id} {seed}")
        session.reset()
        for _ in range(dice.randrange(25)):
            if moves := session.moves():
                session.move(dice.choice(moves))
            if session.solved:
                session.undo()
        yield session


@cache
def games_of(name):
    [puzzle] = pack_of_boards([name]).puzzles
    games = []
    for session in sessions_astray(puzzle, 8):
        hint = session.hint()
        moves = list(map(as_item, session.played))
        for _ in range(hint.undo):
            session.undo()
        games.append({"moves": moves, "best": {"undone": hint.undo, "added": session.hint().moves_left}})
    return games


def export_hint_games(folder, engine):
    """Exports the boards as usual, with too little room for their data, and with that data damaged. Lists the games."""
    plain = {"engine": engine, "look": {"dressing": "none", "enclosed": False}}
    run(pack_of_boards(BOARDS), folder / "whole", **plain)
    for name, most in CRAMPED.items():
        with pytest.MonkeyPatch.context() as patch:
            for family in ("sliding", "ordered"):
                patch.setattr(f"puzzle_rooms.solver_core.modes.{family}.table.MOST_POSITIONS", most)
            run(pack_of_boards([name]), folder / "cramped", **plain)
    (folder / "stale").mkdir()
    for path in (folder / "cramped").glob("*.*"):
        source = folder / "whole" / path.name if path.suffix == ".json" else path
        (folder / "stale" / path.name).write_bytes(source.read_bytes())
    kinds = {"whole": BOARDS, "cramped": CRAMPED, "stale": CRAMPED}
    games = [{"stem": f"{kind}/{name}"} | game for kind in kinds for name in kinds[kind] for game in games_of(name)]
    (folder / "games.json").write_text(json.dumps(games))
    return games


def check_followed(games, results):
    """`results` say for each game whether its hints won it, and how many moves they undid and then added."""
    assert [result.pop("won") for result in results] == [True] * len(games)
    undone = dict.fromkeys(("whole", "cramped", "stale"), 0)
    for game, result in zip(games, results):
        kind, name = game["stem"].split("/")
        if kind == "whole":
            assert result == game["best"], game
        if name in CRAMPED:
            undone[kind] += result["undone"]
    assert 0 < undone["whole"] < undone["cramped"] < undone["stale"]
