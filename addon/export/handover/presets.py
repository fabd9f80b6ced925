"""The export presets with which Godot builds a game."""

import re
from pathlib import Path

from ...engines.platforms import PLATFORMS
from ..folder import SharedFile

BUILDS = "build"
PRESETS = Path(__file__).parents[3] / "runtimes" / "godot" / "export_presets.cfg"


def preset_files(template: Path, game_name: str) -> dict[str, SharedFile]:
    """Gives a game's export presets, and the folders in which they build, which Godot must not import."""
    identifier = re.sub(r"[^a-z0-9]+", "-", game_name.lower()).strip("-") or "game"  # macOS tells apps apart by it
    presets = template.read_text("utf-8").replace('"puzzle-rooms.game"', f'"puzzle-rooms.{identifier}"')
    folders = {f"{BUILDS}/{platform}/.gdignore": SharedFile(b"") for platform in PLATFORMS}
    return {template.name: SharedFile(presets.encode(), editable=True)} | folders
