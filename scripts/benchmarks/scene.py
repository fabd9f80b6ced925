"""Sets the panel, and presses its buttons from a script."""

from collections.abc import Callable
from typing import Any

import bpy

from puzzle_rooms.addon.common.quiet import quiet

from .timing import MODES

ops: Any = bpy.ops.puzzle_rooms


def choose(panel: Any, mode: str, count: int, seed: str, settings: dict[str, Any]) -> None:
    """Sets the panel for Generate. The mode `all` is a mix of every mode, which rises in difficulty."""
    panel.seed = seed
    panel.count = count
    panel.mix = mode == "all"
    panel.ramp = panel.mix
    if panel.mix:
        panel.modes = {name.upper() for name in MODES}
    else:
        panel.mode = mode.upper()
        panel.write(settings)


def empty_scene(mode: str, count: int, seed: str, settings: dict[str, Any]) -> None:
    """Opens an empty scene, with the panel ready for Generate."""
    bpy.ops.wm.read_homefile(use_empty=True)
    choose(bpy.context.scene.puzzle_rooms, mode, count, seed, settings)


def call(operator: Callable[..., object], **properties: object) -> None:
    """Calls an operator quietly, and lets Blender update the scene."""
    with quiet():
        operator(**properties)
    bpy.context.view_layer.update()
