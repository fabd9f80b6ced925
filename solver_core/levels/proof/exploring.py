"""How far a player might get who tries everything, perhaps without solving one puzzle or without one gate."""

from collections import defaultdict

from ..space.moves import Move, Moves
from .aiming import BoldAim


class Exploration:
    """Goes wherever the moves lead, and solves each puzzle that comes into sight, until nothing more opens."""

    def __init__(self, moves: Moves, aim: BoldAim, without_puzzle: int = -1, without_gate: int = -1) -> None:
        self.came_by: dict[int, Move | None] = dict.fromkeys(moves.starts)  # for each region that was reached
        self.used_from: dict[int, int] = {}  # the place from which each puzzle, or Finish, was first used
        self.opened: frozenset[int] = frozenset()
        self._moves = moves
        self._aim = aim
        self._without_puzzle = without_puzzle
        self._without_gate = without_gate
        self._waiting = defaultdict[int, list[Move]](list)  # by a gate that they lack
        self._regions_near = defaultdict[int, list[int]](list)  # of those that were reached, by site
        self._to_try: set[int] = set()  # sites
        self._spread(list(moves.starts))
        while solved := self._use_sites():
            self._open_gates(solved)

    @property
    def finishes(self) -> bool:
        return self._aim.finish in self.used_from

    def moves_to(self, region: int) -> list[Move]:
        """The moves by which a region was first reached."""
        moves = []
        while move := self.came_by[region]:
            moves.append(move)
            region = move.source
        return moves[::-1]

    def _spread(self, queue: list[int]) -> None:
        for region in queue:
            for site in self._aim.sites_near.get(region, ()):
                self._regions_near[site].append(region)
                self._to_try.add(site)
            for move in self._moves.out_of.get(region, ()):
                if move.target not in self.came_by:
                    self._take(move, queue)

    def _take(self, move: Move, queue: list[int]) -> None:
        if lacking := move.gates - self.opened:
            self._waiting[min(lacking)].append(move)
        elif move.target not in self.came_by:
            self.came_by[move.target] = move
            queue.append(move.target)

    def _use_sites(self) -> list[int]:
        used = []
        for site in sorted(self._to_try - self.used_from.keys() - {self._without_puzzle}):
            place = self._aim.place_to_use(site, self._regions_near[site], self.opened)
            if place is not None:
                self.used_from[site] = place
                used.append(site)
        self._to_try = set()
        return used

    def _open_gates(self, solved: list[int]) -> None:
        world = self._moves.places.world
        fed = {gate for site in solved for gate in self._aim.gates_fed_by[site]} - self.opened - {self._without_gate}
        gates = {gate for gate in fed if world.gates[gate].opens_with(self.used_from)}
        self.opened |= gates
        queue: list[int] = []
        for gate in sorted(gates):
            self._to_try.update(self._aim.sites_seen_past[gate])
            for move in self._waiting.pop(gate, ()):
                self._take(move, queue)
        self._spread(queue)
