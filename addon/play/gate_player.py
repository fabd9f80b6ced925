"""Shows a level's gates during play: a seal lights when its room is solved, and a gate opens once enough are."""

import time
from math import inf
from typing import NamedTuple

import bpy
from bpy.types import Object

from ..gates.keying import pose_along
from ..layouts.architecture.gates import GATE_SECONDS, SEAL_SECONDS
from ..layouts.parts import Pose, shown
from ..levels.wiring import level_gates
from ..rooms.level import Level
from ..rooms.rest_poses import set_play_pose
from ..rooms.scene_index import SceneIndex


class Glide(NamedTuple):
    obj: Object
    stops: list[Pose]
    start: float
    seconds: float


class GatePlayer:
    """Lasts from room to room of one level, so that what has opened stays open until play ends."""

    def __init__(self, level: Level, scene_index: SceneIndex) -> None:
        self._places = {room.root.session_uid: place for place, room in enumerate(level.rooms(scene_index))}
        self._gates = level_gates(level, scene_index)
        self._names = [gate.node.name for gate in self._gates]
        self._stops = {leaf.obj: leaf.poses for gate in self._gates for leaf in gate.leaves}
        self._solved: set[int] = set()
        self._started: list[Glide] = []
        self._moving: list[Glide] = []

    def count(self, uid: int) -> list[str]:
        """Counts the room of this root as solved, and names the gates that open because of it."""
        place = self._places.get(uid)
        if place is None or place in self._solved:
            return []
        now = -inf if bpy.app.background else time.monotonic()  # no timer runs there
        glides = []
        opened = []
        for name, gate in zip(self._names, self._gates):
            lights = (light for light, room in gate.seals.items() if room == place)
            glides += [Glide(light, [shown(False), shown(True)], now, SEAL_SECONDS) for light in lights]
            if gate.opens_with({place, *self._solved}) and not gate.opens_with(self._solved):
                glides += [Glide(leaf.obj, self._stops[leaf.obj], now, GATE_SECONDS) for leaf in gate.leaves]
                opened.append(name)
        self._solved.add(place)
        self._started += glides
        self._moving += glides
        return opened

    def show_again(self) -> None:
        """Poses again what has moved, since leaving a room puts every object back."""
        self._moving = list(self._started)

    def advance(self, now: float) -> bool:
        """Poses the moving objects for this moment, and returns whether any was moving."""
        moving = self._moving
        for obj, stops, start, seconds in moving:
            try:
                set_play_pose(obj, pose_along(stops, min(1, (now - start) / seconds)))
            except ReferenceError:  # the artist deleted it during play
                continue
        self._moving = [glide for glide in moving if now < glide.start + glide.seconds]
        return bool(moving)
