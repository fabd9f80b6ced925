"""The keys of play. The HUD shows them as buttons."""

from collections.abc import Callable
from typing import NamedTuple

from .play_mode import PlayMode


class Command(NamedTuple):
    key: str  # as the HUD names it
    label: str
    run: Callable[[PlayMode], object]


COMMANDS = {  # by Blender's name for the key
    "Z": Command("Z", "Undo", lambda play_mode: play_mode.game.session.undo()),
    "R": Command("R", "Reset", lambda play_mode: play_mode.game.session.reset()),
    "H": Command("H", "Hint", lambda play_mode: play_mode.game.hint()),
    "A": Command("A", "Auto-solve", lambda play_mode: play_mode.game.auto_solve()),
    "F": Command("F", "Frame", PlayMode.frame),
    "RET": Command("Enter", "Next room", PlayMode.next_room),
    "E": Command("E", "Fresh board", PlayMode.fresh_board),
    "K": Command("K", "Keep", PlayMode.keep),
    "ESC": Command("Esc", "Leave", PlayMode.leave),
}


def offered(play_mode: PlayMode) -> list[Command]:
    commands = dict(COMMANDS)
    if play_mode.game.session.auto_solving:
        commands["A"] = commands["A"]._replace(label="Stop")
    if not play_mode.can_keep:
        del commands["K"]
    return list(commands.values())
