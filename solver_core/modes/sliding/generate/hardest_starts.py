"""Finds the hardest puzzle in each of several layouts: a search back from the won positions gives every par at once.

Cars on a small tray have so few won positions that all can be listed. Otherwise a search forwards finds those that the
layout can reach; if that overruns its budget, the layout's own start is the only one whose par is known. Klotski's
target is chosen between the two searches. Of the starts with the highest par, the one with the hero furthest from its
goal is taken, and Klotski gives up some par for a journey that it still lacks.

A layout that is symmetric, or is drawn around pins, may keep its own start. Only a few dozen such starts are the
hardest of their layouts, so seeds would keep giving the same boards.

Nothing here may follow the order or the length of keys, which differ between encodings. Ties are settled by the cells
that a start covers and then by its pieces, and work is counted from the trays.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ....interface.rules import Pulse
from ....stream import Stream
from ..board import Piece, SlidingBoard
from ..search.breadth_first import BreadthFirstSearch
from ..search.choosing import encoding_for
from ..search.encoding import Encoding
from ..search.field_encoding import FieldEncoding
from ..search.keys import Flags, Ints, Keys, hashed
from .policy import POLICY
from .won_positions import list_endings

NEVER = 2**30  # a depth that no search reaches


class Finding(NamedTuple):
    """A puzzle with its par."""

    tray: SlidingBoard
    par: int
    states: int = 0  # that its layout was found to have


class Reached(NamedTuple):
    """Every state of a search, nearest first."""

    keys: Keys
    depths: Ints
    routes: Ints  # as in `BreadthFirstSearch.routes`


class Hardest(NamedTuple):
    """The best starts of some trays."""

    starts: Keys  # all that are equally good, so perhaps several for one tray
    targets: Ints  # for each tray, as in `Encoding.targets`
    pars: Ints  # for each tray; 0 if it holds no puzzle
    overran: Flags
    states: Ints


class HardestStartFinder:
    """Searches layouts for their hardest starts, and keeps count of the work that it has done."""

    def __init__(self, stream: Stream, pulse: Pulse, unique: bool) -> None:
        self.stream = stream
        self.pulse = pulse
        self.unique = unique
        self.work = 0
        self.journey = 0  # how far the hero should travel
        self.symmetric = False  # whether each layout is its own mirror image
        self.keeps_starts = False  # whether each layout is judged as it stands
        self.pinned: tuple[Piece, ...] = ()  # a start must have these where they are, as each layout does
        self.keeps_target = False  # whether Klotski's target is given
        self.enough_par = 0  # if not 0, all starts of this par or more are equally good

    def merit(self, par: Any, journey: Any) -> Any:
        """Scores one puzzle, or arrays of them, by par and by the wanted part of the hero's journey."""
        return par + POLICY.moves_per_cell * np.minimum(journey, self.journey)

    def reached(self, search: BreadthFirstSearch, deepest: int = NEVER) -> Reached:
        """Runs a search and lists its states. Routes are counted only if they matter; otherwise each is given as 1."""
        layers = search.run(deepest).layers
        keys = np.concatenate(layers, axis=1)
        depths = np.arange(len(layers), dtype=np.int64).repeat([layer.shape[1] for layer in layers])
        work = len(depths) * _work_per_state(search.encoding.trays) + POLICY.layer_work * len(layers)
        if self.unique:
            self.work += 2 * work
            return Reached(keys, depths, np.concatenate(search.routes()))
        self.work += work
        return Reached(keys, depths, np.ones(len(depths), np.int64))

    def hardest(self, trays: Sequence[SlidingBoard], ceiling: int, budget: int) -> tuple[list[Finding], int]:
        """Returns the best few puzzles with a par up to `ceiling`, best first, and how many trays overran `budget`."""
        encoding = encoding_for(trays)
        self.work += POLICY.tray_work * len(trays)
        is_listable = trays[0].exit and trays[0].width * trays[0].height <= POLICY.listable_cells
        if is_listable and isinstance(encoding, FieldEncoding) and encoding.on_lanes:
            hardest = self._from_listed_endings(encoding, ceiling, budget)
        elif self.keeps_starts:
            hardest = self._from_own_starts(encoding, ceiling, budget)
        else:
            hardest = self._from_reached_endings(encoding, ceiling, budget)
        return self._best_findings(encoding, hardest), int(hardest.overran.sum())

    def _best_findings(self, encoding: Encoding, hardest: Hardest) -> list[Finding]:
        """Returns one puzzle for each of the trays with the most merit, best first."""
        if not hardest.starts.size:
            return []
        numbers = encoding.tray_of(hardest.starts)
        journeys = encoding.journeys(encoding.hero_of(hardest.starts), hardest.targets.take(numbers))
        merits = np.zeros_like(hardest.pars)
        merits[numbers] = self.merit(hardest.pars.take(numbers), journeys)
        best = np.argsort(-merits, kind="stable")[: POLICY.findings]
        is_best = np.zeros(len(merits), np.bool_)
        is_best[best] = True
        drawn = self._draw_starts(encoding, hardest.starts.compress(is_best.take(numbers), axis=1))
        columns, rows = encoding.hero_corners(hardest.targets.take(best)).tolist()
        return [
            Finding(replace(drawn[number], target=(x, y)), hardest.pars.item(number), hardest.states.item(number))
            for number, x, y in zip(best.tolist(), columns, rows)
            if number in drawn
        ]

    def _draw_starts(self, encoding: Encoding, starts: Keys) -> dict[int, SlidingBoard]:
        """Chooses one start for each tray's number: by a lot drawn from the covered cells, and then by the pieces."""
        [covered] = encoding.covered(starts).astype(np.int64)
        lots = hashed(covered ^ self.stream.below(2**31)) >> 1 & 2**62 - 1
        winners = starts.compress(_is_highest(lots, encoding.tray_of(starts), len(encoding.trays)), axis=1)
        tied = defaultdict(list)
        for number, tray in zip(encoding.tray_of(winners).tolist(), encoding.trays_at(winners)):
            tied[number].append(tray.in_reading_order())
        if self.enough_par:
            return {number: self.stream.choice(sorted(tied[number], key=_outlines)) for number in sorted(tied)}
        return {number: min(trays, key=_outlines) for number, trays in tied.items()}

    def _from_listed_endings(self, encoding: FieldEncoding, ceiling: int, budget: int) -> Hardest:
        """Searches back from every ending. A layout with too many of them is turned down before any search."""
        most_partial = max(budget, POLICY.least_partial_endings)
        won, overran, tried = list_endings(encoding, budget // POLICY.states_per_ending, most_partial)
        self.work += tried // POLICY.endings_per_work
        states = max(POLICY.least_listed_budget, POLICY.listed_budget_factor * budget)
        search = BreadthFirstSearch(encoding, won, states, self.pulse, POLICY.lookahead // 2, self.unique)
        if won.size:
            search.advance()  # endings in which the hero is boxed in were not listed, and must not count as a move
            targets = encoding.targets.take(encoding.tray_of(search.frontier))
            search.narrow((encoding.hero_of(search.frontier) != targets).nonzero()[0])
        starts, pars = self._farthest(search, encoding.targets, ceiling)
        return Hardest(starts, encoding.targets, pars, overran, search.states)

    def _from_reached_endings(self, encoding: Encoding, ceiling: int, budget: int) -> Hardest:
        """Searches forwards for the endings that each layout can reach, and back from those."""
        has_exit = encoding.trays[0].exit is not None
        forwards = BreadthFirstSearch(
            encoding, encoding.starts, budget, self.pulse, POLICY.lookahead if has_exit else 1, self.unique
        )
        reached = self.reached(forwards)
        overran = forwards.overran
        heroes = encoding.hero_of(reached.keys)
        arrivals, would_do = self._arrivals(encoding, reached, heroes, ceiling)
        targets = encoding.targets
        if not has_exit and not self.keeps_target:
            targets = self._targets(encoding, arrivals, would_do | ~overran[:, None])
        numbers = heroes // encoding.hero_fields
        won = reached.keys.compress((heroes == targets.take(numbers)) & ~overran.take(numbers), axis=1)
        backwards = BreadthFirstSearch(encoding, won, NEVER, self.pulse, keeps_links=self.unique)
        starts, pars = self._farthest(backwards, targets, ceiling)
        own_pars = arrivals.take(targets)
        keeps_start = overran & would_do.take(targets) & (own_pars > 0)
        pars[keeps_start] = own_pars[keeps_start]
        starts = np.concatenate([starts, encoding.starts[:, keeps_start]], axis=1)
        return Hardest(starts, targets, pars, overran, np.where(overran, 2 * budget, forwards.states))

    def _from_own_starts(self, encoding: Encoding, ceiling: int, budget: int) -> Hardest:
        """Keeps each layout's start. A target that is not given is a place that the hero reaches within `ceiling`."""
        states = min(POLICY.own_start_budget_factor * budget, max(budget, POLICY.most_own_start_budget))
        forwards = BreadthFirstSearch(encoding, encoding.starts, states, self.pulse, keeps_links=self.unique)
        reached = self.reached(forwards, ceiling)
        arrivals, would_do = self._arrivals(encoding, reached, encoding.hero_of(reached.keys), ceiling)
        targets = encoding.targets if self.keeps_target else self._targets(encoding, arrivals, would_do)
        pars = np.where(would_do.take(targets), np.maximum(0, arrivals.take(targets)), 0)
        return Hardest(encoding.starts[:, pars > 0], targets, pars, forwards.overran, forwards.states)

    def _arrivals(self, encoding: Encoding, reached: Reached, heroes: Ints, ceiling: int) -> tuple[Ints, Flags]:
        """Returns, by [tray, hero's field], the par with that as the target or -1, and whether that would do."""
        trays = len(encoding.trays)
        arrivals = np.full(trays * encoding.hero_fields, NEVER, np.int64)
        np.minimum.at(arrivals, heroes, reached.depths)
        would_do = arrivals <= ceiling
        if self.unique:
            ways = np.zeros_like(arrivals)
            np.add.at(ways, heroes, np.where(reached.depths == arrivals.take(heroes), reached.routes, 0))
            would_do &= ways == 1
        arrivals[arrivals == NEVER] = -1
        return arrivals.reshape(trays, -1), would_do.reshape(trays, -1)

    def _targets(self, encoding: Encoding, arrivals: Ints, allowed: Flags) -> Ints:
        """Chooses Klotski's targets: places that are far from the hero, take long to reach, and are at a wall."""
        places = np.arange(arrivals.size, dtype=np.int64).reshape(arrivals.shape)
        merits = self.merit(arrivals, encoding.journeys(encoding.hero_of(encoding.starts)[:, None], places))
        x, y = encoding.hero_corners(places)
        tray = encoding.trays[0]
        right = tray.width - tray.pieces[0].w
        bottom = tray.height - tray.pieces[0].h
        merits[(x == 0) | (x == right) | (y == 0) | (y == bottom)] += POLICY.moves_per_cell
        if self.symmetric:
            merits[2 * x == right] += POLICY.central_moves
        # The hero's fields are in reading order in every encoding, so the first of equals is the same place.
        targets: Ints = places[:, 0] + np.where(allowed & (arrivals > 0), merits, -1).argmax(axis=1)
        return targets

    def _farthest(self, backwards: BreadthFirstSearch, targets: Ints, ceiling: int) -> tuple[Keys, Ints]:
        """Returns the starts with the most merit and then the longest journey, and each tray's par, or else 0."""
        encoding = backwards.encoding
        trays = len(encoding.trays)
        reached = self.reached(backwards, ceiling)
        is_start = (reached.depths > 0) & (reached.routes == 1)
        for piece in self.pinned:
            candidates = is_start.nonzero()[0]
            is_start[candidates] = encoding.have_piece(reached.keys.take(candidates, axis=1), piece)
        places = np.arange(trays * encoding.hero_fields, dtype=np.int64)
        journey_from = encoding.journeys(places, targets.repeat(encoding.hero_fields))
        journeys = journey_from.take(encoding.hero_of(reached.keys))
        numbers = encoding.tray_of(reached.keys)
        ranks = np.where(is_start, self.merit(reached.depths, journeys) << 8 | journeys, -1)
        if self.enough_par:
            ranks = np.where(is_start, self.merit(np.minimum(reached.depths, self.enough_par), journeys), -1)
        best = _is_highest(ranks, numbers, trays).nonzero()[0]
        pars = np.zeros(trays, np.int64)
        pars[numbers.take(best)] = reached.depths.take(best)
        return reached.keys.take(best, axis=1), pars


def _is_highest(ranks: Ints, numbers: Ints, trays: int) -> Flags:
    """Tells which states have the highest rank of their tray. A negative rank is never the highest."""
    highest = np.zeros(trays, np.int64)
    np.maximum.at(highest, numbers, ranks)
    is_highest: Flags = ranks == highest.take(numbers)
    return is_highest


def _outlines(tray: SlidingBoard) -> list[tuple[int, int, int, int, str]]:
    return [(piece.x, piece.y, piece.w, piece.h, piece.shape) for piece in tray.pieces]


def _work_per_state(trays: Sequence[SlidingBoard]) -> int:
    """Estimates what a state costs from the number of bits that it takes to say where each piece is."""
    tray = trays[0]
    cells = tray.width * tray.height
    if cells <= POLICY.small_cells:
        return 1
    places = max(tray.width, tray.height) if tray.exit else cells
    bits = (places - 1).bit_length() * max(len(each.pieces) for each in trays)
    return 1 + bits // POLICY.bits_per_work
