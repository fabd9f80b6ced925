"""The one reader of what people have: it tells a pack from a notation, and finds each typed board's mode."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from reprlib import repr as short

from ..errors import InputError, about
from ..interface.mode import Mode
from ..interface.text.notation import Choices, Fit, OpenQuestion
from ..interface.text.text_blocks import TextBlock, text_blocks
from ..interface.text.typed_grids import boards_in
from ..modes import MODES, mode_named
from .pack import FORMAT, MAX_PUZZLES, Pack, read_bytes, text_of
from .puzzle import Puzzle


@dataclass(frozen=True)
class Reader:
    """Reads packs and typed boards, from a file or a text."""

    mode: Mode | None = None  # for boards that could be of several
    choices: Choices = field(default_factory=Choices)

    def file(self, path: Path) -> Pack:
        with about(path):
            return self.for_file(path).text(text_of(read_bytes(path)))

    def for_file(self, path: Path) -> Reader:
        """Returns a reader that knows the board size in a file's name.

        Car lists state it only there, as in `Rushhour6x6_1.csv`.
        """
        size = re.search(r"[0-9]+x[0-9]+", path.stem.lower())
        if size is None or self.choices.board_size:
            return self
        return replace(self, choices=replace(self.choices, board_size=size[0]))

    def text(self, text: str) -> Pack:
        if is_json(text):
            return Pack.parse(text.lstrip("\ufeff"), self.mode.name if self.mode else None)
        boards = (board for block in text_blocks(text) for board in boards_in(block, self.choices.board_size))
        blocks = list(islice(boards, MAX_PUZZLES + 1))
        if not blocks:
            raise InputError("it holds no puzzle" if text.strip() else "it is empty")
        if len(blocks) > MAX_PUZZLES:
            raise InputError(f"it holds more than {MAX_PUZZLES:,} puzzles, which is the limit; split it")
        puzzles = []
        for number, block in enumerate(blocks, 1):
            with about(f"puzzle {number} (line {block.rows[0].line})"):
                puzzles.append(self._puzzle(block))
        return Pack(puzzles)

    def _puzzle(self, block: TextBlock) -> Puzzle:
        """Finds the mode of a typed board, and reads it."""
        if "mode" in block.keys:
            return self._read_as(mode_named(block.keys["mode"]), block)
        if self.mode and self.mode.parts.notation.fit(block) is not Fit.NO:
            return self._read_as(self.mode, block)
        fitting = [mode for mode in MODES.values() if mode.parts.notation.fit(block) is Fit.YES]
        if len(fitting) == 1:
            try:
                return self._read_as(fitting[0], block)
            except InputError:
                # A table shows its mode. A faulty grid is taken for a faulty grid of the mode that was given.
                if not self.mode or block.rows[-1].name or block.rows[0].is_heading:
                    raise
        if self.mode and (fitting or len(block.grid()) > 1):
            return self._read_as(self.mode, block)  # whose notation says what is wrong
        if fitting:
            labels, names = zip(*((mode.label, mode.name) for mode in fitting))
            raise OpenQuestion.about(f"it could be {' or '.join(labels)}", "mode", " or ".join(names))
        wanted = f" or a board of {self.mode.label}" if self.mode else ", a grid, a table or a board on one line"
        raise InputError(f"{short(block.rows[0].text)} does not start a pack{wanted}; start a comment with //")

    def _read_as(self, mode: Mode, block: TextBlock) -> Puzzle:
        notation = mode.parts.notation
        if strange := [key for key in block.keys if key not in ("mode", "id", *notation.keys)]:
            raise InputError(f"{mode.label} takes no {strange[0]} line, only {', '.join(notation.keys)}, mode and id")
        own = {name: value for name, value in block.keys.items() if name in Choices.declared()}
        entry = notation.read(block, replace(self.choices, **own) if own else self.choices)
        name = {"id": block.keys["id"]} if block.keys.get("id") else {}
        return Puzzle.read(name | {"mode": mode.name} | entry)


def is_json(text: str) -> bool:
    """Whether the text starts like JSON, even behind comments, which JSON then refuses in its own words."""
    return bool(re.match(r"\ufeff?\s*+(?:(?://|```|# ).*+\s*+){0,99}+[{\[]", text))


def board_text(puzzle: Puzzle) -> str:
    """Returns the board alone, as a short text that a `Reader` takes with no help."""
    if lines := puzzle.mode.parts.notation.write(puzzle.board):
        return "\n".join([f"mode: {puzzle.mode.name}", *lines, ""])
    entry = {"mode": puzzle.mode.name, "board": puzzle.mode.rules.write_board(puzzle.board)}
    pack = {"format": FORMAT, "version": replace(puzzle, entry=entry).pack_version, "puzzles": [entry]}
    return json.dumps(pack, separators=(",", ":")) + "\n"
