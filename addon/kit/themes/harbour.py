"""The harbour: a boathouse of painted planks, with boats, crates, portholes and rope."""

from math import inf

from ..atmosphere import Atmosphere
from ..geometry.footprints import Footprint
from ..geometry.grilles import cargo_net
from ..geometry.masonry import Course, Masonry, band
from ..geometry.mesh_builder import ALONG_X, SIDES, UPRIGHT, MeshBuilder, Point, rectangle
from ..geometry.ornaments import barrel, both_faces, collar, crate, evenly, eyes, sagging
from ..geometry.outlines import CIRCLE, STAR, TRIANGLE, mirrored, pointing, stretched
from ..geometry.paints import SIGNAL_PAINTS, Paint, piece_paints, tint_paints
from ..theme import Decor, DecorPlace, DoorMotion, GateStyle, Theme

ANCHOR = mirrored(
    (0, -0.5), (0.24, -0.4), (0.38, -0.22), (0.46, -0.24), (0.4, 0), (0.22, -0.14), (0.29, -0.18), (0.19, -0.3),
    (0.05, -0.34), (0.05, 0.2), (0.22, 0.2), (0.22, 0.29), (0.05, 0.29), (0.11, 0.4), (0.05, 0.5),
)  # fmt: skip
FISH = pointing((0.5, 0), (0.3, 0.17), (0, 0.2), (-0.3, 0.05), (-0.5, 0.2), (-0.43, 0))


def lantern(model: MeshBuilder, at: Point, height: float) -> None:
    with model.placed(at, scale=height):
        model.lathe([(0.24, 0), (0.26, 0.1)], "frame", sides=6)
        model.lathe([(0.2, 0.1), (0.27, 0.66)], "flame", sides=6, caps="none")
        model.lathe([(0.36, 0.66), (0.12, 0.86), (0.06, 1)], "frame", sides=6)
        for _ in model.around(6, 30):
            model.rod([(0.21, 0, 0.1), (0.28, 0, 0.66)], 0.025, "frame", 3)


def lashing(model: MeshBuilder, radius: float, z: float, turns: int = 3) -> None:
    profile = [(radius + 0.025 * (step % 2), z + 0.025 * step) for step in range(2 * turns + 1)]
    model.lathe(profile, "rope", sides=8)


def lifebuoy(model: MeshBuilder) -> None:
    with model.placed((0, -0.08, 1.9), UPRIGHT):
        model.hoop(0.27, 0.19, "body", sides=16)
        model.hoop(0.39, 0.025, "rope", sides=8)
        for _ in model.around(4, 45):
            model.rod([(0.262, -0.06, 0), (0.262, 0.06, 0)], 0.105, "orange", 8)


def helm(model: MeshBuilder) -> None:
    with model.placed((0, -0.07, 2), UPRIGHT):
        model.hoop(0.34, 0.1, "door", sides=16)
        model.disc(0.1, 0.12, "accent", (0, 0, -0.06), 8)
        for _ in model.around(8):
            model.rod([(0, 0, 0), (0.52, 0, 0)], 0.018, "plank", 5, 1.8)


def window(model: MeshBuilder) -> None:
    with model.placed((0, 0, 2), UPRIGHT):
        model.tile((0.7, 0.9, 0.035), "daylight")
        model.rim((0.84, 1.04, 0.08), 0.09, "body")
        model.block((0.04, 0.9, 0.06), "body")
        model.block((0.7, 0.04, 0.065), "body")
        model.box((1, 0.07, 0.15), "body", (0, -0.54, 0))


def net(model: MeshBuilder) -> None:
    for drop in range(4):
        model.rod(sagging((-0.7, -0.05, 2.8), (0.7, -0.05, 2.8), 0.15 + 0.27 * drop), 0.014, "rope", 3)
    highest = sagging((-0.7, -0.05, 2.8), (0.7, -0.05, 2.8), 0.15)
    lowest = sagging((-0.7, -0.05, 2.8), (0.7, -0.05, 2.8), 0.96)
    for (x, y, top), (_, _, bottom) in zip(highest, lowest):
        if top - bottom > 0.1:
            model.rod([(x, y, top), (x, y, bottom)], 0.012, "rope", 3)
    for x, z, turn, paint in ((-0.25, 2.25, 60, "orange"), (0.22, 2.1, 110, "sky")):
        with model.placed((x, -0.06, z), UPRIGHT), model.placed(turn=(0, 0, turn)):
            model.slab(FISH, 0.42, 0.035, paint)


def cargo(model: MeshBuilder) -> None:
    crate(model, 0.62, (0, 0.05, 0), 0, "plank", "door")
    crate(model, 0.42, (0.03, 0.05, 0.62), 22, "rope", "plank")


def barrels(model: MeshBuilder) -> None:
    barrel(model, 0.28, 0.75, (-0.14, 0.12, 0))
    barrel(model, 0.19, 0.45, (0.25, -0.2, 0), "plank")
    lantern(model, (-0.14, 0.12, 0.72), 0.36)


def anchor(model: MeshBuilder) -> None:
    with model.placed((0, 0.14, 0.56), (76, 0, 0)):
        model.slab(stretched(ANCHOR, 0.85, 1), 1.15, 0.09, "frame")
    for turn in range(3):
        model.hoop(0.19 - 0.02 * turn, 0.07, "rope", (0.12, -0.24, 0.03 + 0.05 * turn), 10)


def hatch(model: MeshBuilder) -> None:
    model.rim((0.9, 0.9, 0.03), 0.09, "door")
    model.tile((0.8, 0.8, 0.008), "ink")
    for way in model.around(4):
        for x in (0.07, 0.22):
            model.tile((0.06, 0.76, 0.018 + 0.004 * (way % 2)), "plank", (x, 0, 0), 0.004)


def bunting(model: MeshBuilder) -> None:
    path = sagging((-1, 0, 0), (1, 0, 0), 0.35, 7)
    model.rod(path, 0.012, "rope", 3)
    for (x, y, z), paint in zip(path[1:-1], ("orange", "body", "blue", "yellow", "teal", "body")):
        with model.placed((x, y, z - 0.11), (-90, -28 * x, 0)):
            model.slab(TRIANGLE, 0.26, 0.008, paint)


class Harbour(Theme):
    paints = {
        **SIGNAL_PAINTS,
        **piece_paints("2848b8 ffd23c 52b348 9660d8 c4ecfa ff8a28 1a7f6c fa9cbc", 0.5),
        **tint_paints("9c6a5c 7c6878 587690 b09c6c 66846c", 0.8),
        "floor": Paint("b3875a", 0.75),
        "floor_2": Paint("a2764c", 0.75),
        "wall": Paint("6fb3b5", 0.8),
        "wall_2": Paint("61a3aa", 0.8),
        "dado": Paint("2f4f70", 0.8),
        "joint": Paint("2b2019", 1),
        "frame": Paint("2e3a4a", 0.55, 0.1),
        "coping": Paint("7a5032", 0.8),
        "panel": Paint("8a5a36", 0.7),
        "body": Paint("f3ecda", 0.7),
        "door": Paint("7d4c2c", 0.7),
        "plank": Paint("cf9c5e", 0.7),
        "rope": Paint("e3cb96", 0.95),
        "metal": Paint("d1a54e", 0.35, 0.6),
        "accent": Paint("eab440", 0.3, 0.4),
        "strip": Paint("e3cb96", 0.95),
        "stone": Paint("77808c", 0.9),
        "daylight": Paint("bfe6ff", glow=1.2),
        "flame": Paint("ffcb60", glow=2),
        "glass": Paint("10263a", 0.2),
        "beam": Paint("ffd9f4", glow=6),
        "halo": Paint("ff2a6a", glow=4, alpha=0.55),
        "tray": Paint("143c48", 0.3),
        "tray_2": Paint("17424e", 0.3),
        "wood": Paint("f2dfae", 0.7),
        "wood_2": Paint("3570ae", 0.7),
        "wood_3": Paint("47864f", 0.7),
    }
    wear = 0.25
    floor = Masonry(2.4, 0.3, ("floor", "floor", "floor_2"), 0.012, 0.01, True, 0.005)
    ceiling = Masonry(0.4, 3, ("floor", "floor_2"), 0.012)
    beams = "door"
    wall = (
        Course(0.14, band("door", 0.03)),
        Course(0.9, Masonry(0.28, 1, ("dado",), 0.01, unevenness=0.008)),
        Course(1, band("body", 0.03)),
        Course(2.9, Masonry(2.2, 0.27, ("wall", "wall", "wall_2"), 0.008, 0.012, True, 0.014)),
        Course(3.04, band("door", 0.035)),
        Course(inf, Masonry(0.5, 2, ("body",), 0.01, unevenness=0.008)),
    )
    outer_wall = Masonry(5, 0.45, ("floor", "floor_2"), 0.012, 0.012, True, 0.012)
    gate_style = GateStyle(cargo_net, Masonry(3, 0.22, ("plank", "floor", "floor_2"), 0.02), "door", "rope", 0.14)
    door_motion = DoorMotion(swing=95)
    arrow = pointing((0.5, 0), (0, 0.42), (0, 0.15), (-0.5, 0.15), (-0.42, 0))
    badges = (ANCHOR, FISH)
    dressing = (
        *(Decor(model, DecorPlace.WALL) for model in (lifebuoy, helm, net)),
        Decor(window, DecorPlace.WALL, light=(0, -0.6, 2)),
        Decor(barrels, DecorPlace.CORNER, light=(-0.14, -0.2, 1.2)),
        *(Decor(model, DecorPlace.CORNER) for model in (cargo, anchor)),
        Decor(hatch, DecorPlace.FLOOR),
        Decor(bunting, DecorPlace.CEILING),
    )
    light = "fff6ea"
    watts = 55
    piece_nouns = {"car": "boat", "truck": "barge", "block": "crate"}
    atmosphere = Atmosphere(
        shade={"day": "c8dcf0", "dusk": "b0a0d0", "night": "7098e0"},
        ceiling_lamps="ffe4b8",
        fires="ffb868",
        puzzle="fff6e8",
        exposure=0.95,
        fog=0.014,
        flicker=0.04,
    )
    backdrop = "101e2c"

    def door_frame(self, model: MeshBuilder) -> None:
        for side in SIDES:
            model.box((0.25, 0.48, 2.4), "body", (side * 0.925, 0, 0), 0.025)
            for z in (0, 2.1):
                model.box((0.28, 0.52, 0.16), "frame", (side * 0.935, 0, z))
        model.box((2.36, 0.54, 0.3), "door", (0, 0, 2.4), 0.035)

    def exit_sign(self, model: MeshBuilder) -> None:
        model.box((0.9, 0.26, 0.03), "frame", (0, 0, -0.015), 0.008, 0.1)
        model.emblem(ANCHOR, 0.22, "goal", (0, 0, 0.015))
        for _ in model.around(2):
            model.emblem(FISH, 0.22, "body", (-0.26, 0, 0.015))

    def door_leaf(self, model: MeshBuilder, width: float, height: float) -> None:
        for x, wide in evenly(width, 0.2):
            model.box((wide, 0.06, height), "plank", (x + width / 2, 0, 0), 0.01)
        for inwards in both_faces(model, width, 0.06):
            for y in (0.25, 1.15, height - 0.2):
                model.tile((width - 0.02, 0.13, 0.025), "door", (0, y, 0))
            model.rod([(-0.32 * inwards, 0.3, 0), (0.32 * inwards, 1.1, 0)], 0.03, "door", 4)
            model.hoop(0.055, 0.025, "accent", (0.28 * inwards, 1.12, 0.035), 8)
            with model.placed((0, 1.68, 0), scale=0.9):
                self.lamp_rim(model, "accent")
                model.decal(CIRCLE, 0.38, "glass")

    def column(self, model: MeshBuilder, height: float = 3.4) -> None:
        """Models a piling."""
        model.lathe([(0.27, 0), (0.255, height + 0.11), (0.22, height + 0.16)], "door", sides=10)
        model.decal(CIRCLE, 0.38, "plank", (0, 0, height + 0.16))
        for z in (0.2, height - 0.3):
            lashing(model, 0.275, z)

    def sconce(self, model: MeshBuilder) -> None:
        model.block((0.1, 0.04, 0.36), "door", (0, -0.02, 0.02))
        model.rod([(0, 0, 0.1), (0, -0.1, 0.3), (0, -0.19, 0.3), (0, -0.2, 0.2)], 0.016, "frame", 4)
        lantern(model, (0, -0.2, -0.2), 0.42)

    def ceiling_light(self, model: MeshBuilder) -> None:
        lantern(model, (0, 0, -0.5), 0.42)
        model.rod([(0, 0, -0.1), (0, 0, 0)], 0.02, "rope")

    def finish_trophy(self, model: MeshBuilder) -> None:
        """Models a ship's bell."""
        model.box((0.84, 0.6, 0.16), "door", bevel=0.03)
        model.box((0.84, 0.14, 0.12), "door", (0, 0, 1.5), 0.02)
        for side in SIDES:
            model.box((0.1, 0.11, 1.36), "body", (side * 0.34, 0, 0.15))
        model.lathe([(0.26, 0.95), (0.25, 1), (0.17, 1.12), (0.14, 1.34), (0.04, 1.43), (0.03, 1.5)], "gold")
        model.rod([(0, 0, 0.96), (0, 0, 0.55)], 0.015, "rope", tip=2.2)

    def stud(self, model: MeshBuilder) -> None:
        model.lathe([(0.42, 0), (0.36, 0.14), (0.16, 0.24)], "accent", sides=8, caps="top")

    def pedestal(self, model: MeshBuilder) -> float:
        barrel(model, 0.27, 0.8, (0, 0, 0))
        model.block((0.3, 0.24, 0.14), "door", (0, 0, 0.76))
        return 0.265

    def desk(self, model: MeshBuilder) -> None:
        for x, wide in evenly(0.5, 0.17):
            model.box((wide, 0.44, 0.07), "plank", (x, 0, -0.07), 0.01)
        model.block((0.44, 0.34, 0.07), "door", (0, 0, -0.13))
        model.disc(0.18, 0.008, "accent")

    def handle(self, model: MeshBuilder) -> None:
        """Models a belaying pin."""
        model.lathe([(0.034, -0.02), (0.02, 0.24), (0.05, 0.26), (0.02, 0.28)], "metal", sides=8)
        model.lathe([(0.025, 0.27), (0.055, 0.4), (0.05, 0.45), (0.02, 0.48)], "orange", sides=8)

    def button(self, model: MeshBuilder) -> None:
        """Models a desk bell."""
        model.lathe([(0.1, 0), (0.095, 0.06), (0.06, 0.1), (0.015, 0.115), (0.015, 0.14), (0.03, 0.15)], "accent")

    def gate_post(self, model: MeshBuilder) -> None:
        """Models a lighthouse."""
        model.rock((0.5, 0.5, 0.22), "stone")
        for stripe in range(6):
            z = 0.1 + 0.38 * stripe
            model.lathe([(0.145, z), (0.145, z + 0.38)], ("body", "hero")[stripe % 2], sides=8, caps="none")
        model.disc(0.2, 0.05, "frame", (0, 0, 2.38), 8)
        lantern(model, (0, 0, 2.42), 0.38)

    def nozzle(self, model: MeshBuilder) -> None:
        """Models a spyglass."""
        model.lathe(
            [(0.08, -0.01), (0.08, 0.05), (0.06, 0.055), (0.06, 0.11), (0.042, 0.115), (0.042, 0.17)], "metal", sides=8
        )

    def lamp_rim(self, model: MeshBuilder, paint: str) -> None:
        """Models a porthole."""
        model.lathe([(0.24, 0), (0.235, 0.02), (0.2, 0.02), (0.19, 0.04), (0.172, 0)], paint, caps="none")
        for _ in model.around(4, 45):
            model.tile((0.026, 0.026, 0.014), "frame", (0.212, 0, 0.02), 0.006)

    def cell(self, model: MeshBuilder) -> None:
        model.tile((0.98, 0.98, 0.02), "dado")
        with model.placed((0, 0, 0.02), scale=1.95):
            self.lamp_rim(model, "metal")
        model.decal(CIRCLE, 0.72, "glass", (0, 0, 0.03))

    def cell_lit(self, model: MeshBuilder) -> None:
        model.lathe([(0.36, 0.04), (0.33, 0.12), (0.18, 0.17)], "lit", caps="top")

    def tray_wall(self, model: MeshBuilder, length: float = 3) -> None:
        """Models a jetty."""
        model.block((length - 0.02, 0.27, 0.28), "door", (0, 0, -0.1))
        for number, (x, wide) in enumerate(evenly(length, 0.3)):
            paint = "floor" if number % 3 == 1 else "plank"
            model.block((wide - 0.015, 0.33, 0.06 + 0.01 * (number % 2)), paint, (x, 0, 0.18))
        for x, _ in evenly(length, 1.6)[: int(length)]:
            model.lathe([(0.075, -0.1), (0.075, 0.36), (0.055, 0.38)], "door", (x, 0.09, 0), 8)

    def obstacle(self, model: MeshBuilder, tall: float = 0.6) -> None:
        model.rock((0.86, 0.86, tall), "stone")
        for x, y in ((0.26, -0.26), (-0.28, 0.24)):
            model.rock((0.4, 0.4, 0.5 * tall), "stone", (x, y, 0))
        model.emblem(STAR, 0.2, "orange", (0, 0, 0.97 * tall))

    def _hull(self, model: MeshBuilder, length: float, paint: str, trim: str) -> None:
        """Models a boat's hull, with its deck at z = 0.26."""
        bow = length / 2
        outline = pointing((bow, 0), (bow - 0.22, 0.21), (bow - 0.6, 0.37), (0.3 - bow, 0.38), (-bow, 0.28))

        def rings(*levels: tuple[float, float]) -> list[list[Point]]:
            return [
                [(x * (1 - inset / bow), y * (1 - inset / 0.38), z + z * max(0, x - bow + 0.6) / 2) for x, y in outline]
                for inset, z in levels
            ]

        model.loft(rings((0.13, 0), (0.04, 0.14), (0.015, 0.28)), paint, caps="none")
        model.loft(rings((0.015, 0.27), (0, 0.29), (0, 0.33), (0.055, 0.33), (0.06, 0.2)), trim, caps="none")
        model.decal([(x * (1 - 0.04 / bow), y * 0.9) for x, y in outline], 1, paint, (0, 0, 0.256))

    def car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        """Models a tug."""
        self._hull(model, length, paint, "body")
        model.box((0.5, 0.42, 0.26), "body", (0.1, 0, 0.26), 0.02)
        model.block((0.51, 0.3, 0.09), "glass", (0.1, 0, 0.39))
        model.block((0.36, 0.43, 0.088), "glass", (0.1, 0, 0.391))
        model.box((0.6, 0.5, 0.05), paint, (0.1, 0, 0.52), 0.015, 0.08)
        model.lathe([(0.1, 0.26), (0.09, 0.6)], paint, (-0.38, 0, 0), 8)
        model.disc(0.105, 0.08, "frame", (-0.38, 0, 0.58), 8)
        return 0.1, 0, 0.57

    def truck(self, model: MeshBuilder, length: float, paint: str) -> Point:
        """Models a barge."""
        self._hull(model, length, paint, "body")
        model.box((0.48, 0.44, 0.28), "body", (0.42 - length / 2, 0, 0.26), 0.02)
        model.box((0.56, 0.52, 0.05), paint, (0.42 - length / 2, 0, 0.54), 0.015, 0.08)
        for number, (x, _) in enumerate(evenly(length - 1.35, 0.5)):
            if number % 2:
                barrel(model, 0.18, 0.34, (x + 0.1, 0, 0.26))
            else:
                crate(model, 0.32, (x + 0.1, 0, 0.26), 10 * number, "plank", "door")
        return 0.42 - length / 2, 0, 0.59

    def hero_car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        """Models the only boat with a sail."""
        self._hull(model, length, paint, "gold")
        model.rod([(0.2, 0, 0.26), (0.2, 0, 1.22)], 0.03, "door")
        with model.placed((0, 0.012, 0), UPRIGHT):
            model.slab(((-0.5, 0.55), (0.17, 0.5), (0.17, 1.18)), 1, 0.024, "body")
            model.slab(((0.2, 1.1), (0.46, 1.17), (0.2, 1.24)), 1, 0.024, paint)
            model.slab(STAR, 0.3, 0.036, "gold", (-0.04, 0.72, -0.006))
        model.emblem(STAR, 0.44, "gold", (length / 2 - 0.46, 0, 0.28))
        return 0.3 - length / 2, 0, 0.26

    def block(self, model: MeshBuilder, footprint: Footprint, tall: float, paint: str) -> None:
        """Models a crate on a raft."""
        trim = "gold" if paint == "hero" else "door"
        footprint.solid(model, [(0.1, 0), (0.1, tall)], paint, 0.01)
        footprint.solid(model, [(0.06, 0), (0.06, 0.09), (0.1, 0.1)], trim, 0.015, False)
        footprint.solid(
            model,
            [(0.1, tall - 0.08), (0.06, tall - 0.07), (0.06, tall + 0.02), (0.16, tall + 0.02), (0.165, tall)],
            trim,
            0.015,
            False,
        )
        for edge in footprint.edges():
            start, end = edge.ends(-0.115)
            model.block((0.1, 0.1, tall - 0.02), trim, edge.at(start, -0.115))
            for number, (along, long) in enumerate(evenly(end - start - 0.1, 0.9)):
                middle = (start + end) / 2 + along
                lean = long / 2 * (-1) ** number
                model.rod(
                    [edge.at(middle - lean, -0.1, 0.08), edge.at(middle + lean, -0.1, tall - 0.07)], 0.04, trim, 4
                )

    def arrow_face(self, model: MeshBuilder, length: float, width: float) -> None:
        levels = ((0.07, -0.035), (0.04, 0.014), (-0.07, 0.014), (-0.08, -0.004))
        model.loft([rectangle(length + more, width + more, z) for more, z in levels], "plank", caps="none")

    def snake_head(self, model: MeshBuilder, paint: str) -> None:
        """Models an eel."""
        with model.placed(turn=ALONG_X):
            model.lathe([(0.33, -0.5), (0.42, -0.3), (0.4, -0.02), (0.27, 0.26), (0.08, 0.47)], paint)
        eyes(model, (0, 0.2, 0.28), 0.14)
        model.slab(pointing((0.05, 0), (-0.45, 0.5), (-0.35, 0)), 1, 0.05, "body", (0, 0, 0.1))

    def snake_trim(self, model: MeshBuilder, paint: str) -> None:
        collar(model, 0, 0.16, "body", 0.35)
        with model.placed((0, 0.025, 0.28), UPRIGHT):
            model.slab(((-0.3, 0), (0.3, 0), (-0.05, 0.2), (-0.36, 0.22)), 1, 0.05, paint)


THEME = Harbour()
