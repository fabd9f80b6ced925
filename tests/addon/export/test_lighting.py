"""The lights and air of Godot scenes, and a level's poster and video."""

import re
from math import pi

import bpy
import numpy as np
import pytest
from artist import generate, panel
from exported import kinds, pack_of, run, save
from mathutils import Vector
from painted import add

from puzzle_rooms.addon.kit.atmosphere import MOODS
from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.render.images import pixels_of
from puzzle_rooms.addon.render.level_views import LONGEST_WALK, Walk, standing_back
from puzzle_rooms.solver_core.levels.player import Player
from puzzle_rooms.solver_core.levels.proof.result import Waypoint


def lights_of(path):
    """The properties of the node Lights and of its children, by name."""
    found = {}
    for block in path.read_text("utf-8").split("\n\n"):
        if head := re.match(r'\[node name="(Lights)"|\[node name="([^"]+)" type="(\w+)" parent="Lights"', block):
            found[head[1] or head[2]] = dict(re.findall(r"^(\S+) = (.*)", block, re.MULTILINE)) | {"type": head[3]}
    return found


def numbers_in(text):
    return np.array(text[text.index("(") + 1 : -1].split(","), float)


def loose_lamp(name, kind, at, energy):
    obj = bpy.data.objects.new(name, bpy.data.lights.new(name, kind))
    obj.location = at
    obj.data.energy = energy
    bpy.context.scene.collection.objects.link(obj)
    return obj


def test_every_theme_has_every_mood():
    assert all(theme.atmosphere.shade.keys() == MOODS.keys() for theme in THEMES.values())


def test_a_room_is_lit_by_its_lamps_and_a_spot_inside_it_that_points_at_the_puzzle(tmp_path):
    pack = pack_of("gridlock")
    run(pack, tmp_path / "day", engine="godot")
    run(pack, tmp_path / "night", engine="godot", look={"mood": "night", "enclosed": False})
    day, night = (lights_of(tmp_path / mood / "gridlock-s.tscn") for mood in ("day", "night"))
    assert (day["Light_Left"]["type"], day["Ceiling_Lamp_1_Light"]["type"]) == ("OmniLight3D", "SpotLight3D")
    assert float(night["Lights"]["ambient_energy"]) < float(day["Lights"]["ambient_energy"])
    assert "Sun" in night and "Sun" not in day
    assert [name for name in day if day[name].get("shadow_enabled") == "true"] == ["Light_Puzzle"]
    place = numbers_in(day["Light_Puzzle"]["transform"])
    bounds = numbers_in(re.search("bounds = (.*)", (tmp_path / "day" / "gridlock-s.tscn").read_text())[1])
    on_floor = place[9:] - place[2:9:3] * place[10] / place[5]
    assert (place[9:] > bounds[:3]).all() and (place[9:] < bounds[:3] + bounds[3:]).all()
    assert place[5] > 0.3 and abs(on_floor[0]) < 1 and 0 < on_floor[2] < bounds[5]


@pytest.mark.every_blender
def test_the_artists_lamps_and_world_reach_the_scene_and_a_change_is_exported(tmp_path, fresh_scene):
    panel().look.shell = False
    [room] = generate("lights_out", width=2, height=2)
    name = room.puzzle.id
    bpy.context.view_layer.update()
    loose_lamp("Inside", "POINT", room.root.matrix_world @ Vector((0, -1, 2)), 8 * pi**2)
    loose_lamp("Elsewhere", "POINT", (90, 0, 2), 10)
    loose_lamp("Moon", "SUN", (90, 0, 2), pi)
    loose_lamp("Own", "SPOT", (0, -1, 1), 10).parent = room.root
    world = bpy.context.scene.world = bpy.data.worlds.new("Glow")
    if not world.node_tree:
        world.use_nodes = True
    place = add(world, "ShaderNodeTexCoord")
    background = world.node_tree.nodes["Background"]
    world.node_tree.links.new(place.outputs["Generated"], background.inputs["Color"])

    def export():
        return kinds(run(save(tmp_path / "lit.blend"), tmp_path / "out", engine="godot", candidates=True))

    assert export() == {name: "exported"}
    lights = lights_of(tmp_path / "out" / f"{name}.tscn")
    assert lights.keys() == {"Lights", "Inside", "Moon", "Own", "Light_Puzzle"}
    assert [float(lights[each]["light_energy"]) for each in ("Inside", "Moon")] == [2, 1]
    assert numbers_in(lights["Inside"]["transform"])[9:] == pytest.approx((0, 2, 1))
    [sky] = (tmp_path / "out" / "Skies").iterdir()
    horizon = pixels_of(sky, 64, 32)[16, :, :3]
    assert "panorama" in lights["Lights"] and horizon[0, 1] > 0.9 and horizon[16, 0] > 0.9  # ahead, and to the right
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "lit.blend"))
    assert export() == {name: "unchanged"}
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "lit.blend"))
    bpy.data.worlds["Glow"].node_tree.nodes["Background"].inputs["Strength"].default_value = 3
    assert export() == {name: "exported"}


def test_a_walk_stops_at_each_puzzle_and_a_long_one_is_played_faster():
    route = [Waypoint((0, 0, 0)), Waypoint((0, 36, 0), solves=0), Waypoint((0, 3600, 4))]
    walk = Walk.along(route[:2], Player())
    assert walk.stops[0][0] == pytest.approx(10)
    assert walk.at(np.array([5, 11, 12]))[:, 1] == pytest.approx([18, 36, 36])
    assert Walk.along(route, Player()).seconds[-1] == pytest.approx(LONGEST_WALK)
    stepped = standing_back(route[:2], {0: Vector((0, 37, 0))})
    assert [step.point[1] for step in stepped if step.solves == 0] == [32.75] and stepped[-1].point == (0, 36, 0)
