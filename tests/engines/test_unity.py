"""The part of the Unity run-time that needs no UnityEngine plays the same games as Godot, under Mono."""

import json
import shutil
import subprocess
from pathlib import Path

import bpy
import numpy as np
import pytest
from exported import reimport, run
from hint_games import check_followed, export_hint_games
from mathutils import Vector

from puzzle_rooms.addon.export.runtimes import RUNTIMES
from puzzle_rooms.solver_core.packs.pack import Pack

pytestmark = pytest.mark.skipif(
    not shutil.which("mcs"), reason="the Unity tests need Mono's compiler, mcs, on the PATH"
)


@pytest.fixture(scope="module")
def mono(tmp_path_factory):
    """Runs one of the programs beside this file, with every script that needs no UnityEngine."""
    folder = tmp_path_factory.mktemp("mono")
    scripts = [path for path in (RUNTIMES / "unity").glob("*.cs") if "using UnityEngine" not in path.read_text()]

    def run_program(name, *arguments, **options):
        source = Path(__file__).with_name(f"{name}.cs")
        program = folder / f"{name}.exe"
        command = ["mcs", "-warnaserror", "-r:System.Web.Extensions", f"-out:{program}", source, *scripts]
        if not program.exists():
            subprocess.run(command, check=True)
        return subprocess.check_output(["mono", program, *arguments], text=True, **options)

    return run_program


def test_the_table_plays_and_pieces_are_dragged_in_c_sharp(project, mono):
    said = mono("PlayGames", cwd=project)
    assert said.splitlines() == [f"played {len(json.loads((project / 'games.json').read_text()))}"]


def test_hints_lead_the_way_that_a_session_takes(tmp_path, mono):
    games = export_hint_games(tmp_path, "unity")
    check_followed(games, json.loads(mono("FollowHints", cwd=tmp_path)))


def test_a_gate_opens_once_when_enough_rooms_are_solved_and_optional_ones_may_be_left(mono):
    rooms = [{"id": name, "position": [0] * 3, "rotation": [0, 0, 0, 1], "optional": name == "c"} for name in "abc"]
    seals = [{"node": f"Seal_{name}", "room": name} for name in "abc"]
    gate = {"node": "Slab", "rooms": list("abc"), "needed": 2, "moves": [{"poses": [0] * 30}], "seals": seals}
    level = {"version": 2, "export": {"rooms": rooms, "gates": [gate]}}
    opened = "opened Slab: 0 0.31 1 1.69 2"
    plays = {
        "aabc": f"solved a, lit Seal_a, solved a, solved b, lit Seal_b, {opened}, completed, solved c, lit Seal_c",
        "cba": f"solved c, lit Seal_c, solved b, lit Seal_b, {opened}, solved a, lit Seal_a, completed",
    }
    for order, events in plays.items():
        assert mono("PlayLevel", *order, input=json.dumps(level)).splitlines() == ["read", *events.split(", ")]
    assert "version 3" in mono("PlayLevel", input=json.dumps(level | {"version": 3}))
    gate["moves"][0]["poses"] = [0] * 10
    assert "damaged" in mono("PlayLevel", input=json.dumps(level))


def test_an_exported_hub_opens_with_its_last_room(project, mono):
    [text] = (path.read_text() for path in project.glob("*-level.json"))
    level = json.loads(text)["export"]
    [gate] = level["gates"]
    said = mono("PlayLevel", *(room["id"] for room in level["rooms"]), input=text).splitlines()
    assert said[0] == "read"
    assert {line for line in said if line.startswith("lit")} == {f"lit {seal['node']}" for seal in gate["seals"]}
    assert said[-2].startswith(f"opened {gate['node']}:") and said[-1] == "completed"


def distance_to_box(obj, low, high, eye, direction):
    """Along a ray to a box in the object's space, or None if the ray misses it."""
    to_local = obj.matrix_world.inverted_safe()
    origin = np.array(to_local @ eye)
    step = np.array(to_local.to_3x3() @ direction) + 1e-12
    ends = np.sort([(low - origin) / step, (high - origin) / step], axis=0)
    return ends[0].max() if 0 < ends[0].max() <= ends[1].min() else None


def switch_of(obj):
    while obj and obj.get("puzzle_role") != "switch":
        obj = obj.parent
    return obj


def hits_along(eye, direction):
    """What Unity's physics and meshes would say of a ray: distance, is trigger, part, meets the part's meshes."""
    seen = set()
    for obj in bpy.data.objects:
        if obj.type == "MESH" and switch_of(obj):
            corners = np.array(obj.bound_box)
            if distance_to_box(obj, corners.min(axis=0), corners.max(axis=0), eye, direction):
                seen.add(switch_of(obj))
    for obj in bpy.data.objects:
        if "puzzle_collider" in obj and (distance := distance_to_box(obj, -0.5, 0.5, eye, direction)):
            part = switch_of(obj)
            yield distance, obj["puzzle_collider"] == "trigger", part.name if part else "", part in seen


def test_a_ray_uses_the_switch_that_is_seen_and_not_a_neighbours_trigger(tmp_path, mono):
    board = {"start": [1] * 16, "goal": [0] * 16, "switches": [[each] for each in range(16)]}
    pack = {"format": "puzzle-rooms", "version": 1, "puzzles": [{"id": "a", "mode": "classic", "board": board}]}
    run(Pack.parse(json.dumps(pack)), tmp_path, engine="unity", look={"dressing": "none"})
    objects = reimport(tmp_path / "a.fbx")
    switches = [obj for obj in objects if obj.get("puzzle_role") == "switch"]
    rays = []
    for offset in ((0, -2.5, 1.6), (1.5, -1.5, 1.6), (-1.5, -1.5, 1.6)):
        for switch in switches:
            eye = switch.matrix_world.translation + Vector(offset)
            middle = switch.matrix_world @ (sum(map(Vector, switch.bound_box), Vector()) / 8)
            direction = (middle - eye).normalized()
            hits = list(hits_along(eye, direction))
            first_solid = min(hit for hit in hits if not hit[1])
            if first_solid[2] == switch.name and {hit[2] for hit in hits if hit[3] and hit < first_solid} <= {
                switch.name
            }:
                rays.append((switch.name, hits))
    assert len({name for name, _ in rays}) == 16
    assert any(min(hits)[2] != name for name, hits in rays), "no ray passes through another trigger first"
    rays.append(("nothing", [(2, True, "Lever_A", True), (1, False, "", False)]))  # behind a wall
    rays.append(("Cell_1", [(1, True, "", False), (2, True, "Cell_1", True), (3, False, "", False)]))  # behind a beam

    lines = [" ".join(",".join(map(str, hit)) for hit in hits) for _, hits in rays]
    said = mono("AimRays", input="\n".join(lines))
    assert said.split() == [name for name, _ in rays]
