"""The cards over the viewport: how the game stands, what just happened, and the keys."""

import textwrap
from collections.abc import Iterator, Sequence
from math import ceil, cos, pi, sin
from typing import NamedTuple

import blf
import gpu
from bpy.types import Context, Event, Region
from gpu_extras.batch import batch_for_shader

from ...solver_core.labels import as_sentence, counted, length_word, stars
from ...solver_core.play.session import Session
from ..window.viewport import Rectangle, free_space
from .commands import Command, offered
from .game import Game
from .play_mode import PlayMode

Colour = tuple[float, float, float]
WHITE = (0.96, 0.96, 0.96)
GREY = (0.68, 0.7, 0.74)
GOLD = (1.0, 0.8, 0.25)
TONES = {"plain": WHITE, "hint": (0.25, 0.95, 0.55), "refusal": (1.0, 0.36, 0.3)}
CARD = (0.06, 0.065, 0.08, 0.88)
LIT_CARD = (0.25, 0.32, 0.45, 0.95)
FONT = 0
MARGIN = 12
PADDING = 12
GAP = 5
BUTTON_HEIGHT = 26  # like font sizes, in pixels at an interface scale of 1
HURRY_SECONDS = 10


class TextLine(NamedTuple):
    size: float
    spans: Sequence[tuple[str, Colour]]


class KeyButton(NamedTuple):
    command: Command
    caption: TextLine
    span: float  # its width, with the gap that follows it


class Hud:
    def __init__(self, play_mode: PlayMode) -> None:
        self.play_mode = play_mode
        self.hovered: Command | None = None
        self.buttons: dict[int, list[tuple[Rectangle, Command]]] = {}  # by region, as last drawn
        self._scale = 1.0

    def button_at(self, region: Region, event: Event) -> Command | None:
        x = event.mouse_x - region.x
        y = event.mouse_y - region.y
        return next((command for box, command in self.buttons.get(region.as_pointer(), ()) if box.holds(x, y)), None)

    def draw(self, context: Context) -> None:
        scale = context.preferences.system.ui_scale
        self._scale = scale
        space = free_space(context.area, context.region)
        game = self.play_mode.game
        middle = (space.left + space.right) / 2
        width = space.right - space.left - 2 * MARGIN * scale
        status = list(_status(game, game.session.puzzle.id or self.play_mode.room.root.name))
        self._card(self._wrapped(status, width), middle, space.top - MARGIN * scale, hangs=True)
        buttons = self._buttons(middle, space.bottom, width)
        self.buttons[context.region.as_pointer()] = buttons
        text = game.notice.text
        news = [TextLine(15, [(as_sentence(text), TONES[game.notice.tone])])] if text else _news(game.session)
        if game.gate_news and game.session.solved:
            news.append(TextLine(15, [(game.gate_news, WHITE)]))
        if news:
            self._card(self._wrapped(news, width), middle, max(box.top for box, _ in buttons) + 2 * GAP * scale)

    def _buttons(self, middle: float, bottom: float, width: float) -> list[tuple[Rectangle, Command]]:
        gap = GAP * self._scale
        height = BUTTON_HEIGHT * self._scale
        rows = self._button_rows(width)
        placed = []
        for level, row in enumerate(reversed(rows)):
            x = middle - (sum(each.span for each in row) - gap) / 2
            y = bottom + 2 * gap + level * (height + gap)
            for command, line, span in row:
                box = Rectangle(x, y, x + span - gap, y + height)
                self._plate(box, LIT_CARD if self.hovered and command.key == self.hovered.key else CARD)
                self._write(line, (box.left + box.right) / 2, y + height / 2)
                placed.append((box, command))
                x += span
        return placed

    def _button_rows(self, width: float) -> list[list[KeyButton]]:
        """Shares the commands out among as many rows as they need."""
        gap = GAP * self._scale
        rows: list[list[KeyButton]] = [[]]
        for command in offered(self.play_mode):
            line = TextLine(12, [(f"{command.key}  ", GOLD), (command.label, WHITE)])
            span = self._width(line) + 5 * gap
            if rows[-1] and sum(each.span for each in rows[-1]) + span > width:
                rows.append([])
            rows[-1].append(KeyButton(command, line, span))
        return rows

    def _wrapped(self, lines: Sequence[TextLine], width: float) -> list[TextLine]:
        """Breaks the lines that have one colour, so that they fit the width."""
        fitted = []
        for line in lines:
            (text, colour), *others = line.spans
            share = (width - 4 * PADDING * self._scale) / max(1, self._width(line))
            parts = textwrap.wrap(text, max(12, int(len(text) * share)))
            fitted += [line] if others or share >= 1 else [TextLine(line.size, [(part, colour)]) for part in parts]
        return fitted

    def _card(self, lines: Sequence[TextLine], middle: float, edge: float, hangs: bool = False) -> None:
        padding = PADDING * self._scale
        heights = [1.55 * line.size * self._scale for line in lines]
        half = max(map(self._width, lines)) / 2 + 1.5 * padding
        height = sum(heights) + padding
        top = edge if hangs else edge + height
        self._plate(Rectangle(middle - half, top - height, middle + half, top), CARD)
        top -= padding / 2
        for line, step in zip(lines, heights):
            self._write(line, middle, top - step / 2)
            top -= step

    def _plate(self, box: Rectangle, colour: tuple[float, ...]) -> None:
        radius = 6 * self._scale
        left = box.left + radius
        bottom = box.bottom + radius
        right = box.right - radius
        top = box.top - radius
        rim = [
            (x + radius * cos(turn), y + radius * sin(turn))
            for quarter, (x, y) in enumerate(((right, top), (left, top), (left, bottom), (right, bottom)))
            for turn in (pi / 2 * (quarter + step / 4) for step in range(5))
        ]
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        fan = [(0, corner, corner + 1) for corner in range(1, len(rim) - 1)]
        batch = batch_for_shader(shader, "TRIS", {"pos": rim}, indices=fan)
        gpu.state.blend_set("ALPHA")
        shader.uniform_float("color", colour)
        batch.draw(shader)
        gpu.state.blend_set("NONE")

    def _width(self, line: TextLine) -> float:
        blf.size(FONT, line.size * self._scale)
        return float(sum(blf.dimensions(FONT, text)[0] for text, _ in line.spans))

    def _write(self, line: TextLine, middle: float, level: float) -> None:
        x = middle - self._width(line) / 2
        for text, colour in line.spans:
            blf.position(FONT, round(x), round(level - 0.36 * line.size * self._scale), 0)
            blf.color(FONT, *colour, 1)
            blf.draw(FONT, text)
            x += blf.dimensions(FONT, text)[0]


def _status(game: Game, name: str) -> Iterator[TextLine]:
    session = game.session
    dot = ("   ·   ", GREY)
    title = textwrap.shorten(f"{session.puzzle.mode.label}: {name}", 60)
    length = "" if session.par is None else f"   {length_word(session.par)}"
    yield TextLine(12, [(f"{title}   ", GREY), (stars(session.stars), GOLD), (length, GREY)])
    yield TextLine(16, [(game.layout.reworded(session.objective), WHITE)])
    over = session.par is not None and session.move_count > session.par
    par = f" / par {session.par}" if session.par is not None else ""
    spans = [(session.counter, WHITE), dot, (f"Moves {session.move_count}", GOLD if over else WHITE), (par, GREY)]
    if (left := session.time_left) is not None:
        minutes, seconds = divmod(ceil(left), 60)
        spans += [dot, (f"{minutes}:{seconds:02}", TONES["refusal"] if left <= HURRY_SECONDS else WHITE)]
    yield TextLine(13, spans)


def _news(session: Session) -> list[TextLine]:
    if session.timed_out:
        return [TextLine(22, [("Time is up", TONES["refusal"])]), TextLine(13, [("Press R to try again", WHITE)])]
    if session.solved and session.assisted:
        return [TextLine(22, [("Auto-solved", WHITE)]), TextLine(13, [("No marks; press R to try it yourself", GREY)])]
    if session.solved:
        marks = session.marks
        moves = counted(session.move_count, "move")
        detail = "on par" if marks == 3 else f"par is {session.par or 'unknown'}"
        return [
            TextLine(22, [("Solved  ", WHITE), ("●" * marks, GOLD), ("○" * (3 - marks), GREY)]),
            TextLine(13, [(f"{moves}, {detail}: {marks} of 3 marks", WHITE)]),
        ]
    return [] if session.played else [TextLine(13, [(session.play_rules.verb, GREY)])]
