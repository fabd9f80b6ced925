"""The game engines that an export can be made for. Importing this needs no bpy.

A new engine is a file here with its `Engine` record, and an entry in `ENGINES`. Its scripts go in `runtimes/`.
"""

from .engine import Engine
from .godot import GODOT
from .unity import UNITY
from .unreal import UNREAL

NO_ENGINE = Engine("none", usual_format="glb", is_game_engine=False)
ENGINES = {engine.name: engine for engine in (NO_ENGINE, GODOT, UNITY, UNREAL)}
