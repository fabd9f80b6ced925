"""What is said of any board of switches and states."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence

from ...interface.analysis_items import Fact, Figure, Item, Note, Tile
from ...labels import joined, letter

LAMPS_IN_A_ROW = 8


def lamps(values: Sequence[int], title: str = "") -> Figure:
    tiles = [Tile("on" if value else "off", str(state + 1), "numbered") for state, value in enumerate(values)]
    return Figure.of(title, wrapped(tiles))


def wrapped(tiles: list[Tile]) -> list[list[Tile]]:
    """Breaks the tiles into rows of one length."""
    width = min(len(tiles), LAMPS_IN_A_ROW)
    padded = tiles + [Tile()] * (-len(tiles) % width)
    return [padded[at : at + width] for at in range(0, len(padded), width)]


def matrix(start: Sequence[int], goal: Sequence[int], switches: Iterable[Iterable[Tile]]) -> Figure:
    """Draws the table of the start, the goal and each switch, with a column for each state."""
    rows: list[tuple[str, Iterable[Tile]]] = [
        ("", [Tile(text=str(state + 1)) for state in range(len(start))]),
        ("Start", [Tile("on" if value else "off") for value in start]),
        ("Goal", [Tile("on" if value else "off") for value in goal]),
        *((letter(index), tiles) for index, tiles in enumerate(switches)),
    ]
    return Figure.of("Rule matrix", ([Tile(text=name), *tiles] for name, tiles in rows), "table")


def numbered(noun: str, states: Collection[int]) -> str:
    """Names states by their numbers, such as `lasers 1, 2 and 5`."""
    nouns = f"{noun}s" if len(states) > 1 else noun
    return f"{nouns} {joined(str(state + 1) for state in sorted(states))}"


def wiring(touched: Sequence[Collection[int]], rules: Sequence[Hashable], states: int, noun: str) -> Iterator[Item]:
    """Yields the diagnostics of how switches are wired to states.

    `touched` are the states of each switch. The *overlap* is the states that two or more switches touch, and an
    *isolated* state has only one. A *dominant* switch touches more than three quarters of the states. Switches with
    equal `rules` are *duplicates*.
    """
    sizes = list(map(len, touched))
    users = Counter(state for each in touched for state in each)
    spread = f"{min(sizes)} to {max(sizes)}, mean {sum(sizes) / len(sizes):.1f}"
    yield Fact(f"{noun.title()}s per switch", spread if min(sizes) < max(sizes) else str(sizes[0]))
    shared = [state for state, count in users.items() if count > 1]
    yield Fact("Overlap", numbered(noun, shared) if shared else "none")
    dominant = [letter(index) for index, size in enumerate(sizes) if size > 1 and 4 * size > 3 * states]
    yield Fact("Dominant", joined(dominant) or "none")
    isolated = [state for state, count in users.items() if count == 1]
    yield Fact("Isolated", numbered(noun, isolated) if isolated else "none")
    yield Fact("Duplicates", _duplicates(rules) or "none")
    if unwired := set(range(states)) - set(users):
        yield Note(f"No switch touches {numbered(noun, unwired)}.", warning=True)


def _duplicates(rules: Sequence[Hashable]) -> str:
    """Names the switches that have the same rule, such as `A = B, C = E`."""
    twins = defaultdict(list)
    for index, rule in enumerate(rules):
        twins[rule].append(letter(index))
    return ", ".join(" = ".join(names) for names in twins.values() if len(names) > 1)
