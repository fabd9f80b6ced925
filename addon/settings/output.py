"""What an export writes."""

from dataclasses import dataclass, replace
from typing import Self

from ...solver_core.errors import InputError
from ...solver_core.interface.settings import Declared, setting

FORMATS = ("glb", "fbx", "blend")
USUAL_FORMATS = {"none": "glb", "godot": "glb", "unity": "fbx", "unreal": "fbx"}  # by engine


@dataclass(frozen=True)
class Output(Declared):
    engine: str = setting(
        "none",
        "Engine",
        "Sets axes, scale and names for it, and adds colliders and scripts",
        choices=tuple(USUAL_FORMATS),
    )
    format: str = setting(
        "auto",
        "Format",
        "Of the model; auto is fbx for Unity and Unreal, and otherwise glb",
        choices=("auto", *FORMATS),
    )
    game: bool = setting(False, "Game", "Make the folder a Godot project that plays the rooms")
    animate: bool = setting(False, "Animate", "Put the solution in the model as an animation")
    lights: bool = setting(False, "Lights", "Put lights and cameras in a glb or fbx")
    previews: bool = setting(False, "Previews", "Also render a picture of each room")
    contact_sheet: bool = setting(False, "Contact Sheet", "Render previews, and gather them with names, par and stars")
    video: str = setting(
        "none", "Video", "Render previews, and an mp4 of each room too", choices=("none", "turntable", "solution")
    )
    candidates: bool = setting(False, "Candidates", "Also export the rooms of a .blend that are not protected")
    force: bool = setting(False, "Force", "Export rooms even if their files are up to date")

    def checked(self) -> Self:
        if self.game and (self.engine not in ("none", "godot") or self.format not in ("auto", "glb")):
            clash = f"the format {self.format}" if self.engine in ("none", "godot") else f"the engine {self.engine}"
            raise InputError(f"a game is a Godot project with glb models, so it cannot have {clash}")
        return replace(self, engine="godot") if self.game else self

    @property
    def model_format(self) -> str:
        return USUAL_FORMATS[self.engine] if self.format == "auto" else self.format

    @property
    def playable_in(self) -> str:
        """The engine for which scripts are written, if any. Each needs the node layout of its usual format."""
        return (
            self.engine if self.engine in ("godot", "unity") and self.model_format == USUAL_FORMATS[self.engine] else ""
        )

    @property
    def has_video(self) -> bool:
        return self.video != "none"

    @property
    def suffixes(self) -> tuple[str, ...]:
        """Of the files that both rooms and levels have. The sidecar is last, because it vouches for the others."""
        picture = ["png"] * (self.previews or self.contact_sheet or self.has_video)
        scene = ["tscn"] * (self.playable_in == "godot")
        return (self.model_format, *picture, *scene, "json")

    @property
    def renders(self) -> bool:
        """An asset has a preview of its own."""
        return "png" in self.suffixes or self.model_format == "blend"
