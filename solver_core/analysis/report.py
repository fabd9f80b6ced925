"""A finished analysis, and its text for a terminal or a design document."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from ..interface.analysis_items import Fact, Figure, Item, Listing, Moves, Note, Path, Seed, SolutionRole, Tile
from ..interface.verdict import Verdict
from ..labels import NO_BREAK, unbroken
from ..packs.puzzle import Puzzle

PAGE_WIDTH = 98
GUTTER = "    "
MOST_TILES_IN_A_PATH = 2000  # a longer path is only spelled out
TONES = {"off": ".", "dim": "o", "on": "#", "floor": ".", "wall": "#"}
MARKS = {"left": "<", "right": ">", "up": "^", "down": "v", "in": "x", "out": "o"}
MARKS |= {"linked": "x", "once": "*", "twice": "**", "target": "@", "checkpoint": "+"}
LEGEND = {
    "once": "* press",
    "twice": "** press twice",
    "target": "@ the hero's goal",
    "checkpoint": "+ checkpoint",
    "in": "x points in",
    "out": "o points out",
}


@dataclass(frozen=True)
class Analysis:
    """All that is said about one puzzle. Its `str` is the text of `verify --explain`."""

    puzzle: Puzzle
    verdict: Verdict
    sections: dict[str, tuple[Item, ...]]  # by title, in reading order; none is empty
    roles: tuple[SolutionRole, ...]  # of each switch, cell or sliding piece
    solutions: tuple[Moves, ...]  # the first ones, sorted
    hints: tuple[str, ...]  # from a nudge to a give-away
    complete: bool  # if not, a search ran out of states, and what depends on it is left out

    def __str__(self) -> str:
        return "\n".join(lines_of(self))


def lines_of(analysis: Analysis) -> Iterator[str]:
    yield analysis.puzzle.heading
    for title, items in analysis.sections.items():
        yield from ("", title)
        yield from (f"  {line}".rstrip() for line in _section(analysis, items))


def _section(analysis: Analysis, items: Sequence[Item]) -> Iterator[str]:
    name_width = max((len(item.name) for item in items if isinstance(item, Fact)), default=0)
    for are_figures, run in groupby(items, lambda item: isinstance(item, Figure)):
        if are_figures:
            yield from _side_by_side([item for item in run if isinstance(item, Figure)])
        else:
            for item in run:
                yield from _item_lines(analysis, item, name_width)


def _item_lines(analysis: Analysis, item: Item, name_width: int) -> Iterator[str]:
    match item:
        case Fact(name, value):
            yield from _wrapped(value, f"{name:{name_width}}  ")
        case Seed(text):
            yield f"{'Seed':{name_width}}  {text}"
        case Note(text, warning):
            yield from _wrapped(text, "Warning: " if warning else "")
        case Path(names):
            yield from _wrapped(unbroken(", ".join(names)))
            yield from _side_by_side(_steps(analysis, names))
        case Listing(lines, more):
            number_width = len(str(len(lines)))
            for number, line in enumerate(lines, 1):
                yield from _wrapped(unbroken(line), f"{number:{number_width}}. ")
            if more:
                yield f"These are the first {len(lines):,} of {analysis.verdict.count_in_words()}."


def _wrapped(text: str, lead: str = "") -> list[str]:
    indent = " " * (len(lead) or 3)
    lines = textwrap.wrap(text, PAGE_WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace(NO_BREAK, " ") for line in lines]


def _steps(analysis: Analysis, names: Sequence[str]) -> list[Figure]:
    """Draws the board before each move of the best solution and after the last, unless that is too much to print."""
    analyser = analysis.puzzle.analyser(analysis.verdict)
    position = analyser.rules.start(analyser.board)
    figures = []
    if len(names) * sum(map(len, analyser.figure(position).rows)) > MOST_TILES_IN_A_PATH:
        return []
    for number, (name, move) in enumerate(zip(names, analysis.verdict.solution), 1):
        figure = analyser.figure(position, move)
        figures.append(figure._replace(title=f"{number}. {name} {figure.title}".strip()))
        position = analyser.rules.apply(analyser.board, position, move)
    return [*figures, analyser.figure(position)._replace(title="Solved")]


def _side_by_side(figures: Sequence[Figure]) -> Iterator[str]:
    if not figures:
        return
    blocks = [[figure.title, *_drawn(figure)] for figure in figures]
    span = max(len(line) for block in blocks for line in block)
    fitting = max(1, (PAGE_WIDTH + len(GUTTER)) // (span + len(GUTTER)))
    for first in range(0, len(blocks), fitting):
        if first:
            yield ""
        for lines in zip_longest(*blocks[first : first + fitting], fillvalue=""):
            yield GUTTER.join(line.ljust(span) for line in lines)
    marks = {tile.mark for figure in figures for row in figure.rows for tile in row}
    if legend := [words for mark, words in LEGEND.items() if mark in marks]:
        yield f"({', '.join(legend)})"


def _drawn(figure: Figure) -> Iterable[str]:
    cells = [list(map(_glyph, row)) for row in figure.rows]
    spans = [max(map(len, column)) for column in zip(*cells)]
    headings = 1 if figure.kind == "table" else 0  # columns that keep their own width
    spans[headings:] = [max(spans[headings:])] * (len(spans) - headings)
    return (" ".join(cell.ljust(span) for cell, span in zip(row, spans)).rstrip() for row in cells)


def _glyph(tile: Tile) -> str:
    shade = TONES.get(tile.tone, "")
    return (tile.text + shade if tile.mark == "numbered" else tile.text or shade) + MARKS.get(tile.mark, "")
