"""The keys of play. The HUD shows them as buttons."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .sitting import Sitting


class Command(NamedTuple):
    key: str  # as the HUD names it
    label: str
    run: Callable[[Sitting], object]


COMMANDS = {  # by Blender's name for the key
    "Z": Command("Z", "Undo", lambda sitting: sitting.game.session.undo()),
    "R": Command("R", "Reset", lambda sitting: sitting.game.session.reset()),
    "H": Command("H", "Hint", lambda sitting: sitting.game.hint()),
    "A": Command("A", "Auto-solve", lambda sitting: sitting.game.auto_solve()),
    "F": Command("F", "Frame", Sitting.frame),
    "RET": Command("Enter", "Next room", Sitting.next_room),
    "E": Command("E", "Fresh board", Sitting.fresh_board),
    "K": Command("K", "Keep", Sitting.keep),
    "ESC": Command("Esc", "Leave", Sitting.leave),
}


def offered(sitting: Sitting) -> list[Command]:
    commands = dict(COMMANDS)
    if sitting.game.session.auto_solving:
        commands["A"] = commands["A"]._replace(label="Stop")
    if not sitting.can_keep:
        del commands["K"]
    return list(commands.values())
