"""The temple's glyphs, and its props that only decorate."""

from ..geometry.mesh_builder import SIDES, UPRIGHT, MeshBuilder, Point
from ..geometry.ornaments import evenly, flame
from ..geometry.outlines import CIRCLE, DIAMOND, DROP, MOON, mirrored, star, stretched

ANKH = mirrored((0.09, -0.5), (0.05, -0.04), (0.3, -0.07), (0.3, 0.09), (0.06, 0.07), (0.18, 0.32), (0.1, 0.5))
BIRD = (
    (-0.45, -0.3), (-0.05, -0.2), (-0.05, -0.5), (0.22, -0.5), (0.07, -0.4), (0.07, -0.17), (0.26, 0.05),
    (0.26, 0.28), (0.45, 0.32), (0.2, 0.5), (0.04, 0.42), (0.02, 0.16),
)  # fmt: skip
WATER = mirrored((0, -0.2), (0.25, 0), (0.5, -0.2), (0.5, 0), (0.25, 0.2), (0, 0))
EYE = mirrored((0, -0.2), (0.28, -0.14), (0.5, 0), (0.28, 0.16), (0, 0.24))
WINGS = mirrored((0.12, -0.09), (0.2, -0.05), (0.28, -0.07), (0.35, -0.01), (0.43, -0.02), (0.5, 0.08), (0.08, 0.08))
GLYPHS = tuple(stretched(glyph, 0.24, 0.24) for glyph in (ANKH, BIRD, WATER, EYE, MOON, DROP, ANKH, BIRD))


def winged_sun(model: MeshBuilder, size: float, sun: str) -> None:
    model.slab(WINGS, size, 0.02, "accent")
    model.slab(WINGS, 0.76 * size, 0.03, "turquoise")
    model.disc(0.095 * size, 0.055, sun)


def urn(model: MeshBuilder, at: Point, height: float, paint: str) -> None:
    with model.placed(at, scale=height):
        model.lathe(
            [(0.14, 0), (0.3, 0.4), (0.32, 0.62), (0.14, 0.86), (0.2, 1), (0.13, 1), (0.1, 0.9)], paint, sides=10
        )
        model.lathe([(0.305, 0.44), (0.325, 0.46), (0.332, 0.58), (0.31, 0.6)], "turquoise", sides=10, caps="none")


def stele(model: MeshBuilder) -> None:
    with model.placed((0, 0, 1.85), UPRIGHT):
        model.box((0.8, 1.4, 0.08), "wall", bevel=0.02, radius=0.2)
        for number, glyph in enumerate(GLYPHS[:6]):
            row, column = divmod(number, 2)
            model.slab(glyph, 1.1, 0.01, "floor_2", (0.32 * column - 0.16, 0.2 - 0.33 * row, 0.08))
        with model.placed((0, 0.5, 0.08)):
            winged_sun(model, 0.62, "clay")


def linen(model: MeshBuilder) -> None:
    model.rod([(-0.42, -0.08, 2.95), (0.42, -0.08, 2.95)], 0.025, "accent")
    with model.placed((0, -0.05, 2.1), UPRIGHT):
        model.block((0.64, 1.7, 0.012), "dado")
        model.block((0.44, 1.66, 0.02), "coping")
        model.emblem(ANKH, 0.6, "accent", (0, 0.2, 0.02))
        for x, _ in evenly(0.64, 0.16):
            model.slab(DIAMOND, 0.16, 0.026, "accent", (x, -0.85, 0))


def mask(model: MeshBuilder) -> None:
    with model.placed((0, 0, 2), UPRIGHT):
        model.slab(mirrored((0.3, -0.5), (0.32, -0.2), (0.5, -0.12), (0.36, 0.34), (0.16, 0.5)), 0.85, 0.08, "lapis")
        for y, width in ((-0.32, 0.52), (-0.06, 0.8), (0.08, 0.72), (0.22, 0.64)):
            model.tile((width, 0.055, 0.012), "accent", (0, y, 0.08), 0.004)
        model.box((0.34, 0.44, 0.18), "accent", (0, 0.04, 0), 0.05, 0.14)
        model.block((0.07, 0.2, 0.14), "turquoise", (0, -0.26, 0))
        model.tile((0.06, 0.12, 0.04), "accent", (0, 0.01, 0.18), 0.02)
        for side in SIDES:
            model.emblem(EYE, 0.11, "ink", (side * 0.075, 0.1, 0.18))


def urns(model: MeshBuilder) -> None:
    for x, y, height, paint in (
        (-0.12, 0.12, 0.95, "clay"),
        (0.27, -0.04, 0.58, "body"),
        (-0.08, -0.27, 0.42, "accent"),
    ):
        urn(model, (x, y, 0), height, paint)


def palm(model: MeshBuilder) -> None:
    model.lathe([(0.17, 0), (0.26, 0.36), (0.29, 0.38), (0.29, 0.44), (0.23, 0.44), (0.22, 0.38)], "clay", sides=8)
    model.rod([(0, 0, 0.38), (0.03, 0, 0.8), (0, 0, 1.2)], 0.055, "door", tip=0.7)
    for leaf in model.around(9):
        rise = 0.25 * (leaf % 2)
        with model.placed((0, 0, 1.15), scale=(1, 3.2, 1)):
            model.rod(
                [(0, 0, 0), (0.18, 0, 0.22 + rise), (0.36, 0, 0.2 + 1.4 * rise), (0.48, 0, 1.6 * rise)],
                0.032,
                "leaf",
                4,
                0.15,
            )


def fire_bowl(model: MeshBuilder) -> None:
    model.lathe([(0.24, 0), (0.22, 0.1), (0.1, 0.18), (0.08, 0.8)], "body", sides=8)
    model.lathe([(0.08, 0.78), (0.26, 0.9), (0.32, 1.02), (0.26, 1.02), (0.22, 0.97)], "accent", sides=10)
    flame(model, (0, 0, 0.95), 0.55)


def mosaic(model: MeshBuilder) -> None:
    model.slab(CIRCLE, 1.1, 0.008, "lapis")
    model.slab(star(8, 0.26), 1, 0.014, "body")
    model.slab(CIRCLE, 0.36, 0.02, "clay")


def sand(model: MeshBuilder) -> None:
    for size, x, y in ((1.1, 0, 0), (0.6, 0.5, -0.25)):
        model.rock((size, 0.7 * size, 0.04 * size), "sand", (x, y, 0))


def vines(model: MeshBuilder) -> None:
    for x, length in ((-0.25, 0.6), (0, 0.95), (0.22, 0.45)):
        model.rod([(x, 0, 0), (x + 0.04, 0.03, -length / 2), (x, 0, -length)], 0.014, "leaf", 4)
        for number, (z, _) in enumerate(evenly(length, 0.15)):
            with model.placed((x + 0.02, 0, z - length / 2), (70, 35, 137 * number)):
                model.slab(DROP, -0.2, 0.008, "leaf", (0, -0.06, 0))
