"""The proof against the engine: the game's own player follows the routes and short cuts of random blockouts."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from blockouts import Blockout, random_world

from puzzle_rooms.solver_core.levels.proof.prove import prove
from puzzle_rooms.solver_core.levels.proof.result import FaultKind, Waypoint

GODOT = os.environ.get("GODOT") or shutil.which("godot")
pytestmark = pytest.mark.skipif(not GODOT, reason="needs Godot 4, on the PATH or in GODOT")
RUNTIME = Path(__file__).parents[2] / "runtimes" / "godot"
SEEDS = range(*map(int, os.environ.get("BLOCKOUT_SEEDS", "0 8").split()))  # a wider range makes it a long test


def y_up(points):
    return (np.asarray(points, float)[..., [0, 2, 1]] * (1, 1, -1)).tolist()


def described(world, way):
    solids = []
    for solid in world.solids:
        triangles = solid.all_triangles()
        corners = np.concatenate([triangles, triangles[:, ::-1]]).reshape(-1, 3)
        solids.append({"corners": y_up(corners), "open": y_up(solid.motions[-1][:3, 3])})
    steps = []
    for step in way:
        gates = world.gates_opened_by([step.solves])
        opens = [number for number, solid in enumerate(world.solids) if solid.gate in gates]
        steps.append({"to": y_up(step.point), "jumps": step.jumps, "opens": opens})
    return {"solids": solids, "way": steps, "player": world.player.for_engine(), "lowest": -10}


def follow(folder, cases):
    """Gives what became of the player on each pair of a world and a way."""
    shutil.copytree(RUNTIME / "game", folder / "game")
    shutil.copy(Path(__file__).with_name("follow_ways.gd"), folder)
    (folder / "project.godot").write_text("config_version=5\n" + os.environ.get("BLOCKOUT_PROJECT", ""))
    (folder / "ways.json").write_text(json.dumps([described(*case) for case in cases]))
    command = [GODOT, "--headless", "--path", folder, "--fixed-fps", "60", "--script", "follow_ways.gd"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120 + 20 * len(cases), check=False)
    assert "FOUND " in done.stdout and "ERROR" not in done.stderr, done.stdout + done.stderr
    return json.loads(done.stdout.partition("FOUND ")[2].splitlines()[0])


def test_the_player_follows_each_route_and_takes_each_short_cut(tmp_path):
    cases = {}
    for seed in SEEDS:
        world = random_world(seed)
        proof = prove(world)
        if not any(fault.kind in (FaultKind.NO_WAY, FaultKind.HIDDEN) for fault in proof.faults):
            cases[f"route {seed}"] = world, proof.route
        for fault in proof.faults:
            if fault.kind is FaultKind.SHORT_CUT and fault.is_certain:
                cases[f"short cut {seed}"] = world, fault.way
    assert {name.rpartition(" ")[0] for name in cases} == {"route", "short cut"}
    failed = {}
    for (name, (world, way)), found in zip(cases.items(), follow(tmp_path, list(cases.values()))):
        if found["stuck"] or found["rescued"] or np.linalg.norm(np.subtract(found["end"], y_up(world.finish))) > 1:
            failed[name] = found, y_up(way[found["stuck"] or -1].point)
    assert failed == {}


def test_the_player_can_do_what_the_proof_assumes_and_no_more(tmp_path):
    def ahead(build, jumps=0, floor=True):
        """The player goes north from y = 2 to y = 7, and jumps so many times on the way."""
        yard = Blockout(floor=floor)
        build(yard)
        stops = [Waypoint((0, 2.6, 0), jumps=True)] * jumps
        return yard.world(), [Waypoint((0, 2, 0)), *stops, Waypoint((0, 7, 0))]

    def block(height):
        return lambda yard: yard.box("Block", (-5, 5), (4, 8), (0, height))

    def trimmed_wall(yard):
        yard.box("Wall", (-5, 5), (3.2, 8), (0, 1.4))
        yard.box("Trim", (-5, 5), (3.1, 3.2), (0.6, 0.7))

    def stairs(yard):
        yard.stairs((-5, 5), 3, 10)
        yard.box("Landing", (-5, 5), (6, 8), (0, 1.7))

    def crevice(yard):
        for x in (-1, 1):
            corners = [(0.26 * x, 3, 0), (0.26 * x, 4, 0), (0.51 * x, 4, 4), (0.51 * x, 3, 4)]
            yard.mesh("Rock", [corners[:3], [corners[0], *corners[2:]]])
        yard.box("Wall", (-5, 5), (4, 8), (0, 1.6))

    def lift(height):
        return lambda yard: yard.gate(yard.box("Lift", (-1, 1), (3, 4), (-1, 0.05)), [0], (0, 0, height))

    def crack(width):
        return lambda yard: [yard.box("Ground", (-5, 5), ys, (-1, 0)) for ys in ((-8, 4), (4 + width, 8))]

    cases = {
        "step": ahead(block(0.3)),
        "high step": ahead(block(0.33)),
        "jump": ahead(block(0.88), jumps=1),
        "high jump": ahead(block(0.95), jumps=1),
        "slope": ahead(lambda yard: yard.ramp((-5, 5), 4, 8, (0, 4))),
        "cliff": ahead(lambda yard: yard.ramp((-5, 5), 3.5, 7.5, (0, 4.5)), jumps=1),
        "trim": ahead(trimmed_wall, jumps=1),
        "crevice": (ahead(crevice)[0], [Waypoint((0, y, 0), jumps=2 < y < 4) for y in (2, 2.1, 3.6, 7)]),
        "lift": (ahead(lift(2.5))[0], [Waypoint((0, 2, 0)), Waypoint((0, 3.5, 0), solves=0), Waypoint((0, 7, 0))]),
        "late lift": (ahead(lift(0.2))[0], [Waypoint((0, 2, 0)), Waypoint((0, 2.6, 0), solves=0), Waypoint((0, 7, 0))]),
        "stairs": ahead(stairs),
        "crack": ahead(crack(0.55), floor=False),
        "chasm": ahead(crack(2.5), floor=False),
    }
    found = dict(zip(cases, follow(tmp_path, list(cases.values()))))
    arrived = {name for name, each in found.items() if not (each["stuck"] or each["rescued"])}
    assert arrived == {"step", "jump", "slope", "lift", "stairs", "crack"}, found
    assert max(found[name]["highest"] for name in ("high jump", "cliff", "trim", "crevice")) < 0.92
    assert found["lift"]["highest"] == pytest.approx(2.55, abs=0.06)
    assert found["late lift"]["rescued"] and not found["late lift"]["stuck"]
    assert found["stairs"]["jolt"] < 0.06
    assert found["chasm"]["rescued"] and found["chasm"]["end"][1] == pytest.approx(0, abs=0.01)
