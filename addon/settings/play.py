"""What can be set about play."""

from dataclasses import dataclass

from ...solver_core.interface.settings import Declared, setting


@dataclass(frozen=True)
class PlayOptions(Declared):
    time_limit: int = setting(0, "Time Limit", "The seconds that a player has for a room; 0 is no limit", 0, 3600)
    auto_delay: float = setting(0.8, "Auto-solve Delay", "The seconds between the moves of an auto-solve", 0.05, 5)
