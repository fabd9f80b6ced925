"""What an engine is told of the toggle modes, besides the board."""

from functools import partial
from typing import Any

from ..fields import Json
from .rules import ToggleRules


def _facts(law: str, rules: ToggleRules[Any], board: Any) -> Json:
    steps = [list(states) for states in rules.reach(board)]
    return {"rules": {"move": law, "win": "The values equal the goal.", "modulus": rules.modulus, "steps": steps}}


CLASSIC = partial(_facts, "A lever flips each laser in its list; 1 is on.")
LIGHTS_OUT = partial(_facts, "A cell flips itself and its four neighbours; 1 is lit.")
TRILIGHT = partial(_facts, "A cell steps itself and its four neighbours from 0 to 1 to 2 to 0; 2 is fully lit.")
