"""Paints. A model names a paint by its job, and a theme says what that paint is."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Paint(NamedTuple):
    colour: str  # sRGB, in hex
    roughness: float = 0.5
    metallic: float = 0.0
    glow: float = 0.0
    alpha: float = 1.0


# Bright and dark alternate, so that neighbours differ in more than hue.
PIECE_PAINTS = ("blue", "yellow", "green", "violet", "sky", "orange", "teal", "pink")
# What the rules are read from. A theme starts from these.
SIGNAL_PAINTS = {
    "label": Paint("ffffff", glow=0.8),
    "ink": Paint("14181f", 0.6),
    "lit": Paint("ffd95e", glow=1.9),
    "dim": Paint("d9661f", glow=0.55),
    "goal": Paint("35e88f", glow=1.2),
    "hero": Paint("e3202a", 0.35),
    "gold": Paint("ffcb45", 0.3, 0.3, 0.25),
}
MOST_COLOURS = 48  # each costs a material, and a mesh for each size of block


def piece_paints(colours: str, roughness: float) -> dict[str, Paint]:
    """Makes the paints of pieces from eight colours in hex, with spaces between."""
    return {name: Paint(colour, roughness) for name, colour in zip(PIECE_PAINTS, colours.split(), strict=True)}


def tint_paints(colours: str, roughness: float) -> dict[str, Paint]:
    """Makes the tints from five colours in hex. Each room has one of them on its wall panels and its floor."""
    return {f"tint_{number}": Paint(colour, roughness) for number, colour in enumerate(colours.split(), 1)}


def paints_for(colours: Iterable[str]) -> dict[str, str]:
    """Returns the paint for each #rrggbb. If there are too many, those that are nearly alike share their mean."""
    values = {colour: bytes.fromhex(colour[1:]) for colour in colours}
    step = 1
    while len({(red // step, green // step, blue // step) for red, green, blue in values.values()}) > MOST_COLOURS:
        step += 1 + step // 4
    alike = defaultdict(list)
    for colour, value in values.items():
        alike[tuple(share // step for share in value)].append(colour)
    paints: dict[str, str] = {}
    for group in alike.values():
        mean = bytes(sum(shares) // len(group) for shares in zip(*(values[colour] for colour in group)))
        paints |= dict.fromkeys(group, f"#{mean.hex()}")
    return paints


def linear(colour: str) -> tuple[float, float, float]:
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in (byte / 255 for byte in bytes.fromhex(colour))
    )
    return red, green, blue
