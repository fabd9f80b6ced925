"""The operators that play and build the exported game with the user's Godot, and load its testers' logs."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import CollectionProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, OperatorFileListElement

from ....solver_core.labels import counted
from ....solver_core.play.logs import Log, read_logs
from ....solver_core.progress import Progress
from ...common.state import State, Until
from ...engines.platforms import PLATFORMS
from ...export.request import Result
from ...jobs.work import ApplyResult, Work, summed_up
from ...layouts.modes import layout_of
from ...rooms.level import level_of, levels_in
from ...rooms.room import Room, SceneError
from ...rooms.scene_index import SceneIndex
from ...settings.output import Output
from ...window import testers
from ...window.preferences import chosen_godot
from ...window.properties import enum_item, settings_of
from ...window.viewport import active_room
from .base import BaseOperator, OperatorResult
from .export import ExportsScene, all_roots, chosen_folder, chosen_output, export_outcome, scene_request
from .packs import path_of

if TYPE_CHECKING:
    from subprocess import Popen


@dataclass
class RunningGame(State):
    """The game that Playtest started last. The next playtest ends it, and so does leaving Blender."""

    until = Until.UNREGISTER
    process: "Popen[bytes]"

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


class PUZZLE_ROOMS_OT_playtest(ExportsScene):
    """Export the level, and play it in Godot from the selected room. The rooms before it count as solved"""

    bl_idname = "puzzle_rooms.playtest"
    bl_label = "Playtest"

    def act(self, context: Context) -> Work:
        from ...export.blender_workers import blender
        from ...export.from_window import export_for_godot
        from ...export.handover.building import import_game
        from ...export.handover.program import Godot

        godot = Godot.find(chosen_godot())
        scene_index = SceneIndex(context.scene)
        room = _room_to_start_at(context, scene_index)
        name = room.puzzle.id
        scratch, request = scene_request(context, *_playtest_export(context, room, scene_index))

        def apply(context: Context, results: list[list[Result]]) -> ApplyResult:
            scratch.cleanup()
            RunningGame.drop()
            yield from import_game(godot, request, results[0])
            RunningGame((yield from godot.play(request.folder, name))).install()
            problems = [f"{result.name}: {problem}" for result in results[0] for problem in result.problems]
            return summed_up(f"Started {name} in Godot", problems)

        return Work(partial(export_for_godot, godot, blender(), request), apply, False, changes_scene=False)


def _room_to_start_at(context: Context, scene_index: SceneIndex) -> Room:
    """Returns the selected room, or else the first of the selected level, or else of the scene."""
    level = level_of(context.view_layer.objects.active)
    rooms = level.rooms(scene_index) if level else scene_index.rooms
    room = active_room(context) or next(iter(rooms), None)
    if room is None:
        raise SceneError("There is no room in this scene")
    return room


def _playtest_export(context: Context, room: Room, scene_index: SceneIndex) -> tuple[Path, Output, tuple[str, ...]]:
    """Returns the folder, the options and the roots to export for a playtest of a room.

    The artist's own game is used if it plays that room's level. Any other export folder is left alone.
    """
    panel = settings_of(context)
    level = level_of(room.root)
    if panel.export_folder and panel.output.game and levels_in(context.scene)[:1] == [level]:
        return chosen_folder(context), chosen_output(context), ()
    rooms = level.rooms(scene_index) if level else [room]
    folder = Path(bpy.app.tempdir, f"puzzle-rooms-playtest-{(level or room).root.session_uid}")
    return folder, Output.read({"game": True})[0], tuple(each.root.name for each in rooms)


class PUZZLE_ROOMS_OT_build_game(ExportsScene):
    """Export the game, and have Godot make a build of it that runs without Godot"""

    bl_idname = "puzzle_rooms.build_game"
    bl_label = "Build"
    platform: EnumProperty(
        name="Platform", items=[enum_item(name, each.preset, each.description) for name, each in PLATFORMS.items()]
    )

    def act(self, context: Context) -> Work:
        from ...export.blender_workers import blender
        from ...export.from_window import export_for_godot
        from ...export.handover.building import build
        from ...export.handover.program import Godot

        godot = Godot.find(chosen_godot())
        platform = self.platform.lower()
        folder = chosen_folder(context)
        output = chosen_output(context, game=True)
        scratch, request = scene_request(context, folder, output, all_roots(context, output))

        def apply(context: Context, results: list[list[Result]]) -> ApplyResult:
            scratch.cleanup()
            built, notes = yield from build(godot, request, results[0], platform)
            return export_outcome([*results[0], *notes], f"Built {built}")

        task = partial(export_for_godot, godot, blender(), request, platform=platform)
        return Work(task, apply, quick_to_try=False, changes_scene=False)


class PUZZLE_ROOMS_OT_load_logs(BaseOperator):
    """Load the logs that testers have sent, and show their times beside the stars. Choose files, or a whole folder"""

    bl_idname = "puzzle_rooms.load_logs"
    bl_label = "Load Testers' Logs"
    directory: StringProperty(subtype="DIR_PATH", options={"HIDDEN"})
    files: CollectionProperty(type=OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"})
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> Work:
        folder = path_of(self.directory)
        paths = [folder / file.name for file in self.files if file.name] or sorted(folder.glob("*log-*.json"))
        if not paths:
            raise SceneError(f"There is no log in {folder}; the game calls them log-….json")
        return Work(partial(read_logs, paths), _add_logs)


def _add_logs(context: Context, results: list[list[Log]]) -> ApplyResult:
    from ...export.formats.table import fingerprint_of

    [logs] = results
    rooms = [(puzzle, room.look) for room, puzzle in SceneIndex(context.scene).puzzles.items()]
    puzzles = {}
    for number, (puzzle, look) in enumerate(rooms, 1):
        puzzles[fingerprint_of(puzzle, layout_of(puzzle, look))] = puzzle
        yield Progress(number, len(rooms))
    others = testers.add_logs(context.scene, logs, puzzles)
    left_out = [f"Left out {counted(others, 'visit')} to puzzles that are no longer in this scene"] if others else []
    return summed_up(f"Loaded {counted(len(logs), 'log')}", left_out)


class PUZZLE_ROOMS_OT_forget_logs(BaseOperator):
    """Take the testers' logs out of this scene. Their files stay"""

    bl_idname = "puzzle_rooms.forget_logs"
    bl_label = "Forget Testers' Logs"

    def act(self, context: Context) -> None:
        context.scene.pop(testers.STORED_LOGS, None)
