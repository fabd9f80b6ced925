"""Everything that the add-on adds to Blender, and takes away again."""

import atexit
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
from bpy.app import handlers
from bpy.props import PointerProperty
from bpy.types import Scene, SpaceView3D, WindowManager

from ..solver_core.generation.preset_folders import saving_in
from .browser.open_pack import PackList
from .common import state
from .common.wheel_exit import shut_down_at_exit
from .jobs import background, following_openings
from .kit.meshes import checksums
from .levels.checking import report
from .rooms import rest_poses
from .rooms.building import add_rooms
from .ui import operators, panels
from .ui.panels.generator import PROGRESS, add_menu_entry
from .window import overlays, properties, room_list, steering_overlay
from .window.player_settings import PlayerSettings
from .window.preferences import ADDON

_registered = ExitStack()


def register(command_line: Callable[[list[str]], int]) -> None:
    shut_down_at_exit()
    with ExitStack() as undo:  # a failure half way leaves nothing behind
        _add_classes(undo)
        _add_properties(undo)
        _add_hooks(undo)
        undo.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("puzzle_rooms", command_line))
        if ADDON.startswith("bl_ext."):  # a package that a script registered has no user folder
            undo.enter_context(saving_in(Path(bpy.utils.extension_path_user(ADDON, path="presets"))))
        undo.callback(state.reset, state.Until.UNREGISTER)
        if not bpy.app.binary_path:  # work in hand must end while Blender still runs; a real Blender sees to that
            undo.callback(atexit.unregister, atexit.register(unregister))
        _registered.push(undo.pop_all())


def unregister() -> None:
    _registered.close()


def _add_classes(undo: ExitStack) -> None:
    for each in (*properties.CLASSES, room_list.RoomList, PackList, PlayerSettings, *_classes()):
        bpy.utils.register_class(each)
        undo.callback(bpy.utils.unregister_class, each)


def _add_properties(undo: ExitStack) -> None:
    for owner, name, made in (
        (Scene, "puzzle_rooms", PointerProperty(type=properties.SceneSettings)),
        (Scene, "puzzle_rooms_player", PointerProperty(type=PlayerSettings)),
        (WindowManager, "puzzle_rooms", PointerProperty(type=room_list.RoomList)),
        (WindowManager, "puzzle_rooms_pack", PointerProperty(type=PackList)),
        (WindowManager, "puzzle_rooms_progress", PROGRESS),
    ):
        setattr(owner, name, made)
        undo.callback(delattr, owner, name)


def _add_hooks(undo: ExitStack) -> None:
    for function, hooks in _hooks().items():
        for hook in hooks:
            hook.append(function)
            undo.callback(hook.remove, function)
    overlay = SpaceView3D.draw_handler_add(steering_overlay.draw, (), "WINDOW", "POST_PIXEL")
    undo.callback(SpaceView3D.draw_handler_remove, overlay, "WINDOW")


def _classes() -> list[type]:
    """Returns the operators, panels, menus and lists, found by Blender's form of name, in the order of their
    definitions.
    """
    modules = (*operators.MODULES, *panels.MODULES)
    found = (each for module in modules for name, each in vars(module).items() if name.startswith("PUZZLE_ROOMS_"))
    return list(dict.fromkeys(found))


@handlers.persistent
def _before_load(*_: object) -> None:
    state.reset(state.Until.LOAD)


@handlers.persistent
def _after_undo(*_: object) -> None:
    state.reset(state.Until.UNDO)


def _hooks() -> dict[Callable[..., None], tuple[Any, ...]]:
    """Returns each handler with the hooks that call it. Handlers that share a hook run in this order."""
    before_save_or_undo = handlers.save_pre, handlers.undo_pre, handlers.redo_pre
    after_load_or_undo = handlers.load_post, handlers.undo_post, handlers.redo_post
    return {
        room_list.on_update: (handlers.depsgraph_update_post,),
        checksums.invalidate_checksums: (handlers.depsgraph_update_post,),
        following_openings.on_update: (handlers.depsgraph_update_post,),
        report.on_update: (handlers.depsgraph_update_post,),
        overlays.on_update: (handlers.depsgraph_update_post,),
        _before_load: (handlers.load_pre,),
        _after_undo: after_load_or_undo,
        rest_poses.end_play: before_save_or_undo,
        rest_poses.restore_rest_poses: after_load_or_undo,
        background.interrupt: before_save_or_undo,
        background.forget_outcome: (handlers.undo_post, handlers.redo_post),
        add_rooms.remove_unfinished: after_load_or_undo,
        add_menu_entry: (bpy.types.VIEW3D_MT_add,),
    }
