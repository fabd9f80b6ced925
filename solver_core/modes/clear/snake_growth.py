"""Grows the body of one snake. It knows nothing of boards or removal orders, so it also serves to author by hand."""

from collections.abc import Container

from ...interface.cells import Cell
from ...stream import Stream
from .geometry import STEPS, shifted


def grow_snake(
    free: Container[Cell], head: Cell, direction: str, length: int, bendiness: float, stream: Stream
) -> tuple[Cell, ...]:
    """Grows a self-avoiding walk through `free`, from tail to head, that ends going in `direction`.

    It never faces itself. It has `length` cells unless it runs out of room, and none if there is no room for the head
    and the cell behind. `bendiness`, from 0 to 1, is the chance of a turn where it could also go straight on.
    """
    step = STEPS[direction]
    body = [head, shifted(head, step, -1)]
    if length < 2 or any(cell not in free for cell in body):
        return ()
    barred = {*body, *(shifted(head, step, ahead) for ahead in range(1, length))}

    def beside(cell: Cell) -> list[Cell]:
        x, y, z = cell
        around = (x - 1, y, z), (x + 1, y, z), (x, y - 1, z), (x, y + 1, z), (x, y, z - 1), (x, y, z + 1)
        return [each for each in around if each in free and each not in barred]

    options = beside(body[-1])
    while options and len(body) < length:
        onward = {cell: beside(cell) for cell in options}
        if len(body) < length - 1:  # a dead end suits only the tail
            options = [cell for cell in options if onward[cell]] or options
        straight = shifted(body[-1], shifted(body[-1], body[-2], -1))
        body.append(_next_cell(options, straight, onward, bendiness, stream))
        barred.add(body[-1])
        options = onward[body[-1]]
    return tuple(reversed(body))


def _next_cell(
    options: list[Cell], straight: Cell, onward: dict[Cell, list[Cell]], bendiness: float, stream: Stream
) -> Cell:
    """Chooses whether the body goes `straight` or turns. `onward` has the free cells beside each option."""
    turns = [cell for cell in options if cell != straight]
    if turns and (straight not in options or stream.chance(round(100 * bendiness))):
        # Turning towards the tighter side leaves the free cells in one piece for other snakes.
        return min(turns, key=lambda cell: 2 * len(onward[cell]) + stream.below(4))
    return straight
