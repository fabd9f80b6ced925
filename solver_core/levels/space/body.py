"""The player, rounded to a grid in one of two ways, so that the rounding cannot make a proof false.

Wherever the real player can be, the *bold* body fits at the nearest cell: it is thinner by half a cell's diagonal, and
a little stronger. What it cannot do, no player can. The *cautious* body is just wide enough that the way between two
cells is free if both cells are, and a little weaker. What it can do, a player can.
"""

from math import hypot, sqrt
from typing import NamedTuple

from ..player import Player

FRAME = 1 / 60  # seconds in which the game moves a player once
RUN_UP = 0.1  # seconds that the game's player loses in getting up to speed


class RoundedBody(NamedTuple):
    player: Player
    is_bold: bool
    radius: float
    foot: float  # the radius within which it finds ground
    slope: float
    step: float  # by how much what it stands on may rise from one cell to the next
    overhang: float  # how far above the ground under its foot it may rest on something, such as the next stair
    jump: float
    speed: float
    head_start: float  # metres that a leap covers before it starts to fall, beyond what its speed gives
    rounding: float  # how far a player may be from the middle of the nearest cell

    @classmethod
    def bold(cls, player: Player, spacing: float) -> "RoundedBody":
        rounding = spacing / sqrt(2)
        return cls(
            player,
            is_bold=True,
            radius=player.radius - rounding,
            foot=player.foot + rounding,
            slope=player.slope + 0.15,
            step=player.step + 0.01 + spacing / 2,
            overhang=2 * player.overhang + 0.01,
            jump=player.jump + 0.005,
            speed=player.speed,
            head_start=player.speed * FRAME,
            rounding=rounding,
        )

    @classmethod
    def cautious(cls, player: Player, spacing: float) -> "RoundedBody":
        return cls(
            player,
            is_bold=False,
            radius=hypot(player.radius, spacing / 2) + 0.003,
            foot=0.8 * player.foot,
            slope=player.slope + 0.05,
            step=player.step + 0.002,
            overhang=player.overhang + 0.002,
            jump=max(player.jump - 0.05, 0),
            speed=player.speed / 1.12,  # on the grid, a slanting way is up to 12% longer than it is counted
            head_start=-player.speed * RUN_UP,
            rounding=0,
        )
