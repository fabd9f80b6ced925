"""The part of the Unity run-time that needs no UnityEngine plays the same games as Godot, under Mono."""

import json
import shutil
import subprocess
from pathlib import Path

import bpy
import numpy as np
import pytest
from exported import reimport, run
from mathutils import Vector

from puzzle_rooms.addon.export.runtimes import RUNTIMES
from puzzle_rooms.solver_core.packs.pack import Pack

pytestmark = pytest.mark.skipif(
    not shutil.which("mcs"), reason="the Unity tests need Mono's compiler, mcs, on the PATH"
)


def test_the_table_plays_in_c_sharp(project, tmp_path):
    sources = RUNTIMES / "unity" / "Table.cs", RUNTIMES / "unity" / "Game.cs", Path(__file__).with_name("PlayGames.cs")
    program = tmp_path / "play.exe"
    subprocess.run(["mcs", "-warnaserror", "-r:System.Web.Extensions", f"-out:{program}", *sources], check=True)
    said = subprocess.check_output(["mono", program], cwd=project, text=True)
    assert said.splitlines() == [f"played {len(json.loads((project / 'games.json').read_text()))}"]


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


def test_a_ray_uses_the_switch_that_is_seen_and_not_a_neighbours_trigger(tmp_path):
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

    program = tmp_path / "aim.exe"
    sources = RUNTIMES / "unity" / "Aim.cs", Path(__file__).with_name("AimRays.cs")
    subprocess.run(["mcs", "-warnaserror", f"-out:{program}", *sources], check=True)
    lines = [" ".join(",".join(map(str, hit)) for hit in hits) for _, hits in rays]
    said = subprocess.check_output(["mono", program], input="\n".join(lines), text=True)
    assert said.split() == [name for name, _ in rays]
