"""The settings and presets of Ordered."""

from dataclasses import dataclass

from ...interface.mode import Mode
from ...interface.settings import ParSettings, setting
from . import import_parts, import_rules

MOST_STATES = 20
MOST_SWITCHES = 32
SHORTEST_TRAPPED_CHAIN = 2  # a trap is gated on a state that is lit in mid-chain


@dataclass(frozen=True)
class OrderedSettings(ParSettings):
    states: int = setting(8, "States", "How many states (lamps) the switches read and set", 2, MOST_STATES)
    switches: int = setting(10, "Switches", "How many switches there are, with decoys and traps", 2, MOST_SWITCHES)
    traps: str = setting(
        "allow",
        "Traps",
        "Switches that undo progress when pressed; the goal always stays reachable",
        choices=("none", "allow", "require"),
    )

    def pars(self) -> range:
        """Whatever the window. Each press of a best solution is another switch, and lights another state."""
        trapped = self.traps == "require"
        return range(SHORTEST_TRAPPED_CHAIN if trapped else 1, min(self.states, self.switches - trapped) + 1)

    def usual_pars(self) -> tuple[int, int]:
        """Long chains that still leave a quarter of the states and a third of the switches to mislead with."""
        high = max(2, min((3 * self.states + 3) // 4, (2 * self.switches + 1) // 3 - self.switches // 10))
        return max(2, high - 1 - high // 8), high


ORDERED = Mode(
    "ordered",
    "Ordered",
    "Switches unlock one another; find the order among the decoys",
    OrderedSettings,
    {
        "first": dict(states=4, switches=3, par_target=2, traps="none", unique=True),
        "easy": dict(states=6, switches=6, par_target=4, traps="none", stars=2),
        "medium": dict(states=8, switches=10, par_min=5, par_max=6, traps="allow", stars=3),
        "hard": dict(states=12, switches=15, par_min=7, par_max=9, traps="require", stars=4),
        "expert": dict(states=16, switches=22, par_min=11, par_max=13, traps="require", stars=5),
    },
    import_rules,
    import_parts,
)
