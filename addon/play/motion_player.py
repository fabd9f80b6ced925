"""Shows motions on a room's objects as time passes."""

import time
from math import inf
from typing import NamedTuple

import bpy
from bpy.types import Object

from ..layouts.motion import Motion, Poses
from ..rooms.part_binding import PartBinding
from ..rooms.rest_poses import set_play_pose


class RunningMotion(NamedTuple):
    motion: Motion
    start: float
    names: set[str]  # the parts that no later motion has taken over


class MotionPlayer:
    def __init__(self, binding: PartBinding) -> None:
        self.binding = binding
        self.shown: Poses = {}  # of the parts that play has moved
        self._running: list[RunningMotion] = []
        keyed = {name for name, obj in binding.objects.items() if obj.animation_data}
        if astray := binding.moved | keyed:  # posing thousands of pieces takes a while, and seldom is any astray
            at_start = binding.layout.poses(binding.layout.rules.start(binding.layout.board))
            self.show({name: pose for name, pose in at_start.items() if name in astray})

    def object(self, name: str) -> Object | None:
        """Returns the part's object, or None if the artist deleted it, before play or during it."""
        obj = self.binding.objects.get(name)
        try:
            return obj if obj and obj.name else None
        except ReferenceError:
            return None

    def show(self, poses: Poses) -> None:
        """Poses these parts at once, in place of whatever they were doing."""
        self._take_over(set(poses))
        self._pose(poses)

    def play(self, motion: Motion, delay: float = 0) -> None:
        """Starts a motion after `delay` seconds. A part that is under way, or held, glides on from where it is."""
        stops = {name: (self.shown.get(name, stops[0]), *stops[1:]) for name, stops in motion.stops.items()}
        if not delay:  # otherwise what moves them now ends first
            self._take_over(set(stops))
        self._running.append(RunningMotion(motion._replace(stops=stops), time.monotonic() + delay, set(stops)))
        if bpy.app.background:  # no timer runs there
            self.advance(inf)

    def rewind(self) -> None:
        self.show({name: self.binding.parts[name].pose for name in self.shown})
        self._running.clear()

    def advance(self, now: float) -> bool:
        """Poses the moving parts for this moment, and returns whether anything was moving."""
        running = self._running
        for motion, start, names in (each for each in running if now >= each.start):
            poses = motion.at((now - start) / motion.seconds)
            self._pose({name: poses[name] for name in names})
        self._running = [each for each in running if each.names and now < each.start + each.motion.seconds]
        return bool(running)

    def _take_over(self, names: set[str]) -> None:
        for each in self._running:
            each.names.difference_update(names)

    def _pose(self, poses: Poses) -> None:
        for name, pose in poses.items():
            if pose != self.shown.get(name) and (obj := self.object(name)):
                set_play_pose(obj, self.binding.fitted(name, pose))
        self.shown |= poses
