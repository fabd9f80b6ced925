"""From Play until leaving: which room is played, what comes next, and everything that must be undone at the end."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import ceil

import bpy
from bpy.types import Context, Window
from mathutils import Vector

from ...solver_core.errors import PuzzleError
from ...solver_core.generation.batch import Batch
from ...solver_core.labels import joined
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.play.session import Event
from ...solver_core.stream import fresh_seed
from ..common.state import State, Until
from ..common.steps import finished
from ..jobs.background import BackgroundState
from ..jobs.work import Outcome
from ..rooms.building import add_rooms, lifecycle
from ..rooms.changes.protection import protection
from ..rooms.level import level_of
from ..rooms.rest_poses import PlayedRoom
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex, is_large
from ..settings.play import PlayOptions
from ..window import viewport
from ..window.properties import settings_of, values_of
from ..window.room_list import RoomListCache, cached_rooms
from .game import Game
from .gate_player import GatePlayer

TICK_SECONDS = 1 / 60


class PlayMode(State):
    until = Until.LOAD

    def __init__(self, context: Context, room: Room) -> None:
        self._window = context.window.as_pointer()
        self._scene = context.scene.session_uid
        self._fresh_uid = 0  # the room of the last fresh board
        self._seen: set[str] = set()
        self._drawn: object = None
        self.failed = False  # set by a draw handler, which may not change data
        self.cleanup = ExitStack()
        level = level_of(room.root)
        self._gates = GatePlayer(level, SceneIndex(context.scene)) if level else None
        self._enter(room)
        self.cleanup.callback(viewport.WideLenses.drop)
        self.install()
        self._is_framed = bpy.app.background or not is_large(room)  # or else its first tick does that
        with self.guard():
            if self._is_framed:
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
        if room.metadata.animated and context.screen and context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel()
        options, _ = PlayOptions.read(values_of(settings_of(context).play, PlayOptions))
        self.game = Game(room, SceneIndex(context.scene), options)
        self.room = room
        self._frame = context.scene.frame_current if room.metadata.animated else None
        self._seen.add(room.puzzle.fingerprint)
        PlayedRoom(self.game.uid, self.leave).install()
        if self._gates:
            self.game.session.listeners.append(self._open_gates)
            self._gates.show_again()
            self._gates.advance(time.monotonic())

    def _open_gates(self, event: Event) -> None:
        """Counts a room of the level once it is solved, and says which gates that opens."""
        if self.game.session.solved:
            if opened := self._gates.count(self.game.uid):
                self.game.gate_news = f"This opens {joined(opened)}"
            self._gates.advance(time.monotonic())

    def _exit(self) -> None:
        self.game.stop_waiting()
        PlayedRoom.drop()
        RoomListCache.drop()

    def leave(self) -> None:
        if PlayMode.current() is self:
            self.drop()

    def close(self) -> None:
        with self.cleanup:
            self._exit()
        viewport.redraw("UI", "WINDOW")

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Ends play if its block raises an error. An error that is meant for the user goes to the panel."""
        try:
            yield
        except PuzzleError as error:
            self.leave()
            BackgroundState.get().outcome = Outcome(str(error), "ERROR")
        except BaseException:
            self.leave()
            raise

    def tick(self) -> float | None:
        with self.guard():
            if self.failed or not self.is_undisturbed():
                self.leave()
                return None
            with bpy.context.temp_override(window=self.window):
                if not self._is_framed:
                    self._is_framed = True
                    self.frame()
                self.game.update()
            game = self.game
            session = self.game.session
            state = game.notice, game.hovered, session.played, session.auto_solving, ceil(session.time_left or 0)
            gates_move = self._gates is not None and self._gates.advance(time.monotonic())
            if game.player.advance(time.monotonic()) or gates_move or state != self._drawn:
                self._drawn = state
                viewport.redraw("WINDOW")
        return TICK_SECONDS if PlayMode.current() is self else None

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
        if not (corners := viewport.large_board_corners(self.room)):
            objects = filter(None, map(game.player.object, game.layout.subject()))
            corners = [obj.matrix_world @ Vector(corner) for obj in objects for corner in obj.bound_box[:][::6]]
        if corners:
            viewport.look_into(bpy.context, self.room, corners, widen=True)

    def next_room(self) -> None:
        """Goes on to the next room of the level, or else of the list. After the last comes the first."""
        uids = self._playable_uids()
        if self.game.uid in uids:
            place = uids.index(self.game.uid)
            uids = uids[place + 1 :] + uids[:place]
        room = SceneIndex(bpy.context.scene).find(uids[0]) if uids else None
        if room is None:
            self.game.say("There is no other room; press E for a fresh board")
            return
        self._exit()
        self._enter(room)
        self.frame()

    def _playable_uids(self) -> list[int]:
        known = cached_rooms(bpy.context)
        rows = known.rows
        if level := level_of(self.room.root):
            rows = known.rows_of(level)
        return [row.uid for row in rows if not row.trouble]

    def fresh_board(self) -> None:
        if bpy.context.scene.library:
            raise SceneError("This scene is linked from another file, so it cannot take a fresh board")
        puzzle = self.room.puzzle
        batch = Batch(puzzle.mode, puzzle.reroll_settings(), fresh_seed(), avoid=frozenset(self._seen))
        self.game.wait_for(batch.run, "Drawing a fresh board…", self._play_fresh_board)

    def _play_fresh_board(self, puzzles: list[Puzzle]) -> None:
        """Builds the puzzle as a candidate and plays it.

        It replaces the last fresh board, unless that is protected by now.
        """
        self._exit()
        scene = bpy.context.scene
        style = self.room.style
        scene_index = SceneIndex(scene)
        if (last := scene_index.find(self._fresh_uid)) and not protection(last, scene_index):
            lifecycle.delete([last], scene_index)
        [room] = finished(add_rooms.add_rooms(SceneIndex(scene), Pack(puzzles), style))
        self._fresh_uid = room.root.session_uid
        viewport.select(bpy.context, [room.root])
        bpy.ops.ed.undo_push(message="Fresh Board")
        self._enter(room)
        self.frame()
        if misses := room.puzzle.misses:
            self.game.say(f"Near miss: {misses[0]}")

    @property
    def can_keep(self) -> bool:
        return self.game.uid == self._fresh_uid and not self.room.metadata.keep

    def keep(self) -> None:
        if not self.room.is_linked and not self.room.metadata.keep:
            self.room.check_editable()
            lifecycle.set_keep(self.room, True, SceneIndex(bpy.context.scene))
            bpy.ops.ed.undo_push(message="Keep Room")
            RoomListCache.drop()
        self.game.say("This room is kept")
