"""Stepping through the best solution, and trying the board. Neither changes the puzzle or runs a solver."""

from ..errors import InputError
from ..interface.analysis_items import Figure
from .report import Analysis


class SolutionStepper:
    """The state of the analysis panel's two boards: the preview of the best solution, and the board to try."""

    step: int  # moves of the best solution that `preview` has made
    preview: Figure
    played: list[object]
    trial: list[Figure]  # after `played`; empty if the mode's boards cannot be tried
    solved: bool

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._analyser = analysis.puzzle.analyser(analysis.verdict)
        self._rules = self._analyser.rules
        self._board = self._analyser.board
        self._path = [self._rules.start(self._board)]
        self.go_to(0)
        self.reset()

    def go_to(self, step: int) -> None:
        """Shows the board after that many moves of the best solution."""
        moves = self.analysis.verdict.solution
        step = max(0, min(step, len(moves)))
        self.step = step
        for move in moves[len(self._path) - 1 : step]:
            self._path.append(self._rules.apply(self._board, self._path[-1], move))
        self.preview = self._analyser.figure(self._path[step], moves[step] if step < len(moves) else None)

    def reset(self) -> None:
        self._position = self._path[0]
        self.played = []
        self._play([])

    def press(self, move: int) -> None:
        if not self.trial:
            raise InputError(f"{self.analysis.puzzle.mode.label} has no board to try here")
        self._play([self._rules.read_move(self._board, move)])

    def apply_all(self) -> None:
        """Plays the moves that the best solution still wants on the board being tried."""
        self._play([] if self.solved else self._analyser.still_wanted(self.played))

    def _play(self, moves: list[object]) -> None:
        for move in moves:
            self._position = self._rules.apply(self._board, self._position, move)
        self.played += moves
        self.solved = self._rules.won(self._board, self._position)
        self.trial = self._analyser.trial(self._position, self.played)
