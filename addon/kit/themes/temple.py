"""The temple: painted sandstone, obelisks, sun discs, scarabs and sarcophagi."""

from math import inf

from ..atmosphere import Atmosphere
from ..geometry.footprints import Footprint
from ..geometry.grilles import sunburst
from ..geometry.masonry import Course, Masonry, band
from ..geometry.mesh_builder import ALONG_X, SIDES, UPRIGHT, MeshBuilder, Point
from ..geometry.ornaments import both_faces, collar, evenly, eyes, flame
from ..geometry.outlines import CIRCLE, STAR, pointing, star, stretched
from ..geometry.paints import SIGNAL_PAINTS, Paint, piece_paints, tint_paints
from ..theme import Decor, DecorPlace, DoorMotion, GateStyle, Theme
from ._temple_decor import (
    ANKH,
    BIRD,
    EYE,
    GLYPHS,
    fire_bowl,
    linen,
    mask,
    mosaic,
    palm,
    sand,
    stele,
    urns,
    vines,
    winged_sun,
)

MUMMY = pointing((0.5, 0.2), (0.44, 0.36), (0.33, 0.36), (0.26, 0.5), (0.1, 0.48), (-0.42, 0.26), (-0.5, 0.3))


class Temple(Theme):
    paints = {
        **SIGNAL_PAINTS,
        **piece_paints("2a5fd0 f7d048 4fa64a 8a52c4 86d4ee f08428 12a39a f59ab0", 0.3),
        **tint_paints("7c8499 7f9c8c b08060 96986a 947a80", 0.85),
        "floor": Paint("c9a571", 0.8),
        "floor_2": Paint("bb9562", 0.8),
        "wall": Paint("e6c48c", 0.9),
        "wall_2": Paint("dab47a", 0.9),
        "dado": Paint("a87850", 0.9),
        "joint": Paint("4a3220", 1),
        "frame": Paint("27386e", 0.45),
        "coping": Paint("f0dcb0", 0.9),
        "panel": Paint("d9b67e", 0.9),
        "body": Paint("f5e6c2", 0.8),
        "door": Paint("8a5a34", 0.7),
        "metal": Paint("c98f45", 0.35, 0.6),
        "accent": Paint("f2b632", 0.3, 0.4),
        "strip": Paint("2cc4bc", 0.4),
        "lapis": Paint("2a4fa8", 0.5),
        "turquoise": Paint("22b0aa", 0.5),
        "clay": Paint("c4562f", 0.8),
        "leaf": Paint("4f9e3f", 0.7),
        "sand": Paint("ecd29a", 1),
        "flame": Paint("ff9f1c", glow=1.7),
        "glass": Paint("141b38", 0.3),
        "beam": Paint("bcd8ff", glow=6),
        "halo": Paint("1850ff", glow=4, alpha=0.55),
        "tray": Paint("584434", 0.8),
        "tray_2": Paint("634d3a", 0.8),
        "wood": Paint("f2e0b8", 0.7),
        "wood_2": Paint("158c88", 0.5),
        "wood_3": Paint("3560c0", 0.5),
    }
    wear = 0.2
    floor = Masonry(1, 1, ("floor", "floor", "floor_2"), 0.014, 0.025, True, 0.005)
    ceiling = Masonry(1.5, 1.5, ("lapis",), 0.006, motifs=(stretched(star(4, 0.14), 0.5, 0.5),))
    beams = "wall"
    wall = (
        Course(0.84, Masonry(1.2, 0.84, ("dado",), 0.012, 0.025, unevenness=0.008, rise=0.012)),
        Course(1, band("coping", 0.02)),
        Course(2.6, Masonry(1.1, 0.53, ("wall", "wall", "wall_2"), 0.01, 0.02, True, 0.014)),
        Course(2.67, band("dado")),
        Course(3.03, Masonry(0.62, 1, ("wall",), 0.004, 0.004, motifs=GLYPHS, motif_paint="floor_2")),
        Course(3.1, band("dado")),
        Course(inf, Masonry(1.1, 0.53, ("wall", "wall_2"), 0.01, 0.02, True, 0.014)),
    )
    outer_wall = Masonry(2, 1.1, ("wall", "wall_2"), 0.014, 0.025, True, 0.014)
    gate_style = GateStyle(
        sunburst, Masonry(0.6, 0.5, ("wall", "wall_2", "coping"), 0.016, 0.02, True), "lapis", "accent"
    )
    door_motion = DoorMotion(slide=0.78)
    arrow = pointing((0.5, 0), (-0.04, 0.44), (-0.04, 0.08), (-0.5, 0.22))
    badges = (ANKH, BIRD, EYE)
    dressing = (
        *(Decor(model, DecorPlace.WALL) for model in (stele, linen, mask)),
        Decor(fire_bowl, DecorPlace.CORNER, light=(0, 0, 1.7)),
        *(Decor(model, DecorPlace.CORNER) for model in (urns, palm)),
        *(Decor(model, DecorPlace.FLOOR) for model in (mosaic, sand)),
        Decor(vines, DecorPlace.CEILING),
    )
    light = "fff6ea"
    watts = 42
    piece_nouns = {"car": "scarab", "truck": "sarcophagus", "block": "shrine"}
    atmosphere = Atmosphere(
        shade={"day": "c8c8e8", "dusk": "c09cc0", "night": "7890e0"},
        ceiling_lamps="ffe6c0",
        fires="ffa04c",
        puzzle="fff8ee",
        exposure=0.8,
        fog=0.012,
        flicker=0.12,
    )
    backdrop = "1a1626"

    def door_frame(self, model: MeshBuilder) -> None:
        for side in SIDES:
            model.box((0.27, 0.48, 2.4), "body", (side * 0.935, 0, 0), 0.02)
            model.box((0.3, 0.53, 0.3), "frame", (side * 0.945, 0, 0), 0.02)
            for number, glyph in enumerate(GLYPHS[:5]):
                with model.placed((side * 0.935, -0.24, 2.1 - 0.37 * number), UPRIGHT):
                    model.slab(glyph, 0.9, 0.008, "floor")
        model.box((2.14, 0.5, 0.3), "frame", (0, 0, 2.4), 0.02, taper=(-0.08, -0.03))

    def exit_sign(self, model: MeshBuilder) -> None:
        winged_sun(model, 1.45, "goal")

    def door_leaf(self, model: MeshBuilder, width: float, height: float) -> None:
        """Models a slab with half of the sun."""
        model.box((width, 0.1, height), "wall_2", (width / 2, 0, 0))
        for inwards in both_faces(model, width, 0.1):
            for y in (0.3, height - 0.22):
                model.tile((width - 0.02, 0.14, 0.012), "turquoise", (0, y, 0), 0.004)
            with model.placed((inwards * width / 2, 1.25, 0), (0, 0, 90 - 90 * inwards)):
                model.slab(star(12, 0.34)[:13], 1.3, 0.012, "accent")
                model.slab(CIRCLE[:7], 0.66, 0.024, "clay")

    def column(self, model: MeshBuilder, height: float = 3.4) -> None:
        model.lathe([(0.28, 0), (0.28, 0.14), (0.24, 0.18)], "dado")
        model.lathe([(0.24, 0.18), (0.265, 0.4), (0.235, height - 0.3)], "body")
        for z, paint in ((0.5, "turquoise"), (0.42, "clay"), (0.34, "lapis")):
            model.disc(0.262, 0.07, paint, (0, 0, height - z))
        model.lathe([(0.23, height - 0.3), (0.25, height - 0.14), (0.28, height - 0.02)], "turquoise")
        model.box((0.54, 0.54, 0.18), "coping", (0, 0, height - 0.02), 0.02)

    def sconce(self, model: MeshBuilder) -> None:
        model.rod([(0, 0, -0.42), (0, -0.14, -0.36), (0, -0.19, -0.18)], 0.03, "metal")
        model.lathe([(0.03, -0.2), (0.12, -0.13), (0.16, -0.03), (0.12, -0.03)], "accent", (0, -0.19, 0), 8)
        flame(model, (0, -0.19, -0.05), 0.34)

    def ceiling_light(self, model: MeshBuilder) -> None:
        model.lathe([(0.05, -0.5), (0.26, -0.44), (0.34, -0.34), (0.28, -0.34)], "accent")
        model.hoop(0.27, 0.05, "flame", (0, 0, -0.43))
        flame(model, (0, 0, -0.36), 0.32)
        for _ in model.around(3):
            model.rod([(0.31, 0, -0.35), (0.2, 0, 0)], 0.012, "metal", 4)

    def finish_trophy(self, model: MeshBuilder) -> None:
        """Models a golden ankh."""
        for step, paint in enumerate(("dado", "body", "lapis")):
            side = 0.82 - 0.18 * step
            model.box((side, side, 0.25), paint, (0, 0, 0.25 * step), 0.02, taper=(0.03, 0.03))
        model.box((0.17, 0.09, 0.5), "gold", (0, 0, 0.75), taper=(0.04, 0))
        model.box((0.56, 0.1, 0.11), "gold", (0, 0, 1.2))
        with model.placed((0, 0, 1.5), UPRIGHT, (0.75, 1, 1)):
            model.hoop(0.19, 0.11, "gold")
        model.ball(0.07, "turquoise", (0, 0, 1.255), 8)

    def stud(self, model: MeshBuilder) -> None:
        model.disc(0.46, 0.1, "accent", sides=8)
        model.lathe([(0.3, 0.1), (0.16, 0.24)], "turquoise", sides=8, caps="top")

    def pedestal(self, model: MeshBuilder) -> float:
        model.box((0.54, 0.48, 0.12), "dado", bevel=0.02)
        model.box((0.44, 0.38, 0.76), "body", (0, 0, 0.12), 0.015, taper=(0.06, 0.05))
        model.block((0.44, 0.385, 0.07), "turquoise", (0, 0, 0.2), (0.006, 0.005))
        return 0.165

    def desk(self, model: MeshBuilder) -> None:
        model.box((0.4, 0.34, 0.14), "frame", (0, 0, -0.16), 0.01, taper=(-0.04, -0.04))
        model.box((0.5, 0.44, 0.04), "accent", (0, 0, -0.04))
        model.tile((0.42, 0.36, 0.006), "body", bevel=0.002)

    def handle(self, model: MeshBuilder) -> None:
        model.lathe([(0.034, -0.02), (0.022, 0.3)], "lapis", sides=8)
        model.box((0.2, 0.045, 0.045), "accent", (0, 0, 0.28))
        with model.placed((0, 0, 0.4), UPRIGHT, (0.75, 1, 1)):
            model.hoop(0.075, 0.05, "accent", sides=10)

    def button(self, model: MeshBuilder) -> None:
        model.lathe([(0.125, 0), (0.12, 0.04), (0.01, 0.13)], "accent", sides=4)

    def gate_post(self, model: MeshBuilder) -> None:
        """Models an obelisk."""
        model.box((0.44, 0.44, 0.18), "dado", bevel=0.02)
        model.block((0.28, 0.28, 2.26), "body", (0, 0, 0.18), (0.025, 0.025))
        model.lathe([(0.175, 2.44), (0.005, 2.72)], "gold", sides=4)

    def nozzle(self, model: MeshBuilder) -> None:
        model.lathe([(0.04, -0.01), (0.05, 0.04), (0.085, 0.1), (0.03, 0.08)], "accent", sides=8)

    def lamp_rim(self, model: MeshBuilder, paint: str) -> None:
        model.slab(star(12, 0.39), 0.5, 0.012, paint)
        model.hoop(0.185, 0.04, paint, (0, 0, 0.015))

    def cell(self, model: MeshBuilder) -> None:
        model.tile((0.95, 0.95, 0.04), "frame", bevel=0.03)
        model.lathe([(0.43, 0.04), (0.41, 0.085), (0.37, 0.085), (0.35, 0.04)], "metal", caps="none")
        model.decal(CIRCLE, 0.74, "glass", (0, 0, 0.042))

    def cell_lit(self, model: MeshBuilder) -> None:
        model.slab(star(8, 0.35), 0.94, 0.06, "lit", (0, 0, 0.04))
        model.lathe([(0.26, 0.1), (0.2, 0.15)], "gold", caps="top")

    def tray_wall(self, model: MeshBuilder, length: float = 3) -> None:
        model.box((length, 0.33, 0.36), "body", (0, 0, -0.1), 0.025, taper=(0, 0.03))
        for number, (x, long) in enumerate(evenly(length - 0.08, 0.3)):
            model.tile((long * 0.8, 0.12, 0.012), ("lapis", "turquoise", "clay")[number % 3], (x, 0, 0.26), 0.004)

    def obstacle(self, model: MeshBuilder, tall: float = 0.6) -> None:
        """Models a stepped pyramid."""
        for step in range(3):
            side = 0.9 - 0.22 * step
            model.block((side, side, tall / 4), ("dado", "floor_2")[step % 2], (0, 0, step * tall / 4), (0.05, 0.05))
        model.lathe([(0.19, 0.75 * tall), (0.005, 1.05 * tall)], "frame", sides=4)

    def _scarab(self, model: MeshBuilder, length: float, paint: str, trim: str) -> None:
        """Models a scarab on runners, which show its lane. Its back is level at z = 0.5."""
        self._sledge(model, length, trim)
        shell = length - 0.74
        dome = [(0.9, 0.14), (1, 0.26), (0.9, 0.41), (0.62, 0.5)]
        for x, long, wide in ((shell / 2 + 0.06 - length / 2, shell / 2, 0.34), (length / 2 - 0.6, 0.25, 0.3)):
            with model.placed((x, 0, 0), scale=(long, wide, 1 if long > 0.3 else 0.92)):
                model.lathe(dome, paint)
                model.lathe([(1, 0.14), (1.07, 0.18), (1, 0.24)], "accent", caps="none")
        model.ball(0.16, trim, (length / 2 - 0.3, 0, 0.26), 8)
        for side in SIDES:
            tip = length / 2
            model.rod(
                [(tip - 0.26, side * 0.08, 0.26), (tip - 0.12, side * 0.19, 0.3), (tip, side * 0.06, 0.36)],
                0.05,
                "accent",
                4,
                0.2,
            )
            for x in (-0.45, 0.2):
                model.rod(
                    [(x, side * 0.24, 0.24), (x + 0.06, side * 0.36, 0.28), (x + 0.14, side * 0.35, 0.1)],
                    0.035,
                    trim,
                    4,
                )

    def _sledge(self, model: MeshBuilder, length: float, paint: str) -> None:
        model.block((length - 0.2, 0.64, 0.06), "door", (-0.04, 0, 0.08))
        for y in (-0.32, 0.32):
            tip = length / 2
            model.rod([(-tip, y, 0.05), (tip - 0.2, y, 0.05), (tip - 0.04, y, 0.18)], 0.07, paint, 4)

    def car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        self._scarab(model, length, paint, "frame")
        return -0.31, 0, 0.5

    def truck(self, model: MeshBuilder, length: float, paint: str) -> Point:
        """Models a sarcophagus on a sledge."""
        self._sledge(model, length, "frame")
        long = length - 0.24

        def case(levels: tuple[tuple[float, float], ...], colour: str) -> None:
            model.loft(
                [[(x * (long - inset) - 0.04, y * (0.74 - inset), z) for x, y in MUMMY] for inset, z in levels], colour
            )

        case(((0.1, 0.14), (0.03, 0.28), (0.03, 0.42), (0.16, 0.52)), paint)
        case(((0, 0.28), (0, 0.34)), "accent")
        model.box((0.34, 0.3, 0.14), "accent", (0.39 * long - 0.08, 0, 0.47), 0.05, 0.12)
        for side in SIDES:
            model.tile((0.04, 0.07, 0.006), "ink", (0.39 * long - 0.05, side * 0.06, 0.61), 0.002)
            with model.placed((0.16 * long, 0, 0.52), (0, 0, side * 50)):
                model.tile((0.54, 0.07, 0.04 + 0.01 * side), "accent")
        for x in (-0.22, -0.29, -0.36):
            model.tile((0.07, 0.36, 0.012), "body", (x * long, 0, 0.52), 0.004)
        return -0.06 * long, 0, 0.52

    def hero_car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        self._scarab(model, length, paint, "gold")
        model.disc(0.29, 0.07, paint, (length / 2 - 0.56, 0, 0.5))
        model.lathe([(0.1, 0.4), (0.2, 0.5)], "gold", (length / 2 - 0.56, 0, 0), 8)
        model.emblem(STAR, 0.52, "gold", (length / 2 - 0.56, 0, 0.57))
        return -0.36, 0, 0.5

    def block(self, model: MeshBuilder, footprint: Footprint, tall: float, paint: str) -> None:
        """Models a shrine, with leaning sides and a flared cornice."""
        footprint.solid(
            model, [(0.06, 0), (0.12, tall - 0.16), (0.1, tall - 0.1), (0.06, tall - 0.04), (0.08, tall)], paint, 0.02
        )
        footprint.solid(model, [(0.12, tall - 0.19), (0.085, tall - 0.16), (0.12, tall - 0.13)], "accent", 0.02, False)
        footprint.solid(
            model, [(0.12, tall), (0.13, tall + 0.012), (0.17, tall + 0.012), (0.18, tall)], "accent", 0.02, False
        )
        for edge in footprint.edges():
            for number, (along, _) in enumerate(evenly(edge.length - 0.3, 0.34)):
                with model.placed(edge.at(edge.length / 2 + along, -0.088, 0.13), (79, 0, edge.outwards + 90)):
                    model.decal(GLYPHS[number % 4], 0.7, "clay" if paint == "wood" else "body", (0, 0, 0.006))

    def arrow_face(self, model: MeshBuilder, length: float, width: float) -> None:
        for side in SIDES:
            model.tile((length, 0.04, 0.014), "accent", (0, side * (width / 2 - 0.015), -0.004))

    def snake_head(self, model: MeshBuilder, paint: str) -> None:
        """Models a cobra, whose hood is an arrowhead."""
        with model.placed(turn=ALONG_X):
            model.lathe([(0.33, -0.5), (0.36, -0.2), (0.3, 0.12), (0.16, 0.38), (0.04, 0.47)], paint)
        hood = pointing((0.3, 0), (-0.1, 0.42), (-0.34, 0.49), (-0.5, 0.3))
        model.slab(hood, 1, 0.1, "accent", (0, 0, -0.02))
        model.slab(hood, 0.86, 0.2, paint, (-0.03, 0, -0.07))
        eyes(model, (0.08, 0.16, 0.22), 0.11)
        model.lathe([(0.11, 0.3), (0.06, 0.42)], "accent", (-0.22, 0, 0), 4)

    def snake_trim(self, model: MeshBuilder, paint: str) -> None:
        for x in (-0.12, 0.12):
            collar(model, x, 0.06, "accent")


THEME = Temple()
