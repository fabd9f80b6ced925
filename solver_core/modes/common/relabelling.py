"""One standard order for the switches of a board, however they are lettered and its states numbered.

Switches are ranked by the states that they touch, and states by the switches that touch them, until the ranks settle.
Where switches still tie, each is tried in front of the others, and the order that gives the least table is kept. In a
ring of six levers all tie; once one is in front, its two neighbours tie, and choosing one of those settles the rest.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

Links = tuple[tuple[int, int], ...]  # of one switch: each state that it touches, with a number that says how
Ranks = list[int]
RANK_SPAN = 128  # above any rank, so that one number can hold a link and a rank


class StandardForm(NamedTuple):
    table: tuple[object, ...]  # equal for two boards exactly if one is the other with new letters and numbers
    order: list[int]  # the switches in that table, one for each different rule


def standard_form(kinds: Sequence[int], switches: Sequence[Links]) -> StandardForm:
    """Finds the standard order. `kinds` has a number for each state, which stands for its start and its goal."""
    copies = Counter(switches)
    search = _OrderSearch(kinds, list(copies), list(copies.values()))
    search.descend(_ranks(search.copies), [])
    table = min(search.leaves)
    return StandardForm(table, [switches.index(search.rules[rule]) for rule in search.leaves[table][0]])


def _ranks(keys: Sequence[int] | Sequence[tuple[int, ...]]) -> Ranks:
    places = {key: rank for rank, key in enumerate(sorted(set(keys)))}  # type: ignore[type-var]
    return [places[key] for key in keys]


class _OrderSearch:
    def __init__(self, kinds: Sequence[int], rules: list[Links], copies: list[int]) -> None:
        self.kinds = kinds
        self.rules = rules
        self.copies = copies
        self.users: list[list[tuple[int, int]]] = [[] for _ in kinds]
        for rule, links in enumerate(rules):
            for state, link in links:
                self.users[state].append((rule, link))
        self.leaves: dict[tuple[object, ...], tuple[list[int], list[int]]] = {}  # by table: its order and choices
        self.symmetries: list[dict[int, int]] = []

    def _columns(self, ranks: Ranks) -> list[tuple[int, ...]]:
        return [
            (kind, *sorted([link * RANK_SPAN + ranks[rule] for rule, link in users]))
            for kind, users in zip(self.kinds, self.users)
        ]

    def _settled(self, ranks: Ranks) -> Ranks:
        """Ranks states by switches and switches by states, in turn, until no rank changes."""
        while max(ranks) + 1 < len(ranks):
            states = _ranks(self._columns(ranks))
            rows = [
                (rank, *sorted([link * RANK_SPAN + states[state] for state, link in links]))
                for rank, links in zip(ranks, self.rules)
            ]
            if (finer := _ranks(rows)) == ranks:
                break
            ranks = finer
        return ranks

    def descend(self, ranks: Ranks, chosen: list[int]) -> int:
        """Tries each tied switch in front of the others.

        Returns how many of the choices are still worth following up.
        """
        ranks = self._settled(ranks)
        if max(ranks) + 1 == len(ranks):
            return self._leaf(ranks, chosen)
        tied = max(Counter(sorted(ranks)).items(), key=lambda item: item[1])[0]
        tried: set[int] = set()
        for rule in (rule for rule, rank in enumerate(ranks) if rank == tied):
            if rule not in tried:
                split = _ranks([2 * rank if other == rule else 2 * rank + 1 for other, rank in enumerate(ranks)])
                if (kept := self.descend(split, [*chosen, rule])) < len(chosen):
                    return kept
                tried = self._with_images(tried | {rule}, chosen)
        return len(chosen)

    def _leaf(self, ranks: Ranks, chosen: list[int]) -> int:
        """Records a complete order, and returns how many of the choices are still worth following up.

        A table that was met before shows a symmetry, so all below the choice where the two part is a repeat.
        """
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        table = (tuple(self.copies[rule] for rule in order), *sorted(self._columns(ranks)))
        earlier_order, earlier = self.leaves.setdefault(table, (order, chosen))
        if earlier is chosen:
            return len(chosen)
        self.symmetries.append(dict(zip(earlier_order, order)))
        return next(at for at, (old, new) in enumerate(zip(earlier, chosen)) if old != new)

    def _with_images(self, rules: set[int], chosen: list[int]) -> set[int]:
        """Adds the rules that these become under the symmetries that keep the choices so far."""
        usable = [images for images in self.symmetries if all(images[rule] == rule for rule in chosen)]
        fresh = rules
        while fresh := {images[rule] for images in usable for rule in fresh} - rules:
            rules = rules | fresh
        return rules
