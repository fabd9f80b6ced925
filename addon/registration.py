"""Everything that the add-on adds to Blender, and takes away again."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import bpy
from bpy.app import handlers
from bpy.props import PointerProperty
from bpy.types import Scene, WindowManager

from . import background, catalogue, inspection, operators, panels, properties
from .browser import session
from .kit import seal
from .rooms import arrival, posing

_undo = ExitStack()


def register() -> None:
    with ExitStack() as undo:  # a failure half way leaves nothing behind
        for each in (*properties.CLASSES, *catalogue.CLASSES, session.PackList, *operators.CLASSES, *panels.CLASSES):
            bpy.utils.register_class(each)
            undo.callback(bpy.utils.unregister_class, each)
        for owner, name, made in (
            (Scene, "puzzle_rooms", PointerProperty(type=properties.SceneSettings)),
            (WindowManager, "puzzle_rooms", PointerProperty(type=catalogue.RoomList)),
            (WindowManager, "puzzle_rooms_pack", PointerProperty(type=session.PackList)),
            (WindowManager, "puzzle_rooms_progress", panels.generator.PROGRESS),
        ):
            setattr(owner, name, made)
            undo.callback(delattr, owner, name)
        undo.callback(session.forget)
        for function, hooks in _hooks().items():
            for hook in hooks:
                hook.append(function)
                undo.callback(hook.remove, function)
        undo.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("puzzle_rooms", _command_line))
        undo.callback(background.abandon)
        undo.callback(catalogue.forget)
        undo.callback(posing.end_play)
        undo.callback(inspection.abandon)
        undo.callback(panels.figures.forget_pictures)
        _undo.push(undo.pop_all())


def unregister() -> None:
    _undo.close()


def _hooks() -> dict[Callable[..., None], tuple[Any, ...]]:
    """Those that share a hook run in this order."""
    before_save_or_undo = handlers.save_pre, handlers.undo_pre, handlers.redo_pre
    after_load_or_undo = handlers.load_post, handlers.undo_post, handlers.redo_post
    return {
        catalogue.on_update: (handlers.depsgraph_update_post,),
        seal.doubt_updated: (handlers.depsgraph_update_post,),
        seal.doubt_all: after_load_or_undo,
        catalogue.forget: after_load_or_undo,
        background.abandon: (handlers.load_pre,),
        posing.end_play: (handlers.load_pre, *before_save_or_undo),
        posing.put_back: after_load_or_undo,
        background.interrupt: before_save_or_undo,
        arrival.sweep: after_load_or_undo,
        inspection.abandon: (handlers.load_pre,),
        panels.add_menu_entry: (bpy.types.VIEW3D_MT_add,),
    }


def _command_line(words: list[str]) -> int:
    from ..cli.main import main

    return main(words, "blender -b --command puzzle_rooms")
