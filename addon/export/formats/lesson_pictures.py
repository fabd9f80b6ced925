"""Small SVG pictures of the rules and the signs. They hold no text, so they need no font and no translation."""

from collections.abc import Iterable, Sequence

from ...kit.geometry.mesh_builder import Flat
from ...kit.geometry.outlines import ARROW, STAR
from ...kit.geometry.paints import SIGNAL_PAINTS
from ...kit.geometry.symbols import SYMBOLS, state_paint
from ...kit.models.clues import PADLOCK
from ...kit.theme import Theme

SIDE = 3  # of one scene, in cells
GAP = 2  # between the scenes before and after a move
DARK = "39414f"
WHITE = "ffffff"
LIT = SIGNAL_PAINTS["lit"].colour
DIM = SIGNAL_PAINTS["dim"].colour
GOAL = SIGNAL_PAINTS["goal"].colour
HERO = SIGNAL_PAINTS["hero"].colour
GOLD = SIGNAL_PAINTS["gold"].colour
INK = SIGNAL_PAINTS["ink"].colour


class LessonPictures:
    """Draws in a theme's colours. One unit is a cell, and y runs down."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    def lever(self) -> str:
        """Shows a lever that turns one laser off and another on."""

        def scene(lasers: Sequence[bool], tilt: float) -> str:
            beams = [_box(1.9, row + 0.32, 1.2, 0.36, HERO if on else DARK) for row, on in enumerate(lasers)]
            marks = [self._chip(state, 1.1, state) for state in range(2)]
            handle = f'<path d="M.5 2.6l{tilt} -1" stroke="#{WHITE}" stroke-width=".16" stroke-linecap="round"/>'
            return "".join([*beams[:2], *marks, _box(0, 2.4, 1, 0.6, DARK), handle, *self._chips(1.1, 2)])

        return _before_and_after(scene([True, False], -0.35), scene([False, True], 0.35))

    def console(self) -> str:
        """Shows a console that needs one lamp, and lights another."""
        sign = _shape(PADLOCK, 0, 1.1, WHITE) + self._chip(0, 1, 1.1) + _shape(ARROW, 0, 2, WHITE) + self._chip(1, 1, 2)

        def lamps(*colours: str) -> str:
            figures = SYMBOLS.values()
            return "".join(
                _disc(x, 0, colour) + _shape(figure, x, 0, INK, 0.5)
                for x, (colour, figure) in enumerate(zip(colours, figures))
            )

        return _before_and_after(lamps(LIT, "7d8696") + sign + _press(2, 2), lamps(LIT, LIT) + sign)

    def cells(self, before: str, after: str) -> str:
        """Shows a press in the middle of nine cells, each given as 0 for dark, 1 for dim or 2 for lit."""

        def scene(shades: str) -> str:
            colours = (DARK, DIM, LIT)
            return "".join(_box(at % 3, at // 3, 1, 1, colours[int(shade)]) for at, shade in enumerate(shades))

        return _before_and_after(scene(before) + _press(1, 1), scene(after))

    def slide(self, has_exit: bool) -> str:
        """Shows a piece that is slid out of the hero's way."""
        blue = self._theme.paint("blue").colour
        goal = _shape(ARROW, 2.9, 0, GOAL, 0.5) if has_exit else _frame(1, 0, 2, GOAL)

        def scene(hero: int, other: int) -> str:
            return _box(0, 0, 3, 3, DARK) + _box(2, other, 1, 2, blue) + _hero(hero, 2) + goal

        return _before_and_after(scene(0, 0) + _shape(ARROW, 2, 1, WHITE, turn=90), scene(1, 1))

    def departure(self) -> str:
        """Shows a free piece that leaves, and so frees the one behind it."""
        tray = _box(0, 0, 3, 3, DARK)
        stays = _box(0, 1, 1, 1, self._theme.paint("orange").colour) + _shape(ARROW, 0, 1, WHITE)
        leaves = _box(2, 1, 1, 1, self._theme.paint("teal").colour) + _shape(ARROW, 2, 1, WHITE, turn=-90)
        return _before_and_after(tray + stays + leaves + _press(2, 1), tray + stays)

    def signs(self) -> dict[str, str]:
        """Gives the icon of each sign by name."""
        struck = _box(0, 0, 1, 1, INK) + _shape(SYMBOLS["circle"], 0, 0, self._colour_of(0))
        icons = {
            "chip": self._chip(0, 0, 0),
            "cable": _box(0, 0.35, 1, 0.3, self._colour_of(0)),
            "needs": _shape(PADLOCK, 0, 0, WHITE, 0.8),
            "sets": _shape(ARROW, 0, 0, WHITE, 0.8),
            "off": struck + f'<path d="M.1 .9L.9 .1" stroke="#{WHITE}" stroke-width=".1"/>',
            "ready": f'<circle cx=".5" cy=".5" r=".35" fill="none" stroke="#{GOAL}" stroke-width=".14"/>',
            "goal": _frame(0, 0, 1, GOAL),
            "hero": _hero(0, 1),
            "checkpoint": _shape(SYMBOLS["diamond"], 0, 0, self._theme.paint("accent").colour, 0.9),
            "obstacle": _box(0, 0, 1, 1, "7d8696"),
            "snake": f'<path d="M.15 .8H.5V.25H.85" fill="none" stroke="#{self._colour_of(2)}" stroke-width=".26"/>',
        }
        return {name: _svg(1, 1, icon) for name, icon in icons.items()}

    def _chips(self, x: float, y: float) -> list[str]:
        """Draws the sign of a lever that flips the first two lasers."""
        return [f'<g transform="translate({x} {y + 0.3})scale(.7)">{self._chip(0, 0, 0)}{self._chip(1, 1, 0)}</g>']

    def _chip(self, state: int, x: float, y: float) -> str:
        return _box(x, y, 1, 1, self._colour_of(state)) + _shape(list(SYMBOLS.values())[state], x, y, INK, 0.55)

    def _colour_of(self, state: int) -> str:
        return self._theme.paint(state_paint(state)).colour


def _before_and_after(before: str, after: str) -> str:
    arrow = _shape(ARROW, SIDE + GAP / 2 - 0.4, 1, "9aa4b5")
    return _svg(2 * SIDE + GAP + 0.7, SIDE, f'{before}{arrow}<g transform="translate({SIDE + GAP})">{after}</g>')


def _svg(width: float, height: float, content: str) -> str:
    size = f'width="{round(30 * width)}" height="{round(30 * height)}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    place = f'x="{x + 0.05:g}" y="{y + 0.05:g}" width="{width - 0.1:g}" height="{height - 0.1:g}"'
    return f'<rect {place} rx=".12" fill="#{colour}"/>'


def _frame(x: float, y: float, width: float, colour: str) -> str:
    place = f'x="{x + 0.08:g}" y="{y + 0.08:g}" width="{width - 0.16:g}" height=".84"'
    return f'<rect {place} rx=".12" fill="none" stroke="#{colour}" stroke-width=".12"/>'


def _disc(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x + 0.5:g}" cy="{y + 0.5:g}" r=".45" fill="#{colour}"/>'


def _press(x: float, y: float) -> str:
    """Draws a mouse pointer on a cell."""
    outline = f'stroke="#{INK}" stroke-width=".06"'
    return f'<path d="M{x + 0.5:g} {y + 0.2:g}v.75l.2 -.2h.35z" fill="#{WHITE}" {outline}/>'


def _hero(x: float, width: float) -> str:
    return _box(x, 0, width, 1, HERO) + _shape(STAR, x + (width - 1) / 2, 0, GOLD)


def _shape(outline: Iterable[Flat], x: float, y: float, colour: str, size: float = 0.65, turn: int = 0) -> str:
    """Draws one of the kit's outlines in the middle of a cell, turned clockwise."""
    points = " ".join(f"{across * size:.2f},{-up * size:.2f}" for across, up in outline)
    return f'<polygon points="{points}" transform="translate({x + 0.5:g} {y + 0.5:g})rotate({turn})" fill="#{colour}"/>'
