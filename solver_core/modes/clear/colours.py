"""The colours that pieces take from a picture or a mesh. They are no part of the rules.

A piece stores its own colour. The `colours` setting holds a map from which new pieces get theirs: a palette, a colon,
and rows of letters in which `a` is the first colour. `#ff0000 #0000ff: aab/abb` is red at the left and blue at the
right. As in a shape, `/` ends a row and `|` a layer. A map is stretched to the size of the board.
"""

import re
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase as LETTERS

from ...errors import InputError
from ...interface.cells import CORNER, Cell, box

HEX = "#?([0-9a-f]{6})"


def read_colour(value: object) -> str:
    if not (found := re.fullmatch(HEX, value.strip().lower()) if isinstance(value, str) else None):
        raise InputError(f"a colour must look like #ff8800, not {str(value)[:20]!r}")
    return f"#{found[1]}"


@dataclass(frozen=True)
class ColourMap:
    """A palette, and the letter of a colour for each cell."""

    palette: tuple[str, ...]
    layers: tuple[tuple[str, ...], ...]  # of rows of letters

    @classmethod
    def from_text(cls, text: str) -> "ColourMap":
        palette_text, _, rows_text = text.lower().partition(":")
        palette = tuple(map(read_colour, palette_text.replace(",", " ").split()))
        layers = tuple(tuple(layer.split("/")) for layer in "".join(rows_text.split()).split("|"))
        letters = "".join(row for rows in layers for row in rows)
        if not letters or not palette or len(palette) > len(LETTERS):
            raise InputError(
                f"it must be up to {len(LETTERS)} colours and rows of letters, as in #ff0000 #0000ff: ab/ba"
            )
        if strange := sorted(set(letters).difference(LETTERS[: len(palette)])):
            raise InputError(f"it has a {strange[0]!r}, but its palette has only a to {LETTERS[len(palette) - 1]}")
        if len({(len(rows), len(row)) for rows in layers for row in rows}) > 1:
            raise InputError("its rows or layers differ in size")
        return cls(palette, layers)

    @classmethod
    def from_cells(cls, size: Sequence[int], colours: Mapping[Cell, str]) -> "ColourMap":
        """Makes a map from the colours of some cells.

        A cell with no colour takes that of the nearest cell that has one. Rare colours merge if letters run out.
        """
        palette = tuple(colour for colour, _ in Counter(colours.values()).most_common(len(LETTERS)))
        letter_of = {colour: LETTERS[_nearest(palette, colour)] for colour in set(colours.values())}
        letters = {cell: letter_of[colour] for cell, colour in colours.items()}
        _fill_from_neighbours(letters, size)
        xs, ys, zs = map(range, size)
        return cls(palette, tuple(tuple("".join(letters[x, y, z] for x in xs) for y in ys) for z in zs))

    def __str__(self) -> str:
        return f"{' '.join(self.palette)}: {'|'.join(map('/'.join, self.layers))}"

    def stretched(self, size: Sequence[int]) -> list[str]:
        """Lists the colour of each cell of a box of that size, in reading order."""
        own = len(self.layers[0][0]), len(self.layers[0]), len(self.layers)
        xs, ys, zs = ([(2 * at + 1) * mine // (2 * side) for at in range(side)] for mine, side in zip(own, size))
        colour_of = dict(zip(LETTERS, self.palette))
        return [colour_of[self.layers[z][y][x]] for z in zs for y in ys for x in xs]


def _fill_from_neighbours(letters: dict[Cell, str], size: Sequence[int]) -> None:
    """Gives each cell of the box that has no letter that of the nearest cell that has one."""
    missing = set(box(CORNER, size)).difference(letters)
    queue = deque(letters)
    while missing:
        cell = queue.popleft()
        x, y, z = cell
        for near in (x - 1, y, z), (x + 1, y, z), (x, y - 1, z), (x, y + 1, z), (x, y, z - 1), (x, y, z + 1):
            if near in missing:
                missing.remove(near)
                letters[near] = letters[cell]
                queue.append(near)


def _nearest(palette: Sequence[str], colour: str) -> int:
    def distance(index: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(bytes.fromhex(palette[index][1:]), bytes.fromhex(colour[1:])))

    return min(range(len(palette)), key=distance)
