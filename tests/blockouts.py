"""Levels as plain arrays, for the tests of the proof and of the game's player."""

import random
from math import ceil, cos, radians, sin

import numpy as np

from puzzle_rooms.solver_core.levels.player import Player
from puzzle_rooms.solver_core.levels.world import (
    PuzzleSite,
    Solid,
    World,
    WorldGate,
    box_corners,
    transformed,
    triangles_of,
)

TALL = (-3, 6)


class Blockout:
    """A walled yard of 10 by 16 m. A wall along y = 0 has a doorway, and Spawn is south of it."""

    def __init__(self, floor=True, east=True, door=True):
        self.solids = []
        self.gates = []
        self.puzzles = []
        self.spawn = (0, -6.5, 0)
        self.finish = (0, 6.5, 0)
        for xs, ys in (((-5.3, -5), (-8, 8)), ((5, 5.3), (-8, 8)), ((-5, 5), (-8.3, -8)), ((-5, 5), (8, 8.3))):
            self.box("Outer", xs, ys, TALL)
        self.box("West", (-5, -0.8), (0, 0.3), TALL)
        self.box("Lintel", (-0.8, 0.8), (0, 0.3), (2.4, TALL[1]))
        if east:
            self.box("East", (0.8, 5), (0, 0.3), TALL)
        if floor:
            self.box("Ground", (-5, 5), (-8, 8), (-0.3, 0))
        if door:
            self.gate(self.box("Door", (-0.8, 0.8), (0.1, 0.2), (0, 2.4)), [self.puzzle("lock", -3, -2)])

    def mesh(self, name, triangles):
        self.solids.append(Solid(name, np.array(triangles, float), by_artist=True))
        return len(self.solids) - 1

    def box(self, name, *ranges):
        return self.mesh(name, triangles_of(box_corners(*zip(*ranges))[None]))

    def ramp(self, xs, foot, head, zs, name="Ramp"):
        """A wedge that rises from y = foot to y = head."""
        corners = box_corners((xs[0], foot, zs[0] - 0.1), (xs[1], head, zs[1]))
        corners[[1, 5], 2] = zs[0]
        return self.mesh(name, triangles_of(corners[None]))

    def stairs(self, xs, y, count, rise=0.17, tread=0.3, z=0):
        for step in range(count):
            self.box(
                "Step", xs, sorted((y + step * tread, y + count * tread)), (z + step * rise, z + (step + 1) * rise)
            )

    def puzzle(self, name, x, y, z=0, optional=False, others=()):
        """Levers on posts; the first is at x, y and z."""
        number = len(self.puzzles)
        feet = [(x, y, z), *others]
        for control, (x, y, z) in enumerate(feet):
            post = box_corners((x - 0.2, y - 0.2, z), (x + 0.2, y + 0.2, z + 1.2))
            self.solids.append(Solid("Lever", boxes=post[None], control=(number, control)))
        points = np.array(feet) + np.array((0, 0, 1.1))
        self.puzzles.append(PuzzleSite(name, points, [f"Lever_{n + 1}" for n in range(len(feet))], points, optional))
        return number

    def gate(self, solid, puzzles, offset=(0, 0, 2.4), needed=0):
        motions = np.tile(np.eye(4), (1 + ceil(np.linalg.norm(offset)), 1, 1))
        motions[:, :3, 3] = np.linspace((0, 0, 0), offset, len(motions))
        self.solids[solid] = self.solids[solid]._replace(gate=len(self.gates), motions=motions)
        self.gates.append(WorldGate(self.solids[solid].name, tuple(puzzles), needed or len(puzzles), len(motions)))

    def world(self, turn=0, shift=(0, 0, 0), **player):
        """The yard, turned by some degrees and shifted, so that it does not line up with the proof's grid."""
        matrix = np.eye(4)
        matrix[:2, :2] = (cos(radians(turn)), -sin(radians(turn))), (sin(radians(turn)), cos(radians(turn)))
        matrix[:3, 3] = shift
        solids = [
            each.moved(matrix)._replace(motions=matrix @ each.motions @ np.linalg.inv(matrix)) for each in self.solids
        ]
        puzzles = [
            each._replace(controls=transformed(each.controls, matrix), clickable=transformed(each.clickable, matrix))
            for each in self.puzzles
        ]
        spawn, finish = map(tuple, transformed(np.array([self.spawn, self.finish], float), matrix).tolist())
        return World(solids, self.gates, puzzles, spawn, finish, Player(**player))


def random_world(seed):
    """A yard with a way up to Finish, a wall that may be too low or have a gap, and things strewn about."""
    dice = random.Random(seed)
    between = dice.uniform
    yard = Blockout(east=False)
    gap = dice.choice([0, 0, 0, between(0.3, 1)])
    height = dice.choice([TALL[1], between(0.8, 2.6), between(1.5, 2.6)])
    yard.box("East", (0.8, 3), (0, 0.3), (0, height))
    yard.box("East", (3 + gap, 5), (0, 0.3), (0, height))
    left = between(-4.5, 2.5)
    xs = (left, left + between(0.9, 2))
    if dice.random() < 0.5:
        rise = between(0.1, 0.3)
        tread = between(0.9 * rise + 0.05, 0.45)
        count = dice.randint(2, 7)
        yard.stairs(xs, 5.5 - count * tread, count, rise, tread)
        top = count * rise
    else:
        run = between(1, 3.5)
        top = run * between(0.2, 1.05)
        yard.ramp(xs, 5.5 - run, 5.5, (0, top))
    yard.box("Gallery", (-5, 5), (5.5, 8), (0, top))
    yard.finish = (between(-4, 4), 7, top)
    if dice.random() < 0.4:
        yard.spawn = (0, -7.2, between(0.5, 3))
        yard.box("Balcony", (-5, 5), (-8, -6.4), (0, yard.spawn[2]))
    for _ in range(dice.randint(2, 7)):
        x = between(-1.5, 4)
        y = between(-5.5, 1.5)
        yard.box("Crate", (x, x + between(0.3, 1.2)), (y, y + between(0.3, 1.2)), (0, between(0.1, 1.5)))
    if dice.random() < 0.3:
        yard.ramp((3.2, 4.9), -between(1.5, 5), -between(0, 1), (0, between(0.5, 2.5)))
    return yard.world(between(0, 90), (between(0, 1), between(0, 1), between(-2, 2)))
