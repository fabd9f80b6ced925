"""Plans an Ordered board (its par and traps), and says which settings cannot hold."""

from collections.abc import Iterator
from itertools import count

from ...interface.generator import Conflict, Generator, Miss, Reject
from ...interface.rules import Limits
from ...interface.verdict import Verdict, stars_for
from ...labels import counted
from ...stream import Stream
from .board import OrderedBoard
from .chain import grow_chain
from .challenge import challenge_bounds
from .decoys import DecoyBuilder
from .settings import SHORTEST_TRAPPED_CHAIN, OrderedSettings

FUSSY_ATTEMPTS = 10  # for so long it keeps to the likeliest pars
MOST_TRAPS = 4


class OrderedGenerator(Generator[OrderedBoard, OrderedSettings]):
    usual_attempts = 300

    def ramp_range(self) -> tuple[int, int]:
        return 2, self.settings.usual_pars()[1] + 1

    def conflicts(self) -> Iterator[Conflict]:
        settings, window, possible = self.settings, self.settings.window, self.settings.pars()
        why = f"a trap needs a chain of at least {SHORTEST_TRAPPED_CHAIN} other switches to interrupt"
        if not possible:
            yield Conflict(f"{why}; add a switch or set traps to allow", {"traps": "allow"})
        if window.high < possible[0]:
            message = f"par {window} leaves no room for traps: {why}; raise par or set traps to allow"
            yield Conflict(message, window.moved_to(possible[0], possible[0]))
        trap = ", one of them a trap," * (settings.traps == "require")
        yield from self.out_of_reach(
            possible[-1],
            f"each press lights a new state with a new switch, so {settings.states} states and {settings.switches} "
            f"switches{trap} allow par {possible[-1]} at most; add states and switches or lower par",
        )
        if not self._pars():
            lowest, highest = max(possible[0], window.low), min(possible[-1], window.high)
            too_hard = self._stars_at(highest)[-1] < settings.stars
            advice = "add states and switches, or allow a higher par" if too_hard else "allow a lower par"
            message = f"{counted(settings.stars, 'star')} cannot be earned at the par that these settings allow"
            yield Conflict(f"{message}; {advice}", {"stars": self._usual_stars_at(highest if too_hard else lowest)})

    def misses(self, board: OrderedBoard, verdict: Verdict) -> Iterator[Miss]:
        for name, found in (("states", len(board.start)), ("switches", len(board.switches))):
            if found != (wanted := getattr(self.settings, name)):
                yield Miss(name, f"it has {found} {name}, not {wanted}", abs(found - wanted))
        policy, traps = self.settings.traps, verdict.facts["traps"]
        if policy != "allow" and bool(traps) != (policy == "require"):
            yield Miss("traps", f"it has {counted(traps, 'trap')}; set traps to allow, or change the size")

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[OrderedBoard | Reject[OrderedBoard]]:
        settings, pars = self.settings, self._pars()
        likeliest = self._likeliest(pars)
        for attempt in count():
            fussy = attempt < FUSSY_ATTEMPTS or stream.chance(50)
            par = stream.choice(likeliest if fussy else pars)
            chain = grow_chain(settings.states, par, settings.unique or not (fussy or stream.chance(70)), stream)
            board = DecoyBuilder(chain, stream).board(settings.switches, self._traps(par, fussy, stream), limits)
            yield board or Reject("no decoy")

    def _trap_counts(self, par: int) -> range:
        settings = self.settings
        allowed = settings.traps != "none" and par >= SHORTEST_TRAPPED_CHAIN
        return range(settings.traps == "require", allowed * (settings.switches - par) + 1)

    def _traps(self, par: int, fussy: bool, stream: Stream) -> int:
        """Usually few enough to leave room for decoys; any number only in pursuit of stars."""
        counts = self._trap_counts(par)[: MOST_TRAPS + 1]
        if not fussy:
            return stream.choice(counts)
        most = max(counts[0], min(MOST_TRAPS, (par + 1) // 3, (counts[-1] + 1) // 2))
        return stream.between(1, most) if most and (counts[0] or stream.chance(70)) else 0

    def _scores_at(self, par: int) -> tuple[int, int]:
        return challenge_bounds(par, self.settings.switches, self._trap_counts(par))

    def _stars_at(self, par: int) -> range:
        """The stars that are not ruled out at this par."""
        low, high = (stars_for(score, self.rules.star_bands) for score in self._scores_at(par))
        return range(low, high + 1)

    def _usual_stars_at(self, par: int) -> int:
        """A usual board earns most of the bonuses and few of the penalties."""
        low, high = self._scores_at(par)
        return stars_for((low + 2 * high) // 3, self.rules.star_bands)

    def _pars(self) -> list[int]:
        """Those that the size, the window and the stars all allow."""
        settings = self.settings
        in_window = [par for par in settings.pars() if not settings.window.distance(par)]
        return [par for par in in_window if not settings.stars or settings.stars in self._stars_at(par)]

    def _likeliest(self, pars: list[int]) -> list[int]:
        """The pars to try first: the usual ones for this size, or those nearest to them."""
        stars, (low, high) = self.settings.stars, self.settings.window.aim(*self.settings.usual_pars())
        if stars:
            pars = [par for par in pars if self._usual_stars_at(par) == stars] or pars
        return [par for par in pars if low <= par <= high] or (pars[:2] if high < pars[0] else pars[-2:])
