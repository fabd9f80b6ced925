"""Lets a Python that has imported a bpy 4.x wheel end cleanly.

Those wheels shut Blender down at the moment when the module `bpy` is freed. But Blender holds on to classes, whose
methods hold the globals of their modules, which hold `bpy`. It is then never freed, and the running Blender is unloaded
after Python has gone, which crashes or hangs.
"""

import atexit
import sys
from functools import cache
from types import ModuleType

import bpy


@cache
def shut_down_at_exit() -> None:
    if not bpy.app.binary_path:
        atexit.register(_release_bpy)


def _release_bpy() -> None:
    """Makes each module that holds bpy keep itself alive.

    As Python ends, it empties the globals of the modules that are still alive, which frees bpy.
    """
    for module in list(sys.modules.values()):
        if isinstance(module, ModuleType) and any(value is bpy for value in vars(module).values()):
            vars(module)["_alive_until_exit"] = module
