"""Views, the artist's camera, videos, and the choice of GPU."""

import subprocess
from dataclasses import replace

import bpy
import numpy as np
import pytest
from artist import choose, generate, ops, panel
from bpy_extras.object_utils import world_to_camera_view
from dressed import block
from exported import TINY, kinds, nodes_of, pack_of, record_of, run, save
from mathutils import Matrix
from painted import BLUE, GREEN, wear

from puzzle_rooms.addon.export.batch import export
from puzzle_rooms.addon.export.blender_workers import blender
from puzzle_rooms.addon.export.materials.nodes import new_material, set_values, shader_of
from puzzle_rooms.addon.export.request import ExportRequest, RoomItem
from puzzle_rooms.addon.export.staging.export_scene import ExportScene
from puzzle_rooms.addon.render import views
from puzzle_rooms.addon.render.cameras import best_camera, is_within
from puzzle_rooms.addon.render.images import pixels_of
from puzzle_rooms.addon.render.preview import set_up_view
from puzzle_rooms.addon.render.studio import open_studio
from puzzle_rooms.addon.rooms.room import Room
from puzzle_rooms.addon.settings.output import Output
from puzzle_rooms.addon.settings.preview import Preview

FEW_FRAMES = replace(TINY, preview_width=65, fps=1, turntable_seconds=3)


def stage(mode, folder, **look):
    pack = pack_of(mode)
    return ExportScene(ExportRequest(folder / "pack", folder, pack, look=look)).stage(
        RoomItem(pack.puzzles[0], {}, "room")
    )


def export_video(pack, folder, kind, **output):
    results = export(ExportRequest(folder / "pack", folder, pack, Output(video=kind, **output), FEW_FRAMES))
    return [(result.kind, result.name) for result in results]


@pytest.mark.parametrize("mode", ["classic", "lights_out", "trilight", "gridlock"])
def test_the_puzzle_fills_the_frame_in_every_view(tmp_path, mode):
    staged = stage(mode, tmp_path, grids_on="floor" if mode == "trilight" else "wall")
    eyes = set()
    for view in Preview.declared()["view"].choices:
        with open_studio(staged.collection, "laboratory", Preview(view=view)) as studio:
            set_up_view(studio, staged, Preview(view=view))
            bpy.context.view_layer.update()
            subject = views.subject_of(staged)
            eye = studio.camera.location.copy().freeze()
            corners = map(type(eye), views.corners_of(subject))
            seen = np.array([world_to_camera_view(bpy.context.scene, studio.camera, at) for at in corners])
            least = 0.15 if view == "hero" else 0.42  # it shows the room too
            assert least < abs(seen[:, :2] - 0.5).max() < 0.5 and seen[:, 2].min() > 0, view
            assert not any(obj.hide_render for obj in [*subject, bpy.data.objects["Floor"]])
            assert bpy.data.objects["Ceiling"].hide_render == (view not in views.FROM_INSIDE)
            assert bpy.data.objects["Wall_Right"].hide_render or view != "isometric"
            assert is_within(staged.layout, eye) or view not in views.FROM_INSIDE
            eyes.add(eye)
        assert not [obj for obj in bpy.data.objects if obj.hide_render or not obj.visible_shadow]
    assert len(eyes) == 5


def test_of_several_cameras_the_one_named_preview_is_used(tmp_path):
    staged = stage("classic", tmp_path)
    for name in ("A", "My Preview", "Z"):
        staged.collection.objects.link(bpy.data.objects.new(name, bpy.data.cameras.new(name)))
    assert best_camera(staged.collection.objects).name == "My Preview"


def test_a_video_is_skipped_kept_and_left_over_like_any_file(tmp_path):
    pack = pack_of("lights_out")
    name = pack.puzzles[0].id
    video = tmp_path / f"{name}.mp4"
    assert export_video(pack, tmp_path, "turntable") == [("exported", name)]
    clip = bpy.data.movieclips.load(str(video))
    assert (clip.frame_duration, *clip.size) == (3, 64, 64)
    assert pixels_of(video.with_suffix(".png"), 65, 64).shape == (64, 65, 4)
    assert export_video(pack, tmp_path, "turntable") == [("unchanged", name)]
    video.write_bytes(b"my own cut")
    assert [kind for kind, _ in export_video(pack, tmp_path, "turntable")] == ["exported", "note"]
    assert [path for path in tmp_path.iterdir() if path.read_bytes() == b"my own cut"] not in ([], [video])
    assert ("leftover", video.name) in export_video(pack, tmp_path, "none")


@pytest.mark.every_blender
def test_a_video_of_the_solution_does_not_change_the_model(tmp_path):
    pack = pack_of("lights_out")
    for kind in ("solution", "none"):
        export_video(pack, tmp_path / kind, kind, animate=True)
    [filmed], [plain] = (list((tmp_path / kind).glob("*.glb")) for kind in ("solution", "none"))
    assert filmed.read_bytes() == plain.read_bytes()
    assert filmed.with_suffix(".mp4").name in record_of(filmed.with_suffix(".json"))["files"]
    clip = bpy.data.movieclips.load(str(filmed.with_suffix(".mp4")))
    assert clip.frame_duration > 2 * pack.puzzles[0].verdict.par


def test_another_blender_gets_the_choice_of_gpu_and_falls_back_to_the_cpu(tmp_path):
    preferences = bpy.context.preferences.addons["cycles"].preferences
    before = preferences.compute_device_type
    (device_type, *_) = preferences.get_device_types(None)[-1]
    script = tmp_path / "tell.py"
    script.write_text(
        "import bpy, os\n"
        "bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)\n"
        "chosen = bpy.context.preferences.addons['cycles'].preferences\n"
        "print(chosen.compute_device_type, [(each.id, each.use) for each in chosen.devices], flush=True)\n"
        "os._exit(0)\n"
    )
    try:
        preferences.compute_device_type = "NONE"
        assert "['choose']('NONE'" in " ".join(blender())  # on Apple silicon another Blender would start with Metal
        preferences.compute_device_type = device_type
        card = preferences.devices.add()
        card.id = "it's absent"
        card.type = device_type
        card.use = True
        told = subprocess.run([*blender(), script], capture_output=True, text=True, check=True).stdout
        assert f"""{device_type} [("it's absent", True)]""" in told
        with open_studio(bpy.context.scene.collection, "laboratory", TINY):
            assert bpy.context.scene.cycles.device == ("GPU" if preferences.has_active_device() else "CPU")
    finally:
        preferences.compute_device_type = before
        preferences.devices.clear()


@pytest.mark.every_blender
def test_render_preview_looks_through_the_artists_camera_and_leaves_the_scene_alone():
    [room] = generate(count=1)
    scene = bpy.context.scene
    options = panel().preview
    options.preview_width = 64
    options.preview_height = 64
    options.samples = 1
    options.transparent = True
    camera = bpy.data.objects.new("Shot", bpy.data.cameras.new("Shot"))
    scene.collection.objects.link(camera)
    camera.parent = room.root
    camera.location = (500, 0, 5)  # it sees nothing
    choose(room)
    before = (set(bpy.data.objects), scene.camera, scene.render.engine)
    covered = []
    for options.own_camera in (True, False):
        assert ops.render_preview() == {"FINISHED"}
        [image] = bpy.data.images
        covered.append(np.mean(image.pixels[:][3::4]))
    assert covered[0] == 0 and covered[1] > 0.5
    assert (set(bpy.data.objects), scene.camera, scene.render.engine) == before


def test_a_camera_that_only_stands_in_the_room_takes_the_picture_and_is_not_exported(tmp_path):
    [room] = generate(count=1)
    out = tmp_path / "out"
    camera = bpy.data.objects.new("Shot", bpy.data.cameras.new("Shot"))
    name = room.puzzle.id
    bpy.context.scene.collection.objects.link(camera)
    room.root.location = (40, 0, 0)
    camera.rotation_euler.x = 1.5
    for file, x in (("inside", 40), ("outside", 0), ("further", -9)):
        camera.location = (x, -2, 1.5)
        save(tmp_path / f"{file}.blend")
    camera.parent = room.root
    camera.location = (0, -2, 1.5)
    save(tmp_path / "parented.blend")

    def exported(file):
        results = run(tmp_path / f"{file}.blend", out, previews=True, candidates=True, lights=True)
        return kinds(results)[name], pixels_of(out / f"{name}.png", 64, 64), "Shot" in nodes_of(out / f"{name}.glb")

    parented, inside, outside, further = map(exported, ("parented", "inside", "outside", "further"))
    assert abs(inside[1] - parented[1]).mean() < 0.005 < 0.05 < abs(inside[1] - outside[1]).mean()
    assert (parented[2], inside[2], further[0]) == (True, False, "unchanged")


@pytest.mark.every_blender
def test_the_artists_camera_sees_the_level_around_its_room_and_the_model_does_not_get_it(tmp_path):
    panel().look.shell = False
    room, neighbour = generate("lights_out", count=2, width=2, height=2)
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in (room.root, neighbour.root))
    ops.join_rooms(plan="PLACED")
    room.root.matrix_basis = Matrix.Translation((70, 30, 0)) @ Matrix.Rotation(1, 4, "Z")
    camera = bpy.data.objects.new("Shot", bpy.data.cameras.new("Shot"))
    room.root.users_collection[0].objects.link(camera)
    camera.parent = room.root
    camera.location = (0, -12, 1.5)
    camera.rotation_euler.x = 1.57
    for name, x, owner, colour in (("Wall", -6, Room(room.root.parent), GREEN), ("Banner", 6, neighbour, BLUE)):
        glow = new_material(name)
        set_values(shader_of(glow), {"Base Color": colour, "Emission Color": colour, "Emission Strength": 1})
        wall = wear(block(name, owner, size=(12, 0.2, 30)), glow)
        wall.matrix_world = room.root.matrix_world @ Matrix.Translation((x, 2, 0))
    first = save(tmp_path / "first.blend")
    bpy.data.objects["Wall"].location.z = 40
    second = save(tmp_path / "second.blend")
    name = room.puzzle.id

    def hues_at_the_top(source):
        assert run(source, tmp_path / "out", previews=True, format="blend", only=(name,))[name].kind == "exported"
        top = pixels_of(tmp_path / "out" / f"{name}.png", 64, 64)[-8:, :, :3]
        halves = top[:, :24].mean(axis=(0, 1)), top[:, -24:].mean(axis=(0, 1))
        return ["rgb"[colour.argmax()] if np.ptp(colour) > 0.3 else None for colour in halves]

    assert hues_at_the_top(first) == ["g", "b"]
    assert hues_at_the_top(second) == [None, "b"]
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "out" / f"{name}.blend"))
    assert not bpy.data.libraries and not {"Wall", "Banner"} & {*bpy.data.objects.keys(), *bpy.data.materials.keys()}


def test_a_level_gets_a_poster_and_a_video_of_its_route(tmp_path):
    request = ExportRequest(tmp_path / "a.json", tmp_path, pack_of("classic"), Output(video="route"), FEW_FRAMES)
    assert {result.kind for result in export(replace(request, level="line"))} == {"exported"}
    assert [path.name for path in tmp_path.glob("*.mp4")] == ["a-level.mp4"]
    assert bpy.data.movieclips.load(str(tmp_path / "a-level.mp4")).frame_duration > 6
    assert pixels_of(tmp_path / "Posters" / "a-level.png", 16, 16)[..., :3].std() > 0.05
