"""Plans an Ordered board (its par, traps and setbacks), and says which settings cannot hold.

`chain` grows the switches of the solution, and `decoys` hides them among others. For a setback, `climb` then changes
one rule at a time (see `setbacks`), and keeps a change if the board still has no dead end and is no further from the
par and the stars asked for. States and switches are numbered at random.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from ...interface.generator import Conflict, Generator, Miss, Reject
from ...interface.rules import Limits
from ...interface.settings import NO_LIMIT
from ...interface.verdict import Verdict, stars_for
from ...labels import counted
from ...stream import Stream
from ..common.challenge import TOP_OF_THREE_STARS
from .board import OrderedBoard
from .chain import Chain, grow_chain
from .challenge import POINTS_PER_WASTED_PRESS, points_per_press
from .climb import Climb
from .decoys import DecoyBuilder
from .settings import SHORTEST_SETBACK, SHORTEST_TRAPPED_CHAIN, OrderedSettings
from .state_graph import StateGraph

STRICT_ATTEMPTS = 10  # for so long it keeps to the likeliest pars
MOST_TRAPS = 4
CHANGES = 300  # to one board, in one attempt at a setback
QUICK_CHANGES = 12  # where a setback is welcome, but nothing asks for one
HIGHEST_USUAL_PAR = {3: 9, 4: 10, 5: 14}  # by stars; a longer solution is no harder to find
CLIMBS = 12  # the budget where only a board with a setback will do
FEWEST_FOR_FOUR_STARS = 5  # states, and switches; a smaller board has too few positions to get lost in


class OrderedGenerator(Generator[OrderedBoard, OrderedSettings]):
    version = 2
    usual_attempts = 300
    pinned: tuple[int, ...] = ()  # the switches that a climb must leave alone

    def attempts(self) -> int:
        return self.usual_attempts if self._pars(setback=False) else CLIMBS

    def ramp_range(self) -> tuple[int, int]:
        if self.settings.stars > 3 or self.settings.setbacks == "require":
            return self._usual_pars(setback=True)
        return 2, self.settings.usual_pars()[1] + 1

    def conflicts(self) -> Iterator[Conflict]:
        settings = self.settings
        window = self.settings.window
        why = f"a trap needs a chain of at least {SHORTEST_TRAPPED_CHAIN} other switches to interrupt"
        if not settings.chain_pars():
            yield Conflict(f"{why}; add a switch or set traps to allow", {"traps": "allow"})
        if window.high < (lowest := settings.chain_pars()[0]):
            message = f"par {window} leaves no room for traps: {why}; raise par or set traps to allow"
            yield Conflict(message, window.moved_to(lowest, lowest))
        if settings.setbacks == "require" and settings.traps == "none":
            message = "with traps none nothing turns a state off, so there is no setback; set one of them to allow"
            yield Conflict(message, {"setbacks": "allow"})
        if settings.setbacks == "require" and window.high < SHORTEST_SETBACK:
            message = (
                f"par {window} leaves no room for a setback, which lights a state, puts it out and lights it again"
            )
            yield Conflict(f"{message}; raise par or set setbacks to allow", {"setbacks": "allow"})
        highest = (settings.setback_pars() or settings.chain_pars())[-1]
        trap = ", one of them a trap," if settings.traps == "require" else ""
        yield from self.out_of_reach(
            highest,
            f"{settings.states} states and {settings.switches} switches{trap} allow par {highest} at most"
            f"{'' if settings.setback_pars() else ' with no setback'}; add states and switches or lower par",
        )
        yield from self._star_conflicts()

    def _star_conflicts(self) -> Iterator[Conflict]:
        stars = self.settings.stars
        earned = {
            each
            for setback in (False, True)
            for par in self._in_window(setback)
            for each in self._stars_at(par, setback)
        }
        if not stars or stars in earned:
            return
        nearest = min(earned, key=lambda each: (abs(each - stars), each))
        if stars > 3 and not self.settings.setback_pars():
            why = "it needs a setback; set setbacks and traps to allow"
        elif stars > max(earned):
            why = "these settings allow only easier boards; add states and switches, or allow a higher par"
        else:
            why = "these settings allow only harder boards; remove switches, or allow a lower par"
        yield from self.stars_out_of_reach(nearest, nearest, why)

    def misses(self, board: OrderedBoard, verdict: Verdict) -> Iterator[Miss]:
        settings = self.settings
        for name, found in (("states", len(board.start)), ("switches", len(board.switches))):
            if found != (wanted := getattr(settings, name)):
                yield Miss(name, f"it has {found} {name}, not {wanted}", abs(found - wanted))
        traps = verdict.facts["traps"]
        setback = verdict.facts["setback"]
        if settings.traps == "require" and setback:  # the switches that its solution needs are no traps
            traps = len(StateGraph(board, Limits()).traps())
        if settings.traps != "allow" and bool(traps) != (settings.traps == "require"):
            yield Miss("traps", f"it has {counted(traps, 'trap')}; set traps to allow, or change the size")
        if settings.setbacks != "allow" and setback != (settings.setbacks == "require"):
            message = f"it has {'a' if setback else 'no'} setback; set setbacks to allow, or change the size"
            yield Miss("setbacks", message, 2)

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[OrderedBoard | Reject[OrderedBoard]]:
        settings = self.settings
        plain = self._pars(setback=False)
        with_setback = self._pars(setback=True)
        is_roomy = min(settings.states, settings.switches) >= FEWEST_FOR_FOUR_STARS
        for attempt in count():
            strict = attempt < STRICT_ATTEMPTS or stream.chance(50)
            welcome = attempt < 2 and is_roomy and settings.stars in (0, 3)
            if with_setback and (welcome or not plain):
                changes = QUICK_CHANGES if plain and not settings.stars else CHANGES
                board = self._with_setback(
                    self._likeliest(with_setback, True) if strict else with_setback, changes, stream, limits
                )
            else:
                par = stream.choice(self._likeliest(plain, False) if strict else plain)
                board = self._chain(par, strict, stream, limits)
            yield board or Reject("no decoy")

    def _chain(self, par: int, strict: bool, stream: Stream, limits: Limits) -> OrderedBoard | None:
        settings = self.settings
        chain = self._grown(par, settings.unique or not (strict or stream.chance(70)), stream)
        return DecoyBuilder(chain, stream).board(
            settings.switches, self._traps(len(chain.steps), strict, stream), limits
        )

    def _grown(self, par: int, single_order: bool, stream: Stream) -> Chain:
        return grow_chain(self.settings.states, par, single_order, stream)

    def _with_setback(self, pars: list[int], changes: int, stream: Stream, limits: Limits) -> OrderedBoard | None:
        """Makes a board with a setback. It starts from a shorter chain, because each setback adds a press or two."""
        settings = self.settings
        par = stream.choice(pars)
        longest = min(settings.chain_pars()[-1], max(settings.usual_pars()[1] + 1, (par + 2) // 2))
        repeats = par // 3 if settings.stars > 2 else 1
        board = self._chain(max(2, min(longest, par - repeats)), True, stream, limits)
        climb = Climb(settings, (pars[0], pars[-1]), self.star_band(), limits, self.pinned)
        return board and climb.run(board, changes, stream)

    def _traps(self, par: int, strict: bool, stream: Stream) -> int:
        """Chooses the number of traps: usually few enough to leave room for decoys, and any number only in pursuit of
        stars.
        """
        settings = self.settings
        allowed = settings.traps != "none" and par >= SHORTEST_TRAPPED_CHAIN
        fewest = 1 if settings.traps == "require" else 0
        room = settings.switches - par if allowed else 0
        counts = range(fewest, room + 1)[: MOST_TRAPS + 1]
        if not strict:
            return stream.choice(counts)
        most = max(counts[0], min(MOST_TRAPS, (par + 1) // 3, (counts[-1] + 1) // 2))
        return stream.between(1, most) if most and (counts[0] or stream.chance(70)) else 0

    def _stars_at(self, par: int, setback: bool) -> Sequence[int]:
        """Lists the stars that this generator can reach at a par."""
        settings = self.settings
        bands = self.rules.star_bands
        points = points_per_press(settings.switches) * par
        fewest = stars_for(min(points, TOP_OF_THREE_STARS), bands)
        if not setback:
            return range(fewest, fewest + 1)
        if min(settings.states, settings.switches, par) < FEWEST_FOR_FOUR_STARS:
            return range(fewest, stars_for(min(points + POINTS_PER_WASTED_PRESS * par, TOP_OF_THREE_STARS), bands) + 1)
        # Four stars take three times par in presses, which on a long chain already earns five.
        overshoots = points + POINTS_PER_WASTED_PRESS * 2 * par >= bands[-1]
        return [stars for stars in range(fewest, 6) if stars != 4 or not overshoots]

    def _in_window(self, setback: bool) -> list[int]:
        settings = self.settings
        if not setback and settings.setbacks == "require":
            return []
        pars = settings.setback_pars() if setback else settings.chain_pars()
        return [par for par in pars if not settings.window.distance(par)]

    def _pars(self, *, setback: bool) -> list[int]:
        """Lists the pars that the size, the window and the stars all allow."""
        stars = self.settings.stars
        return [par for par in self._in_window(setback) if not stars or stars in self._stars_at(par, setback)]

    def _usual_pars(self, *, setback: bool) -> tuple[int, int]:
        low, high = self.settings.usual_pars()
        if setback:
            more = max(self.settings.stars, 3) - 2
            low += more
            high += more + 1
        high = min(high, HIGHEST_USUAL_PAR.get(self.settings.stars, NO_LIMIT))
        return min(low, high - 1), high

    def _likeliest(self, pars: list[int], setback: bool) -> list[int]:
        """Lists the pars to try first: the usual ones for this size, or those nearest to them."""
        low, high = self.settings.window.aim(*self._usual_pars(setback=setback))
        return [par for par in pars if low <= par <= high] or (pars[:2] if high < pars[0] else pars[-2:])
