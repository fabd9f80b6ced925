"""How the pictures and videos of rooms are rendered."""

from dataclasses import dataclass

from ...solver_core.interface.settings import Declared, setting


@dataclass(frozen=True)
class Preview(Declared):
    own_camera: bool = setting(True, "Use My Camera", "Look through a camera of yours in the room, if there is one")
    view: str = setting(
        "three_quarter",
        "View",
        "From where a room is seen, unless through a camera of yours",
        choices=("three_quarter", "board", "entrance", "isometric", "hero"),
    )
    preview_engine: str = setting(
        "cycles",
        "Renderer",
        "Cycles needs no GPU, and stands in where another cannot run",
        choices=("cycles", "eevee", "workbench"),
    )
    preview_width: int = setting(640, "Width", "Of a preview, in pixels", 64, 8192)
    preview_height: int = setting(480, "Height", "Of a preview, in pixels", 64, 8192)
    samples: int = setting(4, "Samples", "More take longer and leave less noise in a preview", 1, 4096)
    transparent: bool = setting(False, "Transparent", "Leave a picture's background clear")
    gpu: bool = setting(True, "GPU", "Let Cycles use the GPU that is chosen in Blender's preferences", advanced=True)
    fps: int = setting(24, "Frame Rate", "Frames in each second of a video", 1, 60, advanced=True)
    turntable_seconds: int = setting(6, "Turntable Seconds", "How long one turn takes", 1, 120, advanced=True)
