"""Ends a command without the shutdowns of Python and Blender, which take time and only free memory."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn


def exit_at_once(status: int) -> NoReturn:
    """Ends the process with this status, once Blender's temporary folder is removed."""
    if bpy := sys.modules.get("bpy"):
        session = Path(bpy.app.tempdir)
        if session.name.startswith("blender_"):  # and not the system's own folder
            with suppress(OSError):
                session.rmdir()  # as that shutdown would have done
    if sys.platform == "win32":
        import _winapi

        # There `os._exit` still unloads bpy, which then reports all its memory as "Not freed memory blocks".
        _winapi.TerminateProcess(_winapi.GetCurrentProcess(), status)
    os._exit(status)
