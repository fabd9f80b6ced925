"""The player that a level is made for, as stored on its root."""

import json

from bpy.types import Object

from ...solver_core.errors import InputError, about
from ...solver_core.levels.player import Player

PLAYER = "puzzle_player"  # JSON; a level that lacks it has the default player


def player_of(root: Object) -> Player:
    """Reads a level's player. Raises InputError if the text was spoiled by hand."""
    with about(f"{PLAYER} of {root.name}"):
        try:
            return Player.read(dict(json.loads(root.get(PLAYER, "{}"))))[0]
        except (ValueError, TypeError, RecursionError):
            raise InputError("it is no description of a player; delete the property") from None


def store_player(root: Object, player: Player) -> None:
    root[PLAYER] = json.dumps(player.to_json())
    root.update_tag()
