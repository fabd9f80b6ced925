"""Small models that several themes use."""

from collections.abc import Iterator
from math import pi, sin

from .mesh_builder import ALONG_X, SIDES, MeshBuilder, Point


def flame(model: MeshBuilder, at: Point, height: float) -> None:
    with model.placed(at, scale=height):
        model.lathe([(0.12, 0), (0.25, 0.2), (0.16, 0.5), (0.01, 1)], "flame", sides=6)
        for _ in model.around(3, 30):
            model.rod([(0.1, 0, 0.02), (0.22, 0, 0.22), (0.2, 0, 0.55)], 0.15, "lit", 4, 0.05)


def barrel(model: MeshBuilder, radius: float, height: float, at: Point, paint: str = "door") -> None:
    with model.placed(at, scale=(radius, radius, height)):
        staves = [(0.8, 0), (0.97, 0.28), (1, 0.5), (0.97, 0.72), (0.8, 1), (0.72, 1), (0.72, 0.96)]
        model.lathe(staves, paint, sides=10)
        for low, high in (((0.89, 0.1), (0.94, 0.19)), ((0.94, 0.81), (0.89, 0.9))):
            model.lathe([(0.8, low[1]), low, high, (0.8, high[1])], "frame", sides=10, caps="none")


def crate(model: MeshBuilder, side: float, at: Point, turn: float, paint: str, battens: str) -> None:
    with model.placed(at, (0, 0, turn), side):
        model.block((0.92, 0.92, 0.97), paint)
        for z in (0, 0.86):
            model.rim((1, 1, 0.14), 0.13, battens, (0, 0, z))
        for _ in model.around(4):
            model.block((0.13, 0.13, 0.72), battens, (0.43, 0.43, 0.14))
            model.rod([(0.44, -0.38, 0.12), (0.44, 0.38, 0.88)], 0.07, battens, 4)


def chain(model: MeshBuilder, top: Point, links: int) -> None:
    """Models a chain that hangs from `top`, by 0.11 for each link."""
    for link in range(links):
        with model.placed((top[0], top[1], top[2] - 0.11 * (link + 0.5)), (90, 0, 90 * link + 20), (0.6, 1, 1)):
            model.hoop(0.066, 0.028, "metal", sides=5)


def wheel(model: MeshBuilder, radius: float, at: Point, tyre: str, hub: str) -> None:
    """Models a wheel on an axle along y, facing away from y = 0."""
    with model.placed(at, (-90 if at[1] > 0 else 90, 0, 0)):
        model.lathe([(radius, 0), (radius, 0.07), (0.7 * radius, 0.07), (0.6 * radius, 0.04)], tyre, sides=10)
        model.lathe([(0.4 * radius, 0.04), (0.25 * radius, 0.09)], hub, sides=6, caps="top")


def eyes(model: MeshBuilder, at: Point, radius: float, paint: str = "body") -> None:
    """Models a pair of eyes, at `at` and at its mirror image in y, looking along +x and up."""
    x, y, z = at
    for side in SIDES:
        model.ball(radius, paint, (x, side * y, z), 8)
        model.ball(0.58 * radius, "ink", (x + 0.4 * radius, side * (y + 0.1 * radius), z + 0.42 * radius), 6)


def collar(model: MeshBuilder, x: float, width: float, paint: str, radius: float = 0.365) -> None:
    """Models a band around a snake."""
    with model.placed((x, 0, 0), ALONG_X):
        profile = [(0.3, -width), (radius, -width / 2), (radius, width / 2), (0.3, width)]
        model.lathe(profile, paint, caps="none")


def both_faces(model: MeshBuilder, width: float, thickness: float) -> Iterator[int]:
    """Has the body of a loop over it modelled flat on each face of a door's leaf, around the middle of its foot.

    Each turn gives the sign of the x that leads away from the hinge.
    """
    for turn, inwards in ((0, 1), (180, -1)):
        with model.placed((width / 2, 0, 0), (90, 0, turn)), model.placed((0, 0, thickness / 2)):
            yield inwards


def evenly(length: float, pitch: float) -> list[tuple[float, float]]:
    """Cuts a line that is centred on 0 into parts about `pitch` long, and returns the middle and length of each."""
    count = max(1, round(length / pitch))
    return [(((number + 0.5) / count - 0.5) * length, length / count) for number in range(count)]


def sagging(start: Point, end: Point, sag: float, steps: int = 6) -> list[Point]:
    """Returns the path of a rope."""
    x, y, z = start
    far_x, far_y, far_z = end
    shares = [step / steps for step in range(steps + 1)]
    return [(x + (far_x - x) * t, y + (far_y - y) * t, z + (far_z - z) * t - sag * sin(pi * t)) for t in shares]
