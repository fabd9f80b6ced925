"""Models for the boards that pieces stand on, and for what is marked on them, in cells. Pieces stand on z = 0."""

from .mesh_builder import CHEVRON, DIAMOND, POINTER, STAR, MeshBuilder, rectangle
from .themes import Theme

TRAY_BORDER, TRAY_BASE, TRAY_WALL = 0.36, 0.1, 0.26
TURNS = {"right": 0, "up": 90, "left": 180, "down": 270}


def tray(model: MeshBuilder, theme: Theme, width: int = 3, height: int = 3) -> None:
    outer = (width + 2 * TRAY_BORDER, height + 2 * TRAY_BORDER, TRAY_BASE - 0.02)
    model.box(outer, "joint", (0, 0, -TRAY_BASE), 0.02, 0.15)
    step = 1 if width * height <= 256 else 4  # a tile for each cell of a large board would be wasted under its pieces
    for x in range(0, width, step):
        for y in range(0, height, step):
            across, up = min(step, width - x), min(step, height - y)
            at = (x + (across - width) / 2, y + (up - height) / 2, -0.02)
            model.tile((across - 0.03, up - 0.03, 0.02), "tray", at, 0.015)


def tray_wall(model: MeshBuilder, theme: Theme, length: float = 3) -> None:
    """Along x, with the cells on its -y side."""
    thickness = TRAY_BORDER - 0.03
    model.box((length, thickness, TRAY_WALL + TRAY_BASE), "body", (0, 0, -TRAY_BASE), 0.04)
    if length > 0.6:
        model.tile((length - 0.4, 0.06, 0.012), "strip", (0, 0, TRAY_WALL), 0.004)


def exit(model: MeshBuilder, theme: Theme, span: int = 1) -> None:
    """A ramp that leads along +x from the middle of the gap's inner edge."""
    model.tile((TRAY_BORDER, span - 0.03, 0.02), "tray", (TRAY_BORDER / 2, 0, -0.02))
    slope = 6
    with model.placed((TRAY_BORDER, 0, 0), (0, slope, 0)):
        model.box((0.95, span, 0.05), "tray", (0.47, 0, -0.05))
        for x in (0.2, 0.58):
            model.emblem(CHEVRON, 0.6, "goal", (x, 0, 0))
    for side in (-1, 1):
        at = (TRAY_BORDER / 2, side * (span / 2 + 0.17))
        model.disc(0.14, 0.42, "frame", (*at, 0), 12)
        model.disc(0.115, 0.14, "goal", (*at, 0.42), 12)


def target(model: MeshBuilder, theme: Theme, width: int = 1, height: int = 1) -> None:
    """Its rim shows in the gaps around whatever stands on it."""
    model.rim((width, height, 0.035), 0.09, "goal", radius=0.1)
    model.emblem(STAR, 0.62 * min(width, height), "goal", (0, 0, -0.012 * min(width, height)))


def target_pointer(model: MeshBuilder, theme: Theme) -> None:
    """Stands on the tray's wall, and points along +x at a target that blocks may hide."""
    model.box((TRAY_BORDER + 0.02, 0.5, 0.06), "frame", (0, 0, TRAY_WALL - 0.02), 0.015)
    model.emblem(POINTER, 0.36, "goal", (0, 0, TRAY_WALL + 0.04))


def checkpoint(model: MeshBuilder, theme: Theme) -> None:
    model.rim((0.98, 0.98, 0.025), 0.08, "accent", radius=0.12)
    model.emblem(DIAMOND, 0.55, "accent")


def checkpoint_light(model: MeshBuilder, theme: Theme) -> None:
    model.rim((1.02, 1.02, 0.06), 0.11, "lit", radius=0.12)


def obstacle(model: MeshBuilder, theme: Theme, tall: float = 0.6) -> None:
    """A caged block, crossed out on every side."""
    model.box((0.9, 0.9, tall), "frame", bevel=0.06)
    faces = [((0, 0, tall), (0, 0, 0), 0.9)] + [
        ((x * 0.45, y * 0.45, tall / 2), (90, 0, turn), min(tall, 0.9))
        for x, y, turn in ((0, -1, 0), (1, 0, 90), (0, 1, 180), (-1, 0, 270))
    ]
    for at, turn, room in faces:
        for angle, rise in ((45, 0.02), (-45, 0.024)):
            with model.placed(at, turn), model.placed(turn=(0, 0, angle)):
                model.tile((0.85 * room, 0.12 * room, rise), "accent", bevel=0.008)


def lattice(model: MeshBuilder, theme: Theme, width: int = 3, height: int = 3, depth: int = 3) -> None:
    """Brackets at the corners of a volume that is centred on the origin."""
    sides, thick = (width + 0.2, height + 0.2, depth + 0.2), 0.012 * max(width, height, depth)
    for turn, (a, b, length) in (((0, 0, 0), sides), ((90, 0, 0), sides[::2] + sides[1:2]), ((0, 90, 0), sides[::-1])):
        with model.placed(turn=turn):
            for x, y, _ in rectangle(a, b, 0):
                for z in (-length / 2, length * 0.34):
                    model.box((thick, thick, length * 0.16), "strip", (x, y, z), thick / 5)


def plinth(model: MeshBuilder, theme: Theme, radius: float = 1) -> None:
    """In metres."""
    model.lathe([(radius, 0), (radius, 0.1), (radius - 0.05, 0.14)], "frame", sides=32)
    model.lathe([(0.86 * radius, 0.14), (0.82 * radius, 0.26), (0.78 * radius, 0.28)], "body", sides=32)
    model.disc(0.66 * radius, 0.012, "strip", (0, 0, 0.28), 32)
    model.disc(0.62 * radius, 0.02, "glass", (0, 0, 0.28), 32)
