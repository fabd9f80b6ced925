"""What an engine is told of Ordered, besides the board."""

from ..fields import Json

MOVE = "A switch works while its needs_on are on and its needs_off are off. It sets turns_on, and clears turns_off."


def _facts(rules: object, board: object) -> Json:
    return {"rules": {"move": MOVE, "win": "The values equal the goal."}}


ORDERED = _facts
