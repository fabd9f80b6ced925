"""The systems for which Godot builds a game."""

from typing import NamedTuple


class Platform(NamedTuple):
    """A system to build for."""

    preset: str  # its name in export_presets.cfg, and for people
    file_name: str  # of the build, with {} for the game's name
    description: str


PLATFORMS = {
    "web": Platform("Web", "index.html", "A page that needs no special server, so it runs on itch.io"),
    "windows": Platform("Windows", "{}.exe", "One program for 64-bit Windows"),
    "linux": Platform("Linux", "{}.x86_64", "One program for 64-bit Linux"),
    "macos": Platform("macOS", "{}.zip", "A zipped app for any Mac"),
}
