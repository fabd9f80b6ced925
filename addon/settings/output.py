"""What an export writes."""

from dataclasses import dataclass, replace
from typing import Self

from ...solver_core.errors import InputError
from ...solver_core.interface.settings import Declared, setting
from ..engines import ENGINES, NO_ENGINE
from ..engines.engine import Engine, Runtime
from ..engines.godot import GODOT

FORMATS = ("glb", "fbx", "blend")


@dataclass(frozen=True)
class Output(Declared):
    """The settings that say which files an export writes, and for which engine."""

    engine: str = setting(
        "none",
        "Engine",
        "The game engine, for which axes, scale and names are set, and colliders and scripts added",
        choices=tuple(ENGINES),
    )
    format: str = setting(
        "auto",
        "Format",
        "The file type of the models; auto is fbx for Unity and Unreal, and otherwise glb",
        choices=("auto", *FORMATS),
    )
    game: bool = setting(False, "Playable Godot Game", "Make the folder a Godot project that plays the rooms")
    animate: bool = setting(False, "Solution Animation", "Put the solution in the model as an animation")
    lights: bool = setting(False, "Lights and Cameras", "Put lights and cameras in a glb or fbx")
    previews: bool = setting(False, "Export Previews Too", "Also render a picture of each room")
    contact_sheet: bool = setting(False, "Contact Sheet", "Render previews, and gather them with names, par and stars")
    video: str = setting(
        "none",
        "Video",
        "Render previews, and an mp4 of each room too, or with route one of each level",
        choices=("none", "turntable", "solution", "route"),
    )
    candidates: bool = setting(
        False, "Include Unkept Rooms", "Also export the rooms of a .blend that were neither kept nor changed"
    )
    force: bool = setting(False, "Redo Unchanged Rooms", "Export rooms even if their files are up to date")

    def checked(self) -> Self:
        """Returns these settings with the engine that a game implies, or raises if they rule a game out."""
        if not self.game:
            return self
        refusal = "a game is a Godot project with glb models, so it cannot have"
        if self.target not in (NO_ENGINE, GODOT):
            raise InputError(f"{refusal} the engine {self.engine}")
        if self.format not in ("auto", GODOT.usual_format):
            raise InputError(f"{refusal} the format {self.format}")
        return replace(self, engine=GODOT.name)

    @property
    def target(self) -> Engine:
        """The record of the chosen engine."""
        return ENGINES[self.engine]

    @property
    def model_format(self) -> str:
        """The suffix of the model files."""
        return self.target.usual_format if self.format == "auto" else self.format

    @property
    def runtime(self) -> Runtime | None:
        """The scripts that are written to play the rooms. They need the node layout of the engine's usual format."""
        return self.target.runtime if self.model_format == self.target.usual_format else None

    @property
    def scene_suffix(self) -> str:
        """The suffix of the engine's own scene files, or empty if none are written."""
        return self.runtime.scene_suffix if self.runtime else ""

    @property
    def has_video(self) -> bool:
        return self.video != "none"

    @property
    def has_pictures(self) -> bool:
        return self.previews or self.contact_sheet or self.has_video

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The suffixes of the files that a room or a level gets. The sidecar is last, as it vouches for the others."""
        suffixes = [self.model_format]
        if self.has_pictures:
            suffixes.append("png")
        if self.scene_suffix:
            suffixes.append(self.scene_suffix)
        return (*suffixes, "json")

    @property
    def renders(self) -> bool:
        """Whether anything is rendered. A .blend holds an asset, which has a preview of its own."""
        return self.has_pictures or self.model_format == "blend"
