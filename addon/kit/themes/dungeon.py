"""The dungeon: rough stone, torches, a portcullis, runes, mine carts and tombs."""

from itertools import pairwise
from math import inf

from ..atmosphere import Atmosphere
from ..geometry.footprints import Footprint
from ..geometry.grilles import spiked_bars
from ..geometry.masonry import Course, Masonry
from ..geometry.mesh_builder import ALONG_X, SIDES, UPRIGHT, MeshBuilder, Point, rectangle, rounded
from ..geometry.ornaments import barrel, chain, crate, evenly, eyes, flame, wheel
from ..geometry.outlines import CROWN, DIAMOND, STAR, mirrored, pointing, polygon, stretched
from ..geometry.paints import SIGNAL_PAINTS, Paint, piece_paints, tint_paints
from ..theme import Decor, DecorPlace, DoorMotion, GateStyle, Theme

# Each rune is a few strokes, one unit high.
RUNES = (
    (((0, -0.5), (0, 0.5)), ((-0.34, 0.44), (0, 0.02), (0.34, 0.44))),
    (((-0.3, -0.5), (0.28, 0.14), (0, 0.48), (-0.28, 0.14), (0.3, -0.5)),),
    (((0, -0.5), (0, 0.5)), ((-0.32, 0.12), (0, 0.5), (0.32, 0.12))),
)
SHIELD = mirrored((0, -0.5), (0.28, -0.28), (0.4, 0.05), (0.4, 0.42), (0, 0.5))
SWORD = mirrored((0, -0.5), (0.08, -0.36), (0.08, 0.18), (0.27, 0.18), (0.27, 0.29), (0.05, 0.29), (0.06, 0.5))
BANNER = mirrored((0, -0.62), (0.32, -0.85), (0.32, 0.7))
ARCH = mirrored((0.5, -0.5), (0.5, 0.2), (0.36, 0.52), (0, 0.72))


def rune(model: MeshBuilder, number: int, size: float, paint: str, at: Point) -> None:
    with model.placed(at, scale=(size, size, size / 3)):
        for stroke in RUNES[number]:
            for (x, y), (next_x, next_y) in pairwise(stroke):
                model.rod([(x, y, 0), (next_x, next_y, 0.01)], 0.075, paint, 3)


def skull(model: MeshBuilder, at: Point, size: float, turn: float = 0) -> None:
    with model.placed(at, (0, 0, turn), size):
        model.ball(0.5, "bone", (0, 0, 0.6), 8)
        model.block((0.52, 0.46, 0.4), "bone", (0, -0.2, 0))
        for side in SIDES:
            model.ball(0.14, "ink", (side * 0.19, -0.37, 0.56), 6)


def banner(model: MeshBuilder) -> None:
    model.rod([(-0.44, -0.09, 2.95), (0.44, -0.09, 2.95)], 0.028, "frame")
    with model.placed((0, -0.06, 2.24), UPRIGHT):
        model.slab(BANNER, 1.03, 0.012, "accent")
        model.slab(stretched(BANNER, 0.88, 0.96), 1, 0.02, "cloth", (0, 0.03, 0))
        model.emblem(CROWN, 0.36, "accent", (0, 0.15, 0.02))


def coat_of_arms(model: MeshBuilder) -> None:
    with model.placed((0, -0.04, 2), UPRIGHT):
        for side in SIDES:
            with model.placed((0, 0, 0.012 * side), (0, 0, 40 * side)):
                model.slab(mirrored((0.04, -0.42), (0.04, 0.52), (0, 0.64)), 1, 0.02, "metal")
                model.block((0.24, 0.04, 0.04), "accent", (0, -0.43, -0.01))
                model.block((0.04, 0.18, 0.03), "door", (0, -0.54, -0.005))
        model.slab(SHIELD, 0.68, 0.06, "metal")
        model.slab(SHIELD, 0.56, 0.075, "blue")
        model.emblem(stretched(DIAMOND, 0.7, 1), 0.34, "accent", (0, 0.02, 0.075))


def barred_window(model: MeshBuilder) -> None:
    with model.placed((0, 0, 2.1), UPRIGHT):
        levels = ((0.95, 0), (0.9, 0.09), (0.68, 0.09), (0.64, 0))
        model.loft([[(x * size, y * size, z) for x, y in ARCH] for size, z in levels], "body", caps="none")
        model.slab(ARCH, 0.68, 0.035, "moonlight")
        model.box((1.04, 0.12, 0.15), "body", (0, -0.44, 0), 0.025)
        for x in (-0.16, 0, 0.16):
            model.rod([(x, -0.36, 0.06), (x, 0.48 - abs(x) / 2, 0.06)], 0.022, "frame", 4)
        model.rod([(-0.33, 0.05, 0.065), (0.33, 0.05, 0.065)], 0.022, "frame", 4)


def shackles(model: MeshBuilder) -> None:
    for x, links in ((-0.25, 5), (0.25, 7)):
        model.block((0.12, 0.08, 0.12), "frame", (x, -0.04, 2.05))
        chain(model, (x, -0.08, 2.1), links)
        with model.placed((x, -0.08, 2.03 - 0.11 * links), UPRIGHT):
            model.hoop(0.08, 0.04, "frame", sides=8)


def stores(model: MeshBuilder) -> None:
    crate(model, 0.52, (-0.15, 0.14, 0), 8, "plank", "door")
    barrel(model, 0.2, 0.44, (-0.15, 0.14, 0.51))
    barrel(model, 0.23, 0.58, (0.27, -0.17, 0))


def rubble(model: MeshBuilder) -> None:
    for size, x, y, paint in ((0.55, 0, 0.14, "wall"), (0.34, -0.26, -0.1, "wall_2"), (0.28, 0.3, -0.02, "dado")):
        model.rock((size, size, 0.7 * size), paint, (x, y, 0))
    skull(model, (0.04, -0.25, 0), 0.2, -15)


def brazier(model: MeshBuilder) -> None:
    for _ in model.around(3):
        model.rod([(0.3, 0, 0), (0.1, 0, 0.45), (0.26, 0, 0.85)], 0.03, "frame", 4)
    model.lathe([(0.1, 0.72), (0.32, 0.9), (0.34, 0.98), (0.28, 0.98), (0.26, 0.93)], "frame", sides=8)
    flame(model, (0, 0, 0.9), 0.62)


def drain(model: MeshBuilder) -> None:
    model.slab(stretched(polygon(9), 1.3, 0.9), 0.9, 0.012, "moss", (0.1, 0, 0))
    model.disc(0.27, 0.016, "ink", sides=10)
    with model.placed((0, 0, 0.016), scale=(1, 1, 0.4)):
        model.hoop(0.28, 0.07, "frame", sides=10)
    for x, length in ((-0.13, 0.46), (0, 0.54), (0.13, 0.46)):
        model.tile((0.05, length, 0.028), "frame", (x, 0, 0))


def cage(model: MeshBuilder) -> None:
    chain(model, (0, 0, 0), 3)
    model.disc(0.25, 0.04, "frame", (0, 0, -1), 8)
    model.hoop(0.23, 0.04, "frame", (0, 0, -0.56), 8)
    for _ in model.around(6):
        model.rod([(0.22, 0, -0.98), (0.23, 0, -0.52), (0.15, 0, -0.38), (0, 0, -0.32)], 0.016, "frame", 4)
    skull(model, (0, 0, -0.96), 0.2)


def hanging_chains(model: MeshBuilder) -> None:
    for x, y, links in ((-0.15, 0, 7), (0.15, 0.1, 4)):
        chain(model, (x, y, 0), links)


class Dungeon(Theme):
    paints = {
        **SIGNAL_PAINTS,
        **piece_paints("3f69c4 ecc04a 579444 8456bd 96c9de e07f2e 2a9088 e096a4", 0.6),
        **tint_paints("6e4448 485470 486054 584c6c 405e66", 0.9),
        "floor": Paint("636876", 0.75),
        "floor_2": Paint("73757f", 0.8),
        "wall": Paint("7c8194", 0.9),
        "wall_2": Paint("697083", 0.9),
        "dado": Paint("535869", 0.9),
        "joint": Paint("26242b", 1),
        "frame": Paint("403f4a", 0.55, 0.2),
        "coping": Paint("96949a", 0.9),
        "panel": Paint("6b6a76", 0.9),
        "body": Paint("aba69f", 0.85),
        "door": Paint("7d4a2b", 0.7),
        "plank": Paint("ab7444", 0.7),
        "metal": Paint("a3a7b3", 0.4, 0.6),
        "accent": Paint("e0a535", 0.4, 0.3),
        "strip": Paint("d69c34", 0.4, 0.3),
        "cloth": Paint("8f2238", 0.9),
        "bone": Paint("ece2c6", 0.7),
        "moss": Paint("55703f", 0.9),
        "moonlight": Paint("6c8fe0", glow=0.9),
        "flame": Paint("ff8f14", glow=1.7),
        "label": Paint("fff0cf", glow=0.8),
        "glass": Paint("1f1d26", 0.5),
        "lit": Paint("ffc555", glow=1.9),
        "beam": Paint("c4f0ff", glow=6),
        "halo": Paint("2f7dff", glow=4, alpha=0.55),
        "tray": Paint("40362f", 0.9),
        "tray_2": Paint("493e35", 0.9),
        "hero": Paint("cf1f2a", 0.45),
        "wood": Paint("d9cdb4", 0.85),
        "wood_2": Paint("4f8268", 0.85),
        "wood_3": Paint("566aa6", 0.85),
    }
    wear = 0.3
    floor = Masonry(0.95, 0.7, ("floor", "floor", "floor_2", "dado"), 0.025, 0.035, True, 0.008)
    ceiling = Masonry(1.2, 0.8, ("dado", "wall_2"), 0.03, 0.035, True, 0.02)
    beams = "door"
    wall = (
        Course(0.86, Masonry(0.95, 0.43, ("dado", "floor"), 0.02, 0.04, True, 0.024, 0.012)),
        Course(1, Masonry(0.7, 1, ("coping", "body"), 0.014, 0.025, rise=0.03)),
        Course(inf, Masonry(0.85, 0.42, ("wall", "wall_2", "wall", "floor_2"), 0.02, 0.035, True, 0.03, 0.008)),
    )
    outer_wall = Masonry(2, 0.9, ("dado", "wall_2"), 0.03, 0.035, True, 0.02)
    gate_style = GateStyle(
        spiked_bars, Masonry(3, 0.3, ("plank", "door", "plank"), 0.02, 0.012), "frame", "metal", 0.12
    )
    door_motion = DoorMotion(lift=2.1)
    arrow = pointing((0.5, 0), (-0.14, 0.44), (0.02, 0.13), (-0.5, 0.13))
    badges = (SHIELD, SWORD, CROWN)
    dressing = (
        *(Decor(model, DecorPlace.WALL) for model in (banner, coat_of_arms, barred_window, shackles)),
        Decor(brazier, DecorPlace.CORNER, light=(0, 0, 1.7)),
        *(Decor(model, DecorPlace.CORNER) for model in (stores, rubble)),
        Decor(drain, DecorPlace.FLOOR),
        *(Decor(model, DecorPlace.CEILING) for model in (cage, hanging_chains)),
    )
    light = "ffdfbd"
    watts = 70
    piece_nouns = {"car": "cart", "truck": "cart", "block": "tomb"}
    atmosphere = Atmosphere(
        shade={"day": "94a8d0", "dusk": "9a92d0", "night": "6c88e0"},
        ceiling_lamps="ffcf90",
        fires="ff9440",
        puzzle="fff0dc",
        exposure=1.5,
        fog=0.013,
        flicker=0.16,
    )
    backdrop = "15121a"

    def door_frame(self, model: MeshBuilder) -> None:
        for side in SIDES:
            for row, (z, height) in enumerate(evenly(2.4, 0.4)):
                width = 0.25 if row % 2 else 0.33
                at = (side * (0.8 + width / 2), 0, z + 1.2 - height / 2)
                model.box((width, 0.48 + 0.03 * (row % 2), height), ("body", "coping")[row % 2], at, 0.03)
        for stone in range(-3, 4):
            drop = 0.05 if abs(stone) == 3 else 0  # the outermost stones reach down onto the posts
            with model.placed((0.315 * stone, 0, 2.4 - drop)):
                size = (0.31, 0.52 if stone else 0.56, 0.31 + drop)
                model.box(size, ("body", "coping")[stone % 2], bevel=0.03)

    def exit_sign(self, model: MeshBuilder) -> None:
        for stone in (-1, 0, 1):
            rune(model, stone - 1, 0.19, "goal", (0.315 * stone, 0, -0.018 * abs(stone)))

    def door_leaf(self, model: MeshBuilder, width: float, height: float) -> None:
        """Models half a portcullis."""
        for x, _ in evenly(width, 0.2):
            model.lathe([(0.004, 0), (0.045, 0.16), (0.032, 0.2), (0.032, height)], "frame", (x + width / 2, 0, 0), 4)
        for z in (0.42, 0.92, 1.42, 1.92):
            model.block((width, 0.06, 0.09), "door", (width / 2, 0, z))
            for x, _ in evenly(width, 0.2):
                model.block((0.035, 0.085, 0.035), "metal", (x + width / 2, 0, z + 0.027))

    def column(self, model: MeshBuilder, height: float = 3.4) -> None:
        model.box((0.54, 0.54, 0.26), "dado", bevel=0.035)
        for row, (z, tall) in enumerate(evenly(height - 0.3, 0.6)):
            at = (0, 0, z + 0.11 + (height - tall) / 2)
            model.box((0.47 - 0.03 * (row % 2), 0.44 + 0.03 * (row % 2), tall), ("wall", "coping")[row % 2], at, 0.035)
        model.box((0.54, 0.54, 0.2), "body", (0, 0, height - 0.04), 0.04)

    def sconce(self, model: MeshBuilder) -> None:
        with model.placed((0, 0, -0.3), UPRIGHT):
            model.slab(SHIELD, 0.26, 0.05, "frame")
        with model.placed((0, -0.05, -0.46), (17, 0, 0)):
            model.lathe([(0.022, 0), (0.04, 0.4)], "door", sides=6)
            model.lathe([(0.045, 0.32), (0.09, 0.44), (0.09, 0.49)], "frame", sides=6)
        flame(model, (0, -0.19, 0), 0.34)

    def ceiling_light(self, model: MeshBuilder) -> None:
        model.hoop(0.42, 0.08, "frame", (0, 0, -0.45))
        for _ in model.around(3, 30):
            model.rod([(0.42, 0, -0.45), (0, 0, 0)], 0.014, "frame", 4)
        for _ in model.around(6):
            model.lathe([(0.035, -0.43), (0.03, -0.29)], "bone", (0.41, 0, 0), 6)
            model.lathe([(0.012, -0.29), (0.035, -0.25), (0.003, -0.16)], "flame", (0.41, 0, 0), 5)

    def finish_trophy(self, model: MeshBuilder) -> None:
        """Models an open chest of gold."""
        model.box((0.84, 0.76, 0.4), "body", bevel=0.04, taper=(0.03, 0.03))
        model.box((0.66, 0.44, 0.32), "door", (0, -0.04, 0.4))
        model.rim((0.7, 0.48, 0.06), 0.06, "accent", (0, -0.04, 0.68))
        model.rock((0.66, 0.42, 0.24), "gold", (0, -0.04, 0.68))
        model.block((0.1, 0.03, 0.13), "accent", (0, -0.27, 0.57))
        with model.placed((0, 0.2, 0.95), (-10, 0, 0)), model.placed(turn=ALONG_X, scale=(1, 0.5, 1)):
            model.lathe([(0.23, -0.33), (0.23, 0.33)], "door", sides=8)
            for x in (-0.28, 0.21):
                model.disc(0.25, 0.07, "accent", (0, 0, x), 8)
        for x in (-0.245, 0.245):
            model.block((0.07, 0.46, 0.29), "accent", (x, -0.04, 0.4))
        model.lathe([(0.01, 0.86), (0.09, 0.98), (0.05, 1.04)], "hero", (0.05, -0.08, 0), 6)

    def stud(self, model: MeshBuilder) -> None:
        model.tile((0.9, 0.9, 0.3), "metal", bevel=0.4)

    def pedestal(self, model: MeshBuilder) -> float:
        model.box((0.54, 0.48, 0.2), "dado", bevel=0.035, taper=(0.03, 0.03))
        for z, turn, paint in ((0.2, 4, "wall"), (0.53, -3, "coping")):
            with model.placed((0, 0, z), (0, 0, turn)):
                model.box((0.38, 0.32, 0.34), paint, bevel=0.03)
        return 0.16

    def desk(self, model: MeshBuilder) -> None:
        model.box((0.5, 0.44, 0.15), "body", (0, 0, -0.16), 0.035)
        model.tile((0.37, 0.33, 0.02), "frame", (0, 0, -0.014))
        for corner in rectangle(0.29, 0.25, 0.006):
            with model.placed(corner, scale=0.04):
                self.stud(model)

    def handle(self, model: MeshBuilder) -> None:
        model.lathe([(0.038, -0.02), (0.036, 0.12)], "frame", sides=6)
        model.lathe([(0.024, 0.1), (0.032, 0.38)], "plank", sides=6)
        model.lathe([(0.04, 0.22), (0.044, 0.36)], "cloth", sides=6)
        skull(model, (0, 0, 0.36), 0.13)

    def button(self, model: MeshBuilder) -> None:
        model.lathe([(0.1, 0), (0.105, 0.06), (0.06, 0.11)], "violet", sides=6)

    def gate_post(self, model: MeshBuilder) -> None:
        model.box((0.44, 0.44, 0.18), "dado", bevel=0.035)
        for row in range(4):
            model.box((0.27, 0.27, 0.55), ("wall", "wall_2")[row % 2], (0, 0, 0.18 + 0.55 * row), 0.025)
        model.lathe([(0.17, 2.36), (0.25, 2.44), (0.25, 2.48)], "accent", sides=4)
        model.lathe([(0.05, 2.48), (0.11, 2.58), (0.005, 2.8)], "moonlight", sides=5)

    def nozzle(self, model: MeshBuilder) -> None:
        model.lathe([(0.06, -0.01), (0.085, 0.04)], "accent", sides=6)
        model.lathe([(0.04, 0.04), (0.062, 0.09), (0.005, 0.19)], "sky", sides=6)

    def lamp_rim(self, model: MeshBuilder, paint: str) -> None:
        model.lathe([(0.235, 0), (0.22, 0.04), (0.19, 0.04), (0.175, 0)], paint, sides=8, caps="none")

    def cell(self, model: MeshBuilder) -> None:
        """Models a rune stone."""
        levels = ((0.95, 0.2, 0), (0.88, 0.2, 0.1), (0.78, 0.18, 0.1), (0.74, 0.18, 0.03))
        model.loft([rounded(side, side, corner, z, 1) for side, corner, z in levels], "wall", caps="none")
        model.tile((0.78, 0.78, 0.04), "glass")
        rune(model, 1, 0.44, "dado", (0, 0, 0.04))

    def cell_lit(self, model: MeshBuilder) -> None:
        model.loft([rounded(0.76, 0.76, 0.18, 0.04, 1), rounded(0.66, 0.66, 0.16, 0.14, 1)], "lit", caps="top")
        rune(model, 1, 0.44, "door", (0, 0, 0.14))

    def tray_wall(self, model: MeshBuilder, length: float = 3) -> None:
        for number, (x, long) in enumerate(evenly(length, 0.7)):
            model.box((long, 0.33, 0.36 - 0.03 * (number % 2)), ("coping", "wall")[number % 2], (x, 0, -0.1), 0.04)

    def obstacle(self, model: MeshBuilder, tall: float = 0.6) -> None:
        model.rock((0.92, 0.92, tall), "wall_2")
        for x, y, size in ((0.28, -0.28, 0.36), (-0.3, 0.26, 0.34), (-0.28, -0.3, 0.26)):
            model.rock((size, size, size * 0.8), "wall", (x, y, 0))

    def _cart(self, model: MeshBuilder, length: float, paint: str, rim: str) -> None:
        """Models an open tub, filled up to z = 0.48."""
        levels = ((length - 0.34, 0.5, 0.14), (length - 0.1, 0.7, 0.48))
        model.loft([rounded(long, wide, 0.07, z, 1) for long, wide, z in levels], paint)
        model.rim((length - 0.04, 0.77, 0.08), 0.08, rim, (0, 0, 0.45))
        model.block((length, 0.14, 0.08), "door", (0, 0, 0.1))
        for x, _ in evenly(length - 0.2, 0.9):
            model.block((0.07, 0.54, 0.32), "frame", (x, 0, 0.14), (0, -0.095))
            for side in SIDES:
                wheel(model, 0.17, (x, side * 0.3, 0.17), "frame", "metal")

    def car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        self._cart(model, length, paint, paint)
        for x, y, size in ((0.55, 0.06, 0.5), (0.26, -0.14, 0.34), (0.24, 0.16, 0.28), (-0.68, -0.12, 0.26)):
            model.rock((size, size, 0.5 * size), "body" if y > 0 else "wall", (x, y, 0.47))
        return -0.25, 0, 0.48

    def truck(self, model: MeshBuilder, length: float, paint: str) -> Point:
        self._cart(model, length, paint, paint)
        for side in SIDES:
            for x, _ in evenly(length / 2 - 0.55, 0.9):
                at = side * (length / 4 + 0.1) + x
                if side > 0:
                    barrel(model, 0.27, 0.42, (at, 0, 0.38), "plank")
                else:
                    for y, z in ((-0.14, 0.56), (0.14, 0.56), (0, 0.72)):
                        model.rod([(at - 0.46, y, z), (at + 0.46, y, z)], 0.125, "plank")
        return 0, 0, 0.48

    def hero_car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        self._cart(model, length, paint, "gold")
        model.rock((1, 0.64, 0.24), "gold", (length / 2 - 0.62, 0, 0.47))
        with model.placed((length / 2 - 0.62, 0, 0.74)):
            model.lathe([(0.3, -0.14), (0.3, 0)], paint, sides=10)
            model.emblem(STAR, 0.54, "gold")
        return 0.45 - length / 2, 0, 0.48

    def block(self, model: MeshBuilder, footprint: Footprint, tall: float, paint: str) -> None:
        """Models a tomb, with a lid and posts at its corners."""
        trim = "gold" if paint == "hero" else "frame"
        footprint.solid(model, [(0.06, 0), (0.06, 0.08), (0.13, 0.12), (0.13, tall - 0.16)], paint, 0.08, False)
        lid = [
            (0.13, tall - 0.17),
            (0.06, tall - 0.15),
            (0.06, tall - 0.07),
            (0.13, tall - 0.035),
            (0.16, tall - 0.035),
            (0.18, tall),
        ]
        footprint.solid(model, lid, paint, 0.08)
        for edge in footprint.edges():
            for along, _ in evenly(edge.length, 1):
                with model.placed(
                    edge.at(edge.length / 2 + along, -0.13, tall / 2 - 0.025), (90, 0, edge.outwards + 90)
                ):
                    model.emblem(stretched(DIAMOND, 1, 0.45), 0.3, trim)
            if edge.turns[0] > 0:
                model.lathe([(0.085, 0), (0.075, tall - 0.02), (0.01, tall + 0.05)], trim, edge.at(0.14, -0.14), 4)

    def arrow_face(self, model: MeshBuilder, length: float, width: float) -> None:
        for side in SIDES:
            model.tile((0.07, width + 0.04, 0.02), "frame", (side * (length / 2 - 0.035), 0, -0.004))

    def snake_head(self, model: MeshBuilder, paint: str) -> None:
        """Models a horned serpent."""
        with model.placed(turn=ALONG_X, scale=(0.85, 1, 1)):
            model.lathe([(0.32, -0.5), (0.47, -0.32), (0.42, -0.05), (0.22, 0.3), (0.08, 0.47)], paint, sides=8)
        eyes(model, (-0.06, 0.2, 0.26), 0.12, "gold")
        for side in SIDES:
            model.rod(
                [(-0.22, side * 0.2, 0.26), (-0.34, side * 0.3, 0.44), (-0.52, side * 0.32, 0.5)], 0.08, "bone", 5, 0.1
            )

    def snake_trim(self, model: MeshBuilder, paint: str) -> None:
        for x in (-0.2, 0.2):
            model.rod([(x, 0, 0.26), (x - 0.12, 0, 0.5)], 0.13, "bone", 4, 0.05)


THEME = Dungeon()
