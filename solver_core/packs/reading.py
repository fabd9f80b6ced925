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
from ..interface.notation import Choices, Fit, OpenQuestion
from ..interface.text_blocks import TextBlock, text_blocks
from ..modes import MODES, mode_named
from .pack import FORMAT, MAX_PUZZLES, Pack, read_bytes, text_of
from .puzzle import Puzzle


@dataclass(frozen=True)
class Reader:
    mode: Mode | None = None  # for boards that could be of several
    choices: Choices = field(default_factory=Choices)

    def file(self, path: Path) -> Pack:
        with about(path):
            return self.for_file(path).text(text_of(read_bytes(path)))

    def for_file(self, path: Path) -> Reader:
        """Car lists state their size only in their name, as in `Rushhour6x6_1.csv`."""
        size = re.search(r"[0-9]+x[0-9]+", path.stem.lower())
        if size is None or self.choices.board_size:
            return self
        return replace(self, choices=replace(self.choices, board_size=size[0]))

    def text(self, text: str) -> Pack:
        if is_json(text):
            return Pack.parse(text.lstrip("\ufeff"), self.mode.name if self.mode else None)
        blocks = list(islice(text_blocks(text), MAX_PUZZLES + 1))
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
        mode = self._mode_of(block)
        notation = mode.parts.notation
        if strange := [key for key in block.keys if key not in ("mode", "id", *notation.keys)]:
            raise InputError(f"{mode.label} takes no {strange[0]} line, only {', '.join(notation.keys)}, mode and id")
        own = {name: value for name, value in block.keys.items() if name in Choices.declared()}
        entry = notation.read(block, replace(self.choices, **own) if own else self.choices)
        name = {"id": block.keys["id"]} if block.keys.get("id") else {}
        return Puzzle.read(name | {"mode": mode.name} | entry)

    def _mode_of(self, block: TextBlock) -> Mode:
        if "mode" in block.keys:
            return mode_named(block.keys["mode"])
        if self.mode and self.mode.parts.notation.fit(block) is not Fit.NO:
            return self.mode
        fitting = [mode for mode in MODES.values() if mode.parts.notation.fit(block) is Fit.YES]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            labels, names = zip(*((mode.label, mode.name) for mode in fitting))
            raise OpenQuestion.about(f"it could be {' or '.join(labels)}", "mode", " or ".join(names))
        if self.mode and len(block.grid()) > 1:
            return self.mode  # whose notation says what is wrong
        raise InputError(
            f"{short(block.rows[0].text)} does not start a pack, a letter grid, a Fogleman line, a light grid, "
            "a lever table or a car list; start a comment with //"
        )


def is_json(text: str) -> bool:
    """Also behind comments, which JSON then refuses in its own words."""
    return bool(re.match(r"\ufeff?\s*+(?:(?://|```|# ).*+\s*+){0,99}+[{\[]", text))


def board_text(puzzle: Puzzle) -> str:
    """The board alone, as a short text that a `Reader` takes with no help."""
    if lines := puzzle.mode.parts.notation.write(puzzle.board):
        return "\n".join([f"mode: {puzzle.mode.name}", *lines, ""])
    entry = {"mode": puzzle.mode.name, "board": puzzle.mode.rules.write_board(puzzle.board)}
    pack = {"format": FORMAT, "version": replace(puzzle, entry=entry).pack_version, "puzzles": [entry]}
    return json.dumps(pack, separators=(",", ":")) + "\n"
