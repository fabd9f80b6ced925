"""The settings and presets of Ordered."""

from dataclasses import dataclass

from ...fields import Json
from ...interface.settings import ParSettings, setting

MOST_STATES = 20
MOST_SWITCHES = 32
SHORTEST_TRAPPED_CHAIN = 2  # a trap is gated on a state that is lit in mid-chain
SHORTEST_SETBACK = 3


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
    setbacks: str = setting(
        "allow",
        "Setbacks",
        "Every solution has to turn off a state that the goal wants on; 4 and 5 stars need such a setback",
        choices=("none", "allow", "require"),
    )

    def setback_pars(self) -> range:
        """Returns the pars that this size allows with a setback, whatever the window.

        A state is lit, put out and lit again; at most every other press is such a repeat.
        """
        if "none" in (self.setbacks, self.traps):
            return range(0)
        return range(SHORTEST_SETBACK, 2 * min(self.states, self._switches_for_solution))

    def chain_pars(self) -> range:
        """Returns the pars that this size allows with no setback, whatever the window.

        Each press is then another switch, and lights another state.
        """
        lowest = SHORTEST_TRAPPED_CHAIN if self.traps == "require" else 1
        return range(lowest, min(self.states, self._switches_for_solution) + 1)

    @property
    def _switches_for_solution(self) -> int:
        return self.switches - 1 if self.traps == "require" else self.switches

    def usual_pars(self) -> tuple[int, int]:
        """Returns the pars of long chains that leave a quarter of the states and a third of the switches to mislead
        with.
        """
        high = max(2, min((3 * self.states + 3) // 4, (2 * self.switches + 1) // 3 - self.switches // 10))
        return max(2, high - 1 - high // 8), high


PRESETS: dict[str, Json] = {
    "first": dict(states=4, switches=4, par_min=2, par_max=3, traps="none", unique=True, stars=1),
    "easy": dict(states=6, switches=7, par_min=4, par_max=5, traps="require", stars=2),
    "medium": dict(states=7, switches=9, par_min=6, par_max=9, setbacks="require", stars=3),
    "hard": dict(states=9, switches=12, par_min=8, par_max=11, traps="require", setbacks="require", stars=4),
    "expert": dict(states=10, switches=15, par_min=12, par_max=17, traps="require", setbacks="require", stars=5),
}
