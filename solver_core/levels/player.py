"""The one description of the player. The proof reads it, and export writes it into the game.

The player is an upright capsule. They stand where there is walkable ground under their foot, which is a disc round
their axis, so they neither hang on to a wall's trim nor fall between planks. They use parts only while they stand.
"""

from dataclasses import dataclass
from math import radians, sin, tan

from ..fields import Json
from ..interface.settings import Declared, setting

Point = tuple[float, float, float]

GRAVITY = 9.8
FOOT_SHARE = 0.35  # the foot's radius, as a share of the body's
EYES_BELOW_TOP = 0.1
FINISH_REACH = 1.0  # metres from Finish at which a standing player who can see it has finished


@dataclass(frozen=True)
class Player(Declared):
    """The size and the abilities of whoever plays a level, in metres, seconds and degrees."""

    width: float = setting(0.66, "Width", "How wide the player is, in metres", 0.4, 1.5)
    height: float = setting(1.7, "Height", "How tall the player is, in metres", 0.8, 3)
    speed: float = setting(3.6, "Speed", "How fast the player walks, in metres a second", 1, 10)
    step: float = setting(0.3, "Step", "The highest step that the player walks up, in metres", 0.1, 0.6)
    slope: float = setting(45.0, "Slope", "The steepest slope that the player walks up, in degrees", 20, 55)
    jump: float = setting(0.9, "Jump", "How high the player jumps, in metres; 0 is not at all", 0, 3)
    reach: float = setting(6.0, "Reach", "From how far the player can use what they aim at, in metres", 1.5, 12)

    @property
    def radius(self) -> float:
        """The capsule's radius. A capsule cannot be wider than it is tall."""
        return min(self.width, self.height) / 2

    @property
    def foot(self) -> float:
        """The radius of the disc under which there must be ground."""
        return FOOT_SHARE * self.radius

    @property
    def overhang(self) -> float:
        """How far above the ground under the foot the capsule may rest: on the next stair, or further up a slope."""
        slope = radians(self.slope)
        return max(self.step, self.radius * sin(slope) * tan(slope))

    @property
    def eye_height(self) -> float:
        return self.height - EYES_BELOW_TOP

    def for_engine(self) -> Json:
        """The settings and all that follows from them, so that a game works nothing out for itself."""
        derived = {
            "radius": self.radius,
            "foot": self.foot,
            "overhang": self.overhang,
            "eye_height": self.eye_height,
            "gravity": GRAVITY,
            "finish_reach": FINISH_REACH,
        }
        return self.to_json() | {name: round(value, 4) for name, value in derived.items()}
