"""The laboratory: white panels, lasers, cargo robots and containers."""

from math import inf

from ..atmosphere import Atmosphere
from ..geometry.footprints import Footprint
from ..geometry.grilles import light_bars
from ..geometry.masonry import Course, Masonry, band
from ..geometry.mesh_builder import ALONG_X, SIDES, UPRIGHT, MeshBuilder, Point, rectangle
from ..geometry.ornaments import both_faces, collar, evenly, sagging, wheel
from ..geometry.outlines import ARROW, BOLT, CHEVRON, DROP, HOURGLASS, SQUARE, STAR, TRIANGLE, mirrored, stretched
from ..geometry.paints import SIGNAL_PAINTS, Paint, piece_paints, tint_paints
from ..theme import Decor, DecorPlace, DoorMotion, GateStyle, Theme

STRIPE = ((-0.07, -0.025), (0.02, -0.025), (0.07, 0.025), (-0.02, 0.025))
HATCH = mirrored((0.26, -0.3), (0.32, -0.24), (0.32, 0.24), (0.26, 0.3))


def pipes(model: MeshBuilder) -> None:
    for x, radius, paint in ((-0.2, 0.075, "metal"), (0.02, 0.05, "accent"), (0.19, 0.05, "sky")):
        top = 3.05 + x
        model.rod([(x, -0.13, 0), (x, -0.13, top - 0.1), (x, -0.09, top - 0.02), (x, 0.02, top)], radius, paint, 8)
    for z in (0.4, 1.6, 2.5):
        model.box((0.62, 0.23, 0.07), "frame", (-0.02, -0.11, z))
    with model.placed((-0.2, -0.27, 1.25), UPRIGHT):
        model.hoop(0.11, 0.035, "hero", sides=10)
        for _ in model.around(3):
            model.rod([(0, 0, -0.08), (0.11, 0, 0)], 0.014, "hero", 4)


def vent(model: MeshBuilder) -> None:
    with model.placed((0, 0, 2.6), UPRIGHT):
        model.rim((0.9, 0.55, 0.07), 0.06, "frame", radius=0.08)
        model.tile((0.8, 0.45, 0.02), "ink")
        for y, _ in evenly(0.42, 0.085):
            with model.placed((0, y, 0.035), (35, 0, 0)):
                model.block((0.8, 0.06, 0.012), "metal")


def monitor(model: MeshBuilder) -> None:
    model.rod([(0.3, -0.03, 1.6), (0.3, -0.03, 1)], 0.02, "ink")
    with model.placed((0, -0.06, 1.9), (98, 0, 0)):
        model.box((1, 0.64, 0.12), "frame", (0, 0, -0.06), 0.02, 0.06)
        model.tile((0.9, 0.54, 0.004), "glass", (0, 0, 0.06), 0.002)
        for x, height in enumerate((0.1, 0.18, 0.14, 0.28, 0.36)):
            model.decal(stretched(SQUARE, 0.05, height), 1, "strip", (0.085 * x - 0.36, height / 2 - 0.2, 0.064))
        for y, width in enumerate((0.2, 0.28, 0.14, 0.24)):
            model.decal(stretched(SQUARE, width, 0.025), 1, "body", (0.1 + width / 2, 0.1 * y - 0.15, 0.064))


def fuse_box(model: MeshBuilder) -> None:
    for x in (-0.1, 0.1):
        model.rod([(x, -0.04, 1.9), (x, -0.04, 3.2)], 0.025, "frame")
    with model.placed((0, 0, 1.65), UPRIGHT):
        model.box((0.5, 0.66, 0.16), "door", bevel=0.02)
        model.emblem(TRIANGLE, 0.32, "yellow", (0, 0.05, 0.16))
        model.decal(BOLT, 0.16, "ink", (0, 0.02, 0.172))


def specimen_tank(model: MeshBuilder) -> None:
    model.lathe([(0.36, 0), (0.36, 0.1), (0.31, 0.14), (0.31, 0.42), (0.27, 0.48)], "body")
    model.lathe([(0.22, 0.48), (0.22, 1.5)], "fluid", caps="none")
    model.lathe([(0.27, 1.5), (0.31, 1.56), (0.31, 1.7), (0.16, 1.82)], "body")
    model.hoop(0.31, 0.06, "accent", (0, 0, 0.3))
    for _ in model.around(4, 45):
        model.block((0.05, 0.06, 1.06), "frame", (0.245, 0, 0.46))


def cases(model: MeshBuilder) -> None:
    for size, paint, z, turn in (((0.74, 0.6, 0.5), "door", 0, 0), ((0.52, 0.44, 0.36), "accent", 0.5, 18)):
        with model.placed((0, 0, z), (0, 0, turn)):
            model.box(size, paint, bevel=0.04)
            for side in SIDES:
                model.box((0.06, size[1] + 0.03, size[2] + 0.012), "frame", (side * size[0] * 0.3, 0, 0))


def gas_bottles(model: MeshBuilder) -> None:
    for x, y, height, paint in ((-0.17, 0.1, 1.2, "teal"), (0.16, 0.12, 1.05, "body"), (0, -0.17, 0.75, "accent")):
        model.lathe(
            [(0.13, 0), (0.15, 0.04), (0.15, height - 0.16), (0.11, height - 0.05), (0.04, height)],
            paint,
            (x, y, 0),
            10,
        )
        model.lathe([(0.03, 0), (0.03, 0.08), (0.07, 0.09), (0.07, 0.12)], "metal", (x, y, height), 6)


def floor_grate(model: MeshBuilder) -> None:
    model.rim((0.9, 0.6, 0.02), 0.06, "frame")
    model.tile((0.8, 0.5, 0.004), "ink")
    for x, _ in evenly(0.76, 0.09):
        model.tile((0.04, 0.5, 0.014), "metal", (x, 0, 0), 0.004)


def duct(model: MeshBuilder) -> None:
    model.box((2, 0.42, 0.26), "metal", (0, 0, -0.4), 0.04)
    for x in (-0.7, 0.7):
        model.box((0.07, 0.47, 0.43), "frame", (x, 0, -0.425))


def loose_cables(model: MeshBuilder) -> None:
    for y, sag, paint in ((-0.06, 0.45, "ink"), (0, 0.3, "accent"), (0.06, 0.55, "blue")):
        model.rod(sagging((-0.8, y, -0.1), (0.8, y, -0.1), sag), 0.018, paint, 5)
    for x in (-0.8, 0.8):
        model.block((0.14, 0.22, 0.15), "frame", (x, 0, -0.15))


class Laboratory(Theme):
    paints = {
        **SIGNAL_PAINTS,
        **piece_paints("2f7bf0 ffd133 45b856 9464ea 7ad6fa ff8f2a 14a89e fa96c0", 0.35),
        **tint_paints("84aab6 ccb08c 9cb496 a2a0be c09a96", 0.55),
        "floor": Paint("76869c", 0.38),
        "floor_2": Paint("7f90a6", 0.42),
        "wall": Paint("e0e7ee", 0.55),
        "wall_2": Paint("c4d0dc", 0.55),
        "dado": Paint("3a5678", 0.5),
        "joint": Paint("222a36", 0.8),
        "frame": Paint("354052", 0.42, 0.2),
        "coping": Paint("354052", 0.42, 0.2),
        "panel": Paint("46556c", 0.42, 0.2),
        "body": Paint("eef2f5", 0.38),
        "door": Paint("7a8ca2", 0.4, 0.3),
        "metal": Paint("c0c8d2", 0.35, 0.6),
        "accent": Paint("ff9d1c", 0.35),
        "strip": Paint("5fdcff", glow=2.5),
        "fluid": Paint("3fc8e8", glow=1.2),
        "flame": Paint("e4f4ff", glow=6),
        "glass": Paint("131c29", 0.15),
        "beam": Paint("ff9c8c", glow=6),
        "halo": Paint("ff1810", glow=4, alpha=0.55),
        "tray": Paint("3d4756", 0.7),
        "tray_2": Paint("434e5e", 0.7),
        "wood": Paint("ffc54a", 0.4),
        "wood_2": Paint("2fb5ad", 0.4),
        "wood_3": Paint("3f7fdc", 0.4),
    }
    wear = 0.08
    floor = Masonry(1, 1, ("floor", "floor_2"), motifs=(*[()] * 5, HATCH), motif_paint="door")
    ceiling = Masonry(1, 1, ("wall", "wall_2"), 0.03)
    beams = "frame"
    wall = (
        Course(0.14, band("frame", 0.03)),
        Course(0.9, Masonry(1, 1, ("dado",), bevel=0.02, motifs=(stretched(HATCH, 1.1, 0.7),), motif_paint="panel")),
        Course(0.97, band("frame", 0.03)),
        Course(1, band("strip", 0.012, 0.003)),
        Course(
            2.75, Masonry(1, 1.75, ("wall",), 0.016, 0.02, motifs=((), stretched(HATCH, 1, 2.2)), motif_paint="wall_2")
        ),
        Course(2.87, band("accent", 0.006)),
        Course(inf, Masonry(2, 1, ("wall_2",), 0.016, 0.02)),
    )
    outer_wall = Masonry(2, 1.7, ("wall_2",), 0.02)
    gate_style = GateStyle(light_bars, Masonry(0.9, 0.62, ("door", "metal"), 0.02), "frame", "strip")
    door_motion = DoorMotion(swing=95)
    arrow = ARROW
    badges = (BOLT, HOURGLASS, DROP)
    dressing = (
        *(Decor(model, DecorPlace.WALL) for model in (pipes, vent, monitor, fuse_box)),
        Decor(specimen_tank, DecorPlace.CORNER, light=(0, -0.5, 1)),
        *(Decor(model, DecorPlace.CORNER) for model in (cases, gas_bottles)),
        Decor(floor_grate, DecorPlace.FLOOR),
        *(Decor(model, DecorPlace.CEILING) for model in (duct, loose_cables)),
    )
    light = "f4f8ff"
    watts = 36
    piece_nouns = {"car": "robot", "truck": "robot", "block": "crate"}
    atmosphere = Atmosphere(
        shade={"day": "d4e0f4", "dusk": "a0a4e0", "night": "6890e0"},
        ceiling_lamps="eef6ff",
        fires="5cb4e4",
        puzzle="fffaf2",
        exposure=0.95,
        fog=0.01,
    )
    backdrop = "141b28"

    def door_frame(self, model: MeshBuilder) -> None:
        for side in SIDES:
            x = side * 0.93
            model.box((0.26, 0.48, 2.4), "body", (x, 0, 0), 0.04)
            model.box((0.28, 0.54, 0.45), "frame", (x + side * 0.005, 0, 0), 0.03)
            model.box((0.04, 0.51, 1.5), "strip", (x, 0, 0.65), 0.008)
        model.box((2.2, 0.56, 0.3), "frame", (0, 0, 2.4), 0.04)

    def exit_sign(self, model: MeshBuilder) -> None:
        model.tile((0.62, 0.2, 0.008), "glass")
        model.label("EXIT", 0.11, "goal", (0, 0, 0.011))
        for x in (0.45, 0.62, 0.79):
            for side in SIDES:
                model.emblem(STRIPE, 1.2, "accent", (side * x, 0, -0.035))

    def door_leaf(self, model: MeshBuilder, width: float, height: float) -> None:
        model.box((width, 0.06, height), "door", (width / 2, 0, 0), 0.008)
        for inwards in both_faces(model, width, 0.06):
            for y, tall in ((0.55, 0.6), (1.85, 0.85)):
                model.box((width - 0.14, tall, 0.04), "body", (0, y, -0.015), 0.015, 0.08)
            model.box((0.2, 0.5, 0.03), "glass", (inwards * 0.12, 1.85, 0), 0.008, 0.08)
            model.tile((width - 0.02, 0.1, 0.01), "ink", (0, 0.12, 0), 0.004)
            for x, _ in evenly(width - 0.06, 0.18):
                model.decal(STRIPE, 1.2, "accent", (x, 0.12, 0.01))
            with model.placed((inwards * (width / 2 - 0.2), 1.14, 0), (0, 0, 90 + 90 * inwards)):
                model.emblem(CHEVRON, 0.34, "accent")

    def column(self, model: MeshBuilder, height: float = 3.4) -> None:
        model.box((0.54, 0.54, 0.3), "frame", bevel=0.03, taper=(0.02, 0.02))
        model.box((0.45, 0.45, height), "body", bevel=0.045)
        model.box((0.54, 0.54, 0.2), "frame", (0, 0, height - 0.04), 0.03)
        for _ in model.around(4):
            model.block((0.03, 0.1, height - 0.54), "dado", (0.22, 0, 0.4))

    def sconce(self, model: MeshBuilder) -> None:
        model.box((0.62, 0.12, 0.14), "frame", (0, -0.05, 0), 0.02)
        model.box((0.54, 0.09, 0.07), "flame", (0, -0.075, -0.02), 0.015)

    def ceiling_light(self, model: MeshBuilder) -> None:
        model.box((1.2, 0.36, 0.08), "frame", (0, 0, -0.26), 0.025)
        for side in SIDES:
            model.block((0.03, 0.03, 0.2), "metal", (side * 0.45, 0, -0.19))
            model.box((1.08, 0.1, 0.06), "flame", (0, side * 0.08, -0.29), 0.02)

    def finish_trophy(self, model: MeshBuilder) -> None:
        model.lathe([(0.42, 0), (0.42, 0.1), (0.34, 0.16)], "frame")
        model.lathe([(0.3, 0.16), (0.2, 0.6), (0.36, 0.84), (0.36, 0.9), (0.28, 0.92)], "body")
        model.hoop(0.24, 0.05, "strip", (0, 0, 0.92))
        model.ball(0.14, "lit", (0, 0, 1.36))
        for _ in model.around(3):
            with model.placed((0, 0, 1.36), (62, 0, 0)):
                model.hoop(0.34, 0.035, "gold", sides=16)

    def stud(self, model: MeshBuilder) -> None:
        model.lathe([(0.42, 0), (0.36, 0.16)], "metal", sides=6, caps="top")

    def pedestal(self, model: MeshBuilder) -> float:
        model.box((0.52, 0.46, 0.09), "frame", bevel=0.02, radius=0.08)
        model.box((0.38, 0.3, 0.8), "body", (0, 0, 0.09), 0.02, 0.08)
        model.box((0.41, 0.14, 0.72), "dado", (0, 0, 0.09))
        model.block((0.2, 0.32, 0.025), "strip", (0, 0, 0.26))
        return 0.15

    def desk(self, model: MeshBuilder) -> None:
        model.box((0.5, 0.44, 0.14), "frame", (0, 0, -0.15), 0.022, 0.06)
        model.tile((0.42, 0.36, 0.02), "body", (0, 0, -0.012))
        for side in SIDES:
            model.tile((0.02, 0.2, 0.006), "accent", (side * 0.18, 0, 0.008), 0.002)

    def handle(self, model: MeshBuilder) -> None:
        with model.placed((-0.038, 0, 0), ALONG_X):
            model.disc(0.06, 0.076, "frame", sides=8)
        model.lathe([(0.024, 0), (0.018, 0.38)], "metal", sides=8)
        with model.placed((0, 0, 0.4), ALONG_X):
            model.lathe([(0.03, -0.12), (0.045, -0.1), (0.045, 0.1), (0.03, 0.12)], "accent", sides=8)

    def button(self, model: MeshBuilder) -> None:
        model.lathe([(0.1, 0), (0.1, 0.055), (0.085, 0.078), (0.045, 0.09)], "accent", sides=16)

    def gate_post(self, model: MeshBuilder) -> None:
        model.box((0.44, 0.44, 0.16), "frame", bevel=0.025, taper=(0.03, 0.03))
        model.box((0.26, 0.26, 2.3), "body", (0, 0, 0.1), 0.03)
        model.box((0.36, 0.36, 0.1), "accent", (0, 0, 2.38), 0.025)
        model.lathe([(0.08, 2.48), (0.08, 2.56), (0.04, 2.61)], "hero", sides=8)

    def nozzle(self, model: MeshBuilder) -> None:
        model.lathe([(0.08, -0.01), (0.08, 0.035), (0.055, 0.06), (0.05, 0.12), (0.035, 0.13)], "metal", sides=8)

    def lamp_rim(self, model: MeshBuilder, paint: str) -> None:
        model.lathe([(0.22, 0), (0.21, 0.035), (0.18, 0.035), (0.175, 0)], paint, sides=16, caps="none")

    def cell(self, model: MeshBuilder) -> None:
        model.rim((0.94, 0.94, 0.09), 0.075, "door", radius=0.14)
        model.tile((0.82, 0.82, 0.06), "glass", bevel=0.05)

    def cell_lit(self, model: MeshBuilder) -> None:
        model.box((0.76, 0.76, 0.12), "lit", (0, 0, 0.04), 0.04, 0.1)

    def tray_wall(self, model: MeshBuilder, length: float = 3) -> None:
        model.box((length, 0.33, 0.36), "body", (0, 0, -0.1), 0.04)
        if length > 0.6:
            model.tile((length - 0.3, 0.15, 0.006), "ink", (0, 0, 0.26), 0.002)
            for x, _ in evenly(length - 0.4, 0.3):
                model.decal(STRIPE, 2, "accent", (x, 0, 0.266))

    def obstacle(self, model: MeshBuilder, tall: float = 0.6) -> None:
        model.box((0.9, 0.9, 0.14), "frame", bevel=0.03)
        model.lathe([(0.42, 0.14), (0.42, tall - 0.08), (0.34, tall)], "frame", sides=8)
        for z in (0.45, 0.75):
            model.hoop(0.42, 0.08, "accent", (0, 0, z * tall), 8)
        for number in model.around(2, 45):
            model.tile((0.56, 0.1, 0.02 + 0.004 * number), "accent", (0, 0, tall), 0.008)

    def _robot(self, model: MeshBuilder, length: float, paint: str) -> None:
        """Models a robot's chassis, whose tracks show that it keeps to its lane."""
        model.box((length - 0.04, 0.62, 0.26), paint, (0, 0, 0.1), 0.05, 0.14)
        model.box((0.1, 0.4, 0.1), "glass", (length / 2 - 0.055, 0, 0.2), 0.02)
        for side in SIDES:
            model.block((0.02, 0.08, 0.05), "strip", (length / 2 - 0.005, side * 0.1, 0.225))
            with model.placed((0, side * 0.31, 0.125), (-90 * side, 0, 0)):
                model.box((length - 0.16, 0.25, 0.15), "ink", (0, 0, -0.075), 0.01, 0.12)
                for x, _ in evenly(length - 0.2, 0.42):
                    model.lathe([(0.085, 0.07), (0.06, 0.09)], "metal", (x, 0, 0), 8, "top")

    def car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        self._robot(model, length, paint)
        model.box((length - 0.9, 0.56, 0.22), paint, (-0.3, 0, 0.34), 0.05, 0.1, (0.05, 0.03))
        model.box((0.4, 0.5, 0.3), "body", (length / 2 - 0.38, 0, 0.34), 0.07, 0.14)
        model.box((0.2, 0.38, 0.13), "glass", (length / 2 - 0.265, 0, 0.44), 0.03)
        for side in SIDES:
            model.block((0.02, 0.07, 0.06), "strip", (length / 2 - 0.165, side * 0.08, 0.475))
        model.rod([(length / 2 - 0.46, 0.14, 0.6), (length / 2 - 0.5, 0.14, 0.82)], 0.014, "metal", 4)
        return -0.3, 0, 0.56

    def truck(self, model: MeshBuilder, length: float, paint: str) -> Point:
        self._robot(model, length, paint)
        model.box((0.7, 0.58, 0.32), paint, (length / 2 - 0.48, 0, 0.34), 0.06, 0.12, (0.05, 0.02))
        with model.placed((0.15 - length / 2, 0, 0.5), ALONG_X):
            end = length - 1.05
            model.lathe([(0.14, 0), (0.27, 0.1), (0.27, end - 0.1), (0.14, end)], "body")
            for z, _ in evenly(end, 0.6):
                model.disc(0.29, 0.2, paint, (0, 0, z + end / 2 - 0.1))
        return length / 2 - 0.48, 0, 0.66

    def hero_car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        model.box((length, 0.62, 0.26), paint, (0, 0, 0.1), 0.05, 0.2, (0.04, 0.02))
        model.box((0.9, 0.54, 0.2), "glass", (-0.16, 0, 0.34), 0.02, 0.14, (0.16, 0.05))
        model.box((0.6, 0.46, 0.05), paint, (-0.16, 0, 0.52), 0.02, 0.1)
        model.emblem(STAR, 0.48, "gold", (length / 2 - 0.36, 0, 0.36))
        model.box((0.22, 0.8, 0.045), "gold", (0.12 - length / 2, 0, 0.56), 0.015)
        for side in SIDES:
            model.block((0.1, 0.04, 0.24), "frame", (0.13 - length / 2, side * 0.2, 0.33))
            for end in SIDES:
                wheel(model, 0.19, (end * (length / 2 - 0.38), side * 0.3, 0.19), "ink", "gold")
        return -0.16, 0, 0.57

    def block(self, model: MeshBuilder, footprint: Footprint, tall: float, paint: str) -> None:
        trim = "gold" if paint == "hero" else "body"
        footprint.solid(model, [(0.1, 0), (0.06, 0.04), (0.06, 0.12), (0.09, 0.13)], "frame", top=False)
        footprint.solid(model, [(0.09, 0.1), (0.09, tall - 0.03), (0.12, tall)], paint)
        footprint.solid(
            model,
            [
                (0.09, tall - 0.13),
                (0.06, tall - 0.11),
                (0.06, tall - 0.02),
                (0.1, tall + 0.02),
                (0.15, tall + 0.02),
                (0.17, tall),
            ],
            trim,
            top=False,
        )
        for edge in footprint.edges():
            for along, _ in evenly(edge.length - 0.4, 0.2):
                with model.placed(edge.at(edge.length / 2 + along, -0.09, 0.12), (0, 0, edge.outwards)):
                    model.block((0.05, 0.09, tall - 0.24), paint)

    def arrow_face(self, model: MeshBuilder, length: float, width: float) -> None:
        for corner in rectangle(length - 0.13, width - 0.13, -0.004):
            model.tile((0.07, 0.07, 0.012), "frame", corner)

    def snake_head(self, model: MeshBuilder, paint: str) -> None:
        profile = [(0.3, -0.5), (0.43, -0.42), (0.47, -0.28), (0.43, -0.08), (0.3, 0.2), (0.16, 0.38)]
        with model.placed(turn=ALONG_X):
            model.lathe(profile, paint)
            model.lathe([(0.29, 0.22), (0.17, 0.39), (0.02, 0.49)], "body", caps="top")
        with model.placed((-0.1, 0, 0.36), (0, 16, 0)):
            model.box((0.26, 0.5, 0.13), "glass", (0, 0, -0.03), 0.04)
            for side in SIDES:
                model.tile((0.11, 0.1, 0.012), "strip", (0, side * 0.11, 0.1))

    def snake_trim(self, model: MeshBuilder, paint: str) -> None:
        collar(model, 0, 0.1, "body")


THEME = Laboratory()
