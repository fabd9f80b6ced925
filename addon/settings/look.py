"""How rooms look."""

from dataclasses import dataclass, replace
from typing import Self

from ...solver_core.fields import Json
from ...solver_core.interface.settings import Declared, setting
from ..kit.atmosphere import MOODS
from ..kit.themes import THEMES
from .doorways import read_doorways

BOX = "box"
MIXED = "mixed"
SIZE_KEYS = ("room_width", "room_depth", "room_height")
FIXED = "in metres; every puzzle is then fitted into it. 0 suits it to the puzzle"


@dataclass(frozen=True)
class Look(Declared):
    theme: str = setting(
        "laboratory",
        "Theme",
        "The materials and masonry of the built-in props. Mixed takes the themes in turn, a few rooms each",
        choices=(*THEMES, MIXED),
    )
    mood: str = setting("day", "Mood", "The light, fog and sky in Godot and in previews", choices=tuple(MOODS))
    shell: bool = setting(True, "Floor and Walls", "Put a floor, walls and lights around the puzzle")
    enclosed: bool = setting(
        True, "Enclosed, with Ceiling", "Close the room on all sides, so that it holds a player. Needs Floor and Walls"
    )
    form: str = setting(
        BOX,
        "Form",
        "The architecture of an enclosed room. Mixed draws a form that suits each puzzle",
        choices=(BOX, "round", "vaulted", "court", "sunken", MIXED),
    )
    door: bool = setting(True, "Door", "Give the room a door that opens at a win. Without one, a puzzle can open gates")
    grids_on: str = setting("wall", "Grids On", "Where a grid of lights goes", choices=("wall", "floor"))
    switches_on: str = setting(
        "floor",
        "Switches On",
        "Where levers and consoles go. Round stands them round the room",
        choices=("floor", "wall", "round"),
    )
    dressing: str = setting(
        "medium",
        "Dressing",
        "How many props decorate the room. With none, its walls and floor are plain too",
        choices=("none", "light", "medium", "rich"),
    )
    variation: int = setting(0, "Variation", "Another number gives the same room other colours and props", 0, 9999)
    clues: str = setting(
        "symbols",
        "Clues",
        "How levers and consoles show their rules. Consoles show symbols in place of cables",
        choices=("symbols", "cables", "hidden"),
    )
    labels: str = setting(
        "switches",
        "Labels",
        "What carries a letter or a number. Lasers and lamps without numbers have symbols",
        choices=("none", "switches", "all"),
    )
    win_effects: bool = setting(True, "Win Effects", "At a win, power runs to the door and Gridlock's hero drives out")
    cell_size: float = setting(0.0, "Cell Size", "In metres; 0 suits the size to the board and to a player", 0, 4)
    room_width: float = setting(0.0, "Room Width", f"Between the side walls, {FIXED}", 0, 100, advanced=True)
    room_depth: float = setting(0.0, "Room Depth", f"From the entrance to the door, {FIXED}", 0, 100, advanced=True)
    room_height: float = setting(0.0, "Room Height", f"From the floor to the ceiling, {FIXED}", 0, 30, advanced=True)
    door_offset: float = setting(
        0.0, "Door Offset", "Metres by which an enclosed room's door lies further right", -10, 10, advanced=True
    )
    entrance_offset: float = setting(
        0.0, "Entrance Offset", "Metres by which an enclosed room's entrance lies further right", -10, 10, advanced=True
    )
    open_entrance: bool = setting(
        False, "Open Entrance", "Leave an enclosed room's entrance open, for architecture of your own", advanced=True
    )
    open_exit: bool = setting(
        False, "Open Exit", "Build no porch behind an enclosed room's door, for architecture of your own", advanced=True
    )
    doorways: str = setting(
        "",
        "Doorways",
        "Further doorways of an enclosed room, as in 'left, right 4, back -3'. "
        "A number is in metres: from the front along a side wall, and otherwise to the right of the middle",
        advanced=True,
    )
    symbol: int = setting(
        0,
        "Symbol",
        "The symbol of a seal that the room wears; 0 for none. A level with gates sets it",
        0,
        200,
        advanced=True,
    )

    def checked(self) -> Self:
        return replace(self, doorways=", ".join(map(str, read_doorways(self.doorways))))

    @property
    def fixed_size(self) -> tuple[float, float, float]:
        """The room's width, depth and height, each 0 where it follows the puzzle."""
        return self.room_width, self.room_depth, self.room_height

    def without_size_of(self, old: "Look", imposed: Json) -> Json:
        """Returns what a level imposes on a room that had the old look, without its size if its form is now another."""
        is_same = all(getattr(self, name) == getattr(old, name) for name in ("form", "door_offset", "entrance_offset"))
        return {name: value for name, value in imposed.items() if is_same or name not in SIZE_KEYS}
