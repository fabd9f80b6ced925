"""Finds the keys of a board that its mode does not read, such as a misspelt `obstacle`."""

from collections.abc import Callable, Iterator
from functools import partial

from ..errors import InputError
from ..fields import Json
from .puzzle import Puzzle

NONSENSE: Json = {"?": "?"}  # no key of a board takes this value


class IgnoredKeys:
    """Finds ignored keys: the board is still read with nonsense in their place. Each key of a mode is tried once."""

    def __init__(self) -> None:
        self._is_ignored: dict[tuple[str, str], bool] = {}

    def of(self, puzzle: Puzzle) -> list[str]:
        ignored = []
        for name, spoilt in _keys(puzzle.entry["board"]):
            if (puzzle.mode.name, name) not in self._is_ignored:
                self._is_ignored[puzzle.mode.name, name] = _is_readable(puzzle, spoilt())
            if self._is_ignored[puzzle.mode.name, name]:
                ignored.append(name)
        return [name for name in ignored if "." not in name or name.partition(".")[0] not in ignored]


def _keys(board: Json) -> Iterator[tuple[str, Callable[[], Json]]]:
    """Yields names such as `width` and `pieces.hero`, each with a function that gives the board with nonsense there."""

    def spoilt(key: str, inner: str | None = None) -> Json:
        def spoil(item: object) -> object:
            return item | {inner: NONSENSE} if isinstance(item, dict) and inner in item else item

        value = board[key]
        if inner is None:
            return board | {key: NONSENSE}
        return board | {key: list(map(spoil, value)) if isinstance(value, list) else spoil(value)}

    for key, value in board.items():
        yield key, partial(spoilt, key)
        items = value if isinstance(value, list) else [value]
        if items and isinstance(items[0], dict):
            for inner in dict.fromkeys(inner for item in items if isinstance(item, dict) for inner in item):
                yield f"{key}.{inner}", partial(spoilt, key, inner)


def _is_readable(puzzle: Puzzle, board: Json) -> bool:
    try:
        puzzle.mode.rules.read_board(board)
    except InputError:
        return False
    return True
