"""The record of everything in which an export for one game engine differs from that for another."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Runtime(NamedTuple):
    """The scripts with which an engine plays the rooms."""

    source: str  # their folder inside `runtimes/`
    folder: str  # and inside the export
    hints_suffix: str  # of the file with a room's hint data, which must be of a kind that the engine packs into a build
    pack_hints: Callable[[bytes], bytes] = bytes  # gives that file's content
    scene_suffix: str = ""  # of the scene file that each room and level gets, if there is one
    # Set where a project may hold the scripts only once: the name of its top folder, and a file that tells a copy.
    project_folder: str = ""
    main_script: str = ""


@dataclass(frozen=True)
class Engine:
    """What one game engine needs of an export. The defaults suit an engine that asks for nothing special."""

    name: str
    usual_format: str
    is_game_engine: bool = True  # it gets colliders and merged materials
    runtime: Runtime | None = None  # it needs the node layout of the usual format

    fbx_in_centimetres: bool = False
    fbx_axes: tuple[str, str] = ("-Z", "Y")  # forward and up
    textures_folder: str = ""  # beside an FBX, if the engine leaves the textures inside one unused
    unitless_fbx_lights: bool = False  # it takes the watts in an FBX for an intensity of its own, and finds no range
    physical_lights: bool = True  # a glb's lights are in candela and fade with the square of the distance
    acts_on_name_endings: bool = False  # such as `_wheel`, which the names of the artist's objects must then avoid

    # Colliders are Empties that scale a unit cube, unless the engine takes meshes that are named in a certain way.
    convex_collider_name: str = ""  # a format string of `part` and `number`
    concave_collider_name: str = ""
    collider_pattern: re.Pattern[str] | None = None  # finds the names that the engine takes for colliders
    physics_in_glb: bool = False  # it reads movable bodies and triggers from glTF extensions
    hulls_on_first_mesh: bool = False  # it imports the collision of an FBX's first mesh only
