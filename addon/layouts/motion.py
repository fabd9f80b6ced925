"""How parts get from one pose to the next. Play shows a motion as time passes, and Animate Solution keys it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .parts import Pose

Poses = dict[str, Pose]


class Motion(NamedTuple):
    """The way of some parts from one set of poses to another."""

    seconds: float
    stops: dict[str, tuple[Pose, ...]]  # two or more for each part, evenly spaced in time; it eases between them
    path: Callable[[float], Poses] | None = None  # from 0 to 1, where the way is not a straight line

    @classmethod
    def between(cls, before: Poses, after: Poses, seconds: float) -> Motion:
        """Returns the straight motion of those parts whose poses differ."""
        return cls(seconds, {name: (before[name], pose) for name, pose in after.items() if pose != before[name]})

    @classmethod
    def chained(cls, motions: Sequence[Motion]) -> Motion:
        """Returns the motions one after the other. Several must all be straight ones of the same parts."""
        first, *later = motions
        stops = {
            name: (*own, *(each.stops[name][-1] for each in later if name in each.stops))
            for name, own in first.stops.items()
        }
        return first._replace(seconds=sum(each.seconds for each in motions), stops=stops)

    def at(self, time: float) -> Poses:
        """Returns the poses at a time that runs from 0 to 1."""
        if not 0 < time < 1:
            return {name: stops[0 if time <= 0 else -1] for name, stops in self.stops.items()}
        if self.path:
            return self.path(eased(time))
        poses = {}
        for name, stops in self.stops.items():
            leg, share = divmod(time * (len(stops) - 1), 1)
            poses[name] = blend(stops[int(leg)], stops[int(leg) + 1], eased(share))
        return poses

    def backwards(self) -> Motion:
        path = self.path
        stops = {name: stops[::-1] for name, stops in self.stops.items()}
        return Motion(self.seconds, stops, (lambda share: path(1 - share)) if path else None)


class Drag(NamedTuple):
    """The result of pulling a piece with the pointer."""

    poses: Poses  # while it is held
    moves: tuple[object, ...] = ()  # if it is let go now; several if it has turned corners
    refused: object = None  # the move that it is being pulled towards, and cannot make


def eased(time: float) -> float:
    """Eases a time as a Bezier key with flat handles does, so that play and the timeline agree."""
    return time * time * (3 - 2 * time)


def blend(start: Pose, end: Pose, share: float) -> Pose:
    return Pose.of([a + (b - a) * share for a, b in zip(start.values, end.values)])
