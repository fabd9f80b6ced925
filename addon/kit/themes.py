"""Themes, as data. Models name a paint by its job; a theme says what that paint is."""

from typing import NamedTuple


class Paint(NamedTuple):
    colour: str  # sRGB, in hex
    roughness: float = 0.5
    metallic: float = 0.0
    glow: float = 0.0
    alpha: float = 1.0


class Masonry(NamedTuple):
    """A surface of tiles, bricks or planks, in metres."""

    width: float
    height: float
    paints: tuple[str, ...]
    gap: float = 0.012
    bevel: float = 0.012
    stagger: bool = False
    unevenness: float = 0.0


class Theme(NamedTuple):
    paints: dict[str, Paint]
    floor: Masonry
    wall: Masonry
    dado: Masonry  # the lowest metre of a wall
    door: Masonry
    pillar: Masonry  # the sides of pedestals
    torches: bool
    light: str  # of the shell's lamps
    watts: float
    backdrop: str  # behind a preview


# Bright and dark alternate, so that neighbours differ in more than hue.
PIECE_PAINTS = ("blue", "yellow", "green", "violet", "sky", "orange", "teal", "pink")

LABORATORY = Theme(
    paints={
        "floor": Paint("667386", 0.38),
        "floor_2": Paint("6e7c90", 0.42),
        "wall": Paint("c9d1d9", 0.55),
        "wall_2": Paint("bcc6d0", 0.55),
        "dado": Paint("33465e", 0.5),
        "joint": Paint("151a22", 0.8),
        "frame": Paint("2f3847", 0.42, 0.3),
        "body": Paint("dfe4e8", 0.38),
        "door": Paint("66768a", 0.4, 0.4),
        "metal": Paint("b4bcc6", 0.3, 0.9),
        "accent": Paint("ff9d1c", 0.35),
        "strip": Paint("5fdcff", glow=2.5),
        "flame": Paint("e4f4ff", glow=6),
        "label": Paint("ffffff", glow=0.8),
        "ink": Paint("14181f", 0.6),
        "glass": Paint("131c29", 0.15),
        "lit": Paint("ffd95e", glow=1.9),
        "dim": Paint("d9661f", glow=0.55),
        "beam": Paint("ff9c8c", glow=6),
        "halo": Paint("ff1810", glow=4, alpha=0.55),
        "goal": Paint("35e88f", glow=1.2),
        "tray": Paint("39424f", 0.7),
        "hero": Paint("e3202a", 0.25),
        "gold": Paint("ffcb45", 0.3, 0.3, 0.25),
        "wood": Paint("e0b579", 0.5),
        "wood_2": Paint("bd854b", 0.5),
        "wood_3": Paint("96613a", 0.5),
        "blue": Paint("2f6fe0", 0.33),
        "yellow": Paint("f7cb2f", 0.33),
        "green": Paint("3fa84e", 0.33),
        "violet": Paint("8758d8", 0.33),
        "sky": Paint("74cdf2", 0.33),
        "orange": Paint("f58a2a", 0.33),
        "teal": Paint("14988f", 0.33),
        "pink": Paint("f291b8", 0.33),
    },
    floor=Masonry(1, 1, ("floor", "floor_2")),
    wall=Masonry(1, 1.25, ("wall", "wall", "wall_2")),
    dado=Masonry(1, 1, ("dado",)),
    door=Masonry(1, 0.8, ("door",), gap=0.03),
    pillar=Masonry(1, 1, ("body",), gap=0.02),
    torches=False,
    light="dcecff",
    watts=14,
    backdrop="141b28",
)

DUNGEON = Theme(
    paints=LABORATORY.paints
    | {
        "floor": Paint("6f6a64", 0.75),
        "floor_2": Paint("7f786e", 0.8),
        "wall": Paint("988d7f", 0.9),
        "wall_2": Paint("827b75", 0.9),
        "dado": Paint("625e5a", 0.9),
        "joint": Paint("1d1a17", 1),
        "frame": Paint("423b36", 0.6, 0.2),
        "body": Paint("c2b79f", 0.85),
        "door": Paint("70452a", 0.7),
        "metal": Paint("8a7a62", 0.4, 0.85),
        "accent": Paint("c9922e", 0.35, 0.6),
        "strip": Paint("c9922e", 0.35, 0.6),
        "flame": Paint("ff9326", glow=7),
        "label": Paint("ffe6b0", glow=0.8),
        "glass": Paint("1c1816", 0.3),
        "lit": Paint("ffc555", glow=1.9),
        "dim": Paint("c2481a", glow=0.55),
        "beam": Paint("c4f0ff", glow=6),
        "halo": Paint("2f7dff", glow=4, alpha=0.55),
        "tray": Paint("48423c", 0.9),
        "hero": Paint("b81d24", 0.35),
        "blue": Paint("38589c", 0.55),
        "yellow": Paint("d6ae48", 0.55),
        "green": Paint("4e7d3e", 0.55),
        "violet": Paint("6d4a96", 0.55),
        "sky": Paint("8db4c4", 0.55),
        "orange": Paint("c4722f", 0.55),
        "teal": Paint("2b7670", 0.55),
        "pink": Paint("c78d94", 0.55),
    },
    floor=Masonry(0.9, 0.62, ("floor", "floor_2", "dado"), 0.025, 0.025, True, 0.008),
    wall=Masonry(0.66, 0.32, ("wall", "wall_2", "wall", "floor_2"), 0.02, 0.025, True, 0.025),
    dado=Masonry(0.9, 0.45, ("dado", "floor"), 0.02, 0.03, True, 0.025),
    door=Masonry(0.18, 3, ("door",), 0.012, 0.01, False, 0.008),
    pillar=Masonry(0.4, 0.2, ("body", "wall"), 0.012, 0.014, False, 0.008),
    torches=True,
    light="ff9f4d",
    watts=45,
    backdrop="16110f",
)

THEMES = {"laboratory": LABORATORY, "dungeon": DUNGEON}


def linear(colour: str) -> tuple[float, float, float]:
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in (byte / 255 for byte in bytes.fromhex(colour))
    )
    return red, green, blue
