"""The operators and play, on the bpy wheel. Each time includes Blender's own update of the scene."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import bpy
from mathutils import Vector

import puzzle_rooms
from puzzle_rooms.addon.common.steps import finished
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.play.pointer import Pointer, Ray
from puzzle_rooms.addon.rooms.building import add_rooms, lifecycle
from puzzle_rooms.addon.rooms.room import Style
from puzzle_rooms.addon.rooms.scene_index import SceneIndex

from .scene import call, empty_scene, ops
from .timing import MODES, Action, Case, many, ratio, ratios_table, row, seconds, times_table

folder = tempfile.TemporaryDirectory()
PACK = str(Path(folder.name, "pack.json"))


def generate(case: Case, count: int = 1) -> Action:
    empty_scene(case.mode, count, case.seed, case.settings)
    return partial(call, ops.generate)


def on_a_room(operator: Callable[..., object], **properties: object) -> Callable[[Case], Action]:
    def prepare(case: Case) -> Action:
        generate(case)()
        bpy.context.scene.puzzle_rooms.look.theme = "DUNGEON"
        call(ops.export_pack, filepath=PACK)
        return partial(call, operator, **properties)

    return prepare


def on_rooms(operator: Callable[..., object], **properties: object) -> Callable[[Case], Action]:
    def prepare(case: Case) -> Action:
        generate(case._replace(times=1), many(10) * case.times)()
        return partial(call, operator, **properties)

    return prepare


def click(case: Case) -> Action:
    """Starts play, and returns an action that makes the first move of the solution, up to the finished pose."""
    generate(case)()
    call(ops.play)
    game = PlayMode.current().game
    pointer = Pointer()
    move = game.session.hint().move
    aim = game.binding.objects[game.names[game.session.play_rules.actor(move)]].matrix_world.translation
    ray = Ray(aim + Vector((0, -0.1, 5)), Vector((0, 0.02, -1)))

    def act() -> None:
        pointer.move(game, ray)  # the ray cast of a click
        game.session.move(move)
        bpy.context.view_layer.update()

    return act


def build(puzzle: puzzle_rooms.Puzzle) -> None:
    finished(add_rooms.add_rooms(SceneIndex(bpy.context.scene), puzzle_rooms.Pack([puzzle]), Style()))


def with_the_kit_made(puzzle: puzzle_rooms.Puzzle, yardstick: Action) -> tuple[float, float]:
    """Returns the median times of building the room once more, and of the yardstick, each in an empty scene."""
    ours = []
    theirs = []
    for _ in range(many(9)):
        bpy.ops.wm.read_homefile(use_empty=True)
        build(puzzle)
        for data in (*bpy.data.meshes, *bpy.data.lights):
            data.use_fake_user = True
        scene_index = SceneIndex(bpy.context.scene)
        lifecycle.delete(scene_index.rooms, scene_index)
        ours.append(seconds(partial(build, puzzle)))
        bpy.ops.wm.read_homefile(use_empty=True)
        theirs.append(seconds(yardstick))
    return median(ours), median(theirs)


def ten_cubes() -> None:
    for _ in range(10):
        bpy.ops.mesh.primitive_cube_add()


def bare_objects() -> None:
    mesh = bpy.data.meshes.new("Block")
    for number in range(512):
        bpy.context.scene.collection.objects.link(bpy.data.objects.new(f"Block_{number}", mesh))


puzzle_rooms.register()
times_table("operator")
row("Generate, in an empty file", generate, seeds=1)
for name, operator in (
    ("Re-roll", ops.reroll),
    ("Verify", ops.verify),
    ("Restyle", ops.restyle),
    ("Duplicate", ops.duplicate),
    ("Animate Solution", ops.animate),
    ("Play", ops.play),
):
    row(name, on_a_room(operator), seeds=1)
row("a click in play", click, seeds=1)
row("Import", on_a_room(ops.import_pack, filepath=PACK), seeds=1)
row("an edit", on_a_room(ops.edit, edit="flip A 1"), ["classic"])
row("Read Board from Scene", on_a_room(ops.read_board), ["gridlock", "klotski", "clear"], 1)
row("Verify All, 10 rooms", on_rooms(ops.verify, scope="ALL"), ["classic", "clear"], 1)
row("Save All, 10 rooms", on_rooms(ops.export_pack, filepath=PACK), ["classic", "clear"], 1)
row("Delete Unkept Rooms, 10 rooms", on_rooms(ops.discard), ["classic", "clear"], 1)

ratios_table()
rooms = {mode: with_the_kit_made(puzzle_rooms.generate(mode), ten_cubes) for mode in MODES}
mode, (ours, theirs) = max(rooms.items(), key=lambda pair: pair[1][0] / pair[1][1])
ratio(f"building a default room (the slowest, {mode})", ours, "ten `primitive_cube_add`", theirs)
lattice = puzzle_rooms.generate("clear", width=8, height=8, depth=8, fill=1, max_length=1)
ours, theirs = with_the_kit_made(lattice, bare_objects)
ratio("building a lattice of 512 pieces", ours, "512 objects through `bpy.data`", theirs)
bpy.ops.wm.read_homefile(use_empty=True)
steps = add_rooms.add_rooms(
    SceneIndex(bpy.context.scene), puzzle_rooms.Pack(puzzle_rooms.generate_batch("classic", 1 + many(204))), Style()
)
each = [seconds(lambda: next(filter(None, steps))) for _ in range(1 + many(204))]
steps.close()
ratio(
    "building the parts of the 200th room of a batch",
    median(each[-9:]),
    "the first, once its kit exists",
    median(each[1:10]),
)
