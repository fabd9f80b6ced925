"""From Play until leaving: which room is played, what comes next, and everything that must be undone at the end."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import ceil

import bpy
from bpy.types import Context, Window
from mathutils import Vector

from ...solver_core.errors import PuzzleError
from ...solver_core.generation.batch import Batch
from ...solver_core.packs.pack import Pack
from ...solver_core.puzzle import Puzzle
from ...solver_core.stream import fresh_seed
from .. import background, catalogue, viewport
from ..jobs.work import Outcome
from ..properties import settings_of, values_of
from ..rooms import arrival, lifecycle, posing
from ..rooms.census import Census
from ..rooms.protection import protection
from ..rooms.room import Room, SceneError
from ..steps import finished
from .game import Game
from .options import PlayOptions

TICK_SECONDS = 1 / 60


class Sitting:
    current: Sitting | None = None

    def __init__(self, context: Context, room: Room) -> None:
        self._window, self._scene = context.window.as_pointer(), context.scene.session_uid
        self._fresh = 0  # the room of the last fresh board
        self._seen: set[str] = set()
        self._drawn: object = None
        self.failed = False  # set by a draw handler, which may not change data
        self.cleanup = ExitStack()
        self._enter(room)
        Sitting.current = self
        with self.guard():
            self.frame()
            tick = self.tick  # timers are told apart by identity
            bpy.app.timers.register(tick)
            self.cleanup.callback(lambda: bpy.app.timers.is_registered(tick) and bpy.app.timers.unregister(tick))

    @property
    def window(self) -> Window | None:
        windows = bpy.context.window_manager.windows
        return next((each for each in windows if each.as_pointer() == self._window), None)

    def _enter(self, room: Room) -> None:
        context = bpy.context
        if room.memory.animated and context.screen and context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel()
        options, _ = PlayOptions.read(values_of(settings_of(context).play, PlayOptions))
        self.game, self.room = Game(room, Census(context.scene), options), room
        self._frame = context.scene.frame_current if room.memory.animated else None
        self._seen.add(room.puzzle.fingerprint)
        posing.playing[self.game.uid] = self.leave

    def _exit(self) -> None:
        self.game.stop_waiting()
        posing.playing.clear()
        posing.put_back()
        catalogue.forget()

    def leave(self) -> None:
        if Sitting.current is self:
            Sitting.current = None
            with self.cleanup:
                self._exit()
            viewport.redraw("UI", "WINDOW")

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Any error ends play. One that is meant for the user goes to the panel."""
        try:
            yield
        except PuzzleError as error:
            self.leave()
            background.state.outcome = Outcome(str(error), "ERROR")
        except BaseException:
            self.leave()
            raise

    def tick(self) -> float | None:
        with self.guard():
            if self.failed or not self.is_undisturbed():
                self.leave()
                return None
            with bpy.context.temp_override(window=self.window):
                self.game.update()
            game, session = self.game, self.game.session
            state = game.notice, game.hovered, session.played, session.auto_solving, ceil(session.time_left or 0)
            if game.performer.advance(time.monotonic()) or state != self._drawn:
                self._drawn = state
                viewport.redraw("WINDOW")
        return TICK_SECONDS if Sitting.current is self else None

    def is_undisturbed(self) -> bool:
        window = self.window
        if window is None or window.scene.session_uid != self._scene:
            return False
        active = window.view_layer.objects.active
        try:
            same = self.room.text == self.game.text and self._frame in (None, window.scene.frame_current)
        except ReferenceError:  # the root was deleted
            return False
        return same and (active is None or active.mode == "OBJECT")

    def frame(self) -> None:
        game = self.game
        viewport.select(bpy.context, [self.room.root])
        objects = [obj for obj in map(game.performer.object, game.layout.subject()) if obj]
        corners = [obj.matrix_world @ Vector(corner) for obj in objects for corner in obj.bound_box[:][::6]]
        if corners:
            viewport.look_at(bpy.context, corners, game.layout.view_pitch(), self.room.root.matrix_world.to_euler().z)

    def next_room(self) -> None:
        """In the order of the list, and round again."""
        rows = [row.uid for row in catalogue.catalogue(bpy.context).rows if not row.trouble]
        place = rows.index(self.game.uid) if self.game.uid in rows else -1
        others = [uid for uid in rows[place + 1 :] + rows[: place + 1] if uid != self.game.uid]
        if room := others and Census(bpy.context.scene).find(others[0]):
            self._exit()
            self._enter(room)
            self.frame()
        else:
            self.game.say("There is no other room; press E for a fresh board")

    def fresh_board(self) -> None:
        if bpy.context.scene.library:
            raise SceneError("This scene is linked from another file, so it cannot take a fresh board")
        puzzle = self.room.puzzle
        batch = Batch(puzzle.mode, puzzle.recipe(), fresh_seed(), avoid=frozenset(self._seen))
        self.game.wait_for(batch.run, "Drawing a fresh board…", self._stage)

    def _stage(self, puzzles: list[Puzzle]) -> None:
        """As a candidate, in place of the last fresh board unless that is protected by now."""
        self._exit()
        scene, style = bpy.context.scene, self.room.style
        census = Census(scene)
        if (last := census.find(self._fresh)) and not protection(last, census):
            lifecycle.delete([last], census)
        [room] = finished(arrival.add_rooms(Census(scene), Pack(puzzles), style))
        self._fresh = room.root.session_uid
        viewport.select(bpy.context, [room.root])
        bpy.ops.ed.undo_push(message="Fresh Board")
        self._enter(room)
        self.frame()
        if misses := room.puzzle.misses:
            self.game.say(f"Near miss: {misses[0]}")

    @property
    def can_keep(self) -> bool:
        return self.game.uid == self._fresh and not self.room.memory.keep

    def keep(self) -> None:
        if not self.room.is_linked and not self.room.memory.keep:
            self.room.check_editable()
            lifecycle.set_keep(self.room, True, Census(bpy.context.scene))
            bpy.ops.ed.undo_push(message="Keep Room")
            catalogue.forget()
        self.game.say("This room is kept")
