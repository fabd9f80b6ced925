"""Models for the halls of a level and the ends of its side ways, in metres. Whatever has a front faces -y."""

from math import cos, pi, sin

from ..geometry.mesh_builder import SIDES, UPRIGHT, MeshBuilder
from ..geometry.ornaments import evenly
from ..geometry.outlines import STAR
from ..theme import Theme

STEP = 0.2
TREAD = 0.3
RAILING_HEIGHT = 1.3  # more than a player jumps
RAILING_THICKNESS = 0.16
ARCH_SPRING = 2.1  # the least height at which an arch starts to curve, which is above a player
ARCH_DEPTH = 0.36
HAIR = 0.002  # keeps each solid of a flight within its own tread, by which colliders are fitted


def stairs(model: MeshBuilder, theme: Theme, width: float = 2.4, steps: int = 20) -> None:
    """Models a solid flight that rises along +y, from the middle of the foot of its first step."""
    for step in range(steps):
        y = (step + 0.5) * TREAD
        top = (step + 1) * STEP
        for side in SIDES:
            model.block((width / 4 - 0.03, TREAD - HAIR, top - 0.06), "dado", (side * (3 * width / 8 - 0.015), y, 0))
            model.block((width / 4, TREAD - HAIR, 0.06), "coping", (side * 3 * width / 8, y, top - 0.06))
        model.block((width / 2, TREAD - HAIR / 2, top + HAIR), "tint_1", (0, y, 0))
    model.shadow(2, 0, 0.8)


def stair_railing(model: MeshBuilder, theme: Theme, steps: int = 20) -> None:
    """Models the railing of a flight, from the foot of its first step."""
    depth = TREAD - HAIR
    for step in range(steps):
        y = (step + 0.5) * TREAD
        foot = (step + 1) * STEP
        thickness = RAILING_THICKNESS if step % 5 == 0 else 0.05
        model.block((thickness, thickness, RAILING_HEIGHT), "frame", (0, y, foot))
        _handrail(model, y - depth / 2, y + depth / 2, foot + RAILING_HEIGHT - STEP / 2)


def _handrail(model: MeshBuilder, start: float, end: float, height: float) -> None:
    """Models the stretch of a handrail that rises over one tread."""
    half = RAILING_THICKNESS / 2
    corners = ((half, end, STEP), (-half, end, STEP), (-half, start, 0), (half, start, 0))
    model.loft([[(x, y, height + z + lift) for x, y, z in corners] for lift in (-0.04, 0.04)], "accent")


def railing(model: MeshBuilder, theme: Theme, length: float = 4) -> None:
    """Models a railing along x, with a band below it that covers the edge of its floor."""
    model.box((length, RAILING_THICKNESS + 0.06, 0.42), "coping", (0, 0, -0.32))
    model.box((length, RAILING_THICKNESS, 0.08), "accent", (0, 0, RAILING_HEIGHT - 0.08))
    for x, _ in evenly(length, TREAD):
        model.block((0.04, 0.04, RAILING_HEIGHT - 0.1), "frame", (x, 0, 0.05))
    for side in SIDES:
        post = (RAILING_THICKNESS + 0.02, RAILING_THICKNESS + 0.02, RAILING_HEIGHT + 0.06)
        model.box(post, "frame", (side * (length - RAILING_THICKNESS) / 2, 0, 0))


def arch(model: MeshBuilder, theme: Theme, width: float = 2.4, height: float = 3.6) -> None:
    """Models an arch on two columns, across x. `width` is that of the way through, and `height` that of its top."""
    spring = max(ARCH_SPRING, height - width / 2 - ARCH_DEPTH)
    rise = max(0.3, height - spring - ARCH_DEPTH)
    for side in SIDES:
        with model.placed((side * (width / 2 + 0.27), 0, 0)):
            theme.column(model, spring - 0.16)
    stones = 2 * round(width + 1.5) + 1
    for stone in range(stones):
        is_key = stone == stones // 2
        extra = 0.05 if is_key else 0
        first, last = (pi * (stone + share) / stones for share in (0.015, 0.985))
        corners = ((first, 0.05), (first, ARCH_DEPTH + 0.08 + extra), (last, ARCH_DEPTH + 0.08 + extra), (last, 0.05))
        outline = [((width / 2 + out) * cos(turn), spring + (rise + out - 0.08) * sin(turn)) for turn, out in corners]
        with model.placed((0, 0.21 + extra, 0), UPRIGHT):
            model.slab(outline, 1, 0.42 + 2 * extra, "accent" if is_key else ("coping", "body")[stone % 2])


def fountain(model: MeshBuilder, theme: Theme) -> None:
    """Models the centrepiece of a hall, 1.8 across, and low enough to see a gate over."""
    model.lathe([(0.92, 0), (0.92, 0.1), (0.84, 0.14), (0.84, 0.4), (0.92, 0.5), (0.74, 0.5), (0.74, 0.3)], "coping")
    model.disc(0.75, 0.4, "tint_2")
    model.lathe([(0.2, 0.4), (0.1, 0.6), (0.12, 0.8), (0.4, 0.95), (0.42, 1), (0.3, 1)], "body", sides=8)
    model.ball(0.16, "lit", (0, 0, 1.14))
    for _ in model.around(4):
        with model.placed((0, -0.82, 0.27), UPRIGHT, 0.2):
            theme.stud(model)


def relic(model: MeshBuilder, theme: Theme) -> None:
    """Models a jewel on a stand, for the niche behind a door."""
    theme.pedestal(model)
    model.disc(0.26, 0.06, "accent", (0, 0, 0.86), 8)
    model.lathe([(0.02, 0.98), (0.2, 1.28), (0.12, 1.42)], "goal", sides=6)


def treasure(model: MeshBuilder, theme: Theme) -> None:
    """Models an open chest on a dais, which is the reward of an optional room."""
    model.box((1.9, 1.2, 0.4), "coping", bevel=0.04)
    model.box((1.1, 0.66, 0.5), "door", (0, 0, 0.4), 0.03)
    with model.placed((0, 0.33, 0.9), (78, 0, 0)):
        model.box((1.1, 0.66, 0.1), "door", (0, 0.33, -0.1), 0.03)
        model.emblem(STAR, 0.44, "goal", (0, 0.36, 0))
    with model.placed((0, 0, 0.88), scale=(1.7, 1, 1)):
        model.lathe([(0.3, 0), (0.2, 0.12), (0.04, 0.2)], "lit", sides=10)
    for side in SIDES:
        model.box((0.09, 0.7, 0.52), "accent", (side * 0.38, 0, 0.4))
        model.lathe([(0.18, 0.4), (0.11, 0.52), (0.02, 0.6)], "accent", (side * 0.73, -0.3, 0), 8)
        model.lathe([(0.02, 0.4), (0.12, 0.6), (0.07, 0.7)], "goal", (side * 0.75, 0.2, 0), 6)
