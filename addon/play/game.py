"""One room being played: the core's session, shown on the room's objects."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from ...solver_core.interface.roles import PartRef
from ...solver_core.play.hint_search import SearchResult
from ...solver_core.play.session import Event, Session
from ...solver_core.workers.job import Task
from ..jobs.running_task import Result, RunningTask
from ..layouts.motion import Motion, Poses
from ..rooms.part_binding import PartBinding
from ..rooms.room import Room
from ..rooms.scene_index import SceneIndex
from ..settings.play import PlayOptions
from .motion_player import MotionPlayer
from .sounds import sound

REFUSAL_SECONDS = 2.5


class Notice(NamedTuple):
    """What the HUD says, and what it points at."""

    text: str = ""
    tone: str = "plain"  # or hint, or refusal
    things: tuple[PartRef, ...] = ()
    trail: Poses = {}
    until: float = float("inf")


class Game:
    def __init__(self, room: Room, scene_index: SceneIndex, options: PlayOptions) -> None:
        self.uid = room.root.session_uid
        self.text = room.text
        self.options = options
        self.binding = PartBinding(room, scene_index)
        self.layout = self.binding.layout
        self.session = Session(replace(room.puzzle, board=self.layout.named_board()), time_limit=options.time_limit)
        self.player = MotionPlayer(self.binding)
        self.notice = Notice()
        self.gate_news = ""  # which gates of its level the room has opened
        self.hovered: PartRef | None = None
        self.names = {(part.role, part.number): name for name, part in self.binding.parts.items() if part.role}
        self.children: dict[str, list[str]] = defaultdict(list)
        for name, part in self.binding.parts.items():
            self.children[part.parent].append(name)
        self._waiting: tuple[RunningTask[Any], Callable[[list[Any]], None]] | None = None
        self._undone: list[Motion] = []
        self._door_is_open = self.session.solved
        self.session.listeners.append(self._on_event)

    def _on_event(self, event: Event) -> None:
        session = self.session
        delay = 0.0
        self.stop_waiting()
        self.notice = Notice()
        if self._door_is_open and not session.solved:  # first, so that an undone slide brings the hero back
            self._door_is_open = False
            self.player.play(self.layout.opening().backwards())
        if event.blocked:
            self.refuse(event.move)
        elif event.kind == "moved":
            motion = self._motion_after(len(session.played) - 1, event.move)
            self.player.play(motion)
            delay = motion.seconds
        elif event.kind == "undone":
            self._take_back(event.move, self._motion_after(len(session.played), event.move).backwards())
        elif event.kind == "reset":
            self.player.rewind()
            self._door_is_open = session.solved
        if session.solved and not self._door_is_open:
            self._door_is_open = True
            self.player.play(self.layout.opening(), delay)
        sound(event.kind)

    def _motion_after(self, done: int, move: object) -> Motion:
        """Returns the motion of `move` from the position after the first `done` moves."""
        return self.layout.motion(self.session.positions[done], self.session.played[:done], move)

    def _take_back(self, move: object, motion: Motion) -> None:
        """Shows an undone move.

        The slides of one path are undone together, and the piece goes back the way that it came.
        """
        self._undone.append(motion)
        last = self.session.played[-1:]
        if self.layout.rules.count_moves(self.layout.board, (*last, move)) > len(last):
            self.player.play(Motion.chained(self._undone))
            self._undone = []

    def refuse(self, move: object) -> None:
        """Shows why the move cannot be made."""
        if blocked := self.session.why_blocked(move):
            self.notice = Notice(
                self.layout.reworded(blocked.reason),
                "refusal",
                blocked.blockers,
                until=time.monotonic() + REFUSAL_SECONDS,
            )

    def say(self, text: str) -> None:
        self.notice = Notice(text, until=time.monotonic() + REFUSAL_SECONDS)

    def hint(self) -> None:
        session = self.session
        if session.timed_out:
            return
        if (hint := session.known_hint()) is None:
            self._search(self.hint)
        elif hint.move is None:
            text = f"{hint.text} with Z" if hint.undo else hint.text
            self.notice = Notice(text, "plain" if session.solved else "refusal")
        else:
            trail = self.layout.trail(session.position, hint.move)
            text = self.layout.reworded(session.hint_reason() or hint.text)
            self.notice = Notice(text, "hint", (session.play_rules.actor(hint.move),), trail)

    def auto_solve(self) -> None:
        """Starts playing the solution, or stops it if it is playing."""
        if self.session.auto_solving:
            self.session.cancel_auto_solve()
            return
        if self.session.timed_out:
            self.session.reset()
        if self.session.known_hint() is None:
            self._search(self.auto_solve)
        elif not self.session.auto_solve(self.options.auto_delay):
            self.hint()

    def _search(self, then: Callable[[], None]) -> None:
        def learn(findings: list[SearchResult]) -> None:
            self.session.learn(findings)
            then()

        self.wait_for(self.session.hint_task(), "Looking for the shortest way…", learn)

    def wait_for(self, task: Task[Result], text: str, then: Callable[[list[Result]], None]) -> None:
        """Runs a task in a worker while play goes on, and hands its results to `then`.

        The player's next move drops it.
        """
        if self._waiting and self.notice.text == text:  # a second press must not start the search again
            self._waiting = self._waiting[0], then
            return
        self.stop_waiting()
        running = RunningTask(task)
        if running.done:
            then(running.results)
        else:
            self._waiting = (running, then)
            self.notice = Notice(text)

    def stop_waiting(self) -> None:
        if self._waiting:
            self._waiting[0].cancel()
        self._waiting = None

    def update(self) -> None:
        self.session.update()
        if time.monotonic() > self.notice.until:
            self.notice = Notice()
        if self._waiting and self._waiting[0].poll():
            running, then = self._waiting
            self._waiting = None
            self.notice = Notice()
            if running.error:
                raise running.error
            then(running.results)
