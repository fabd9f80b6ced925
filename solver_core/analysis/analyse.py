"""Gathers what a mode's `Analyser` says about a board into an analysis, or into hints."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..interface.analyser import AnyAnalyser
from ..interface.analysis_items import Fact, Item, Listing, Note, Path, Seed
from ..interface.rules import Limits
from ..interface.verdict import Verdict
from ..labels import as_sentence, counted, length_word
from ..packs.puzzle import Puzzle
from ..packs.verify import wins
from ..progress import OnProgress, Progress, ignore
from .report import Analysis

LISTED = 20  # solutions, unless more are asked for
MOST_MOVES_LISTED = 2_000_000
FACT_NAMES = {
    "chain_depth": "Chain depth",
    "states_explored": "States explored",
}
TWIST_NAMES = {"twist": "Twist", "without_twist": "Without it"}
OUT_OF_STATES = "This board outgrew the budget of states, so roles, other solutions and finer hints are left out."


def analyse(
    puzzle: Puzzle,
    *,
    proven: Verdict | None = None,
    listed: int = LISTED,
    max_states: int = 0,
    modest: bool = False,
    on_progress: OnProgress = ignore,
) -> Analysis:
    """Solves the board afresh, unless given its `proven` verdict. A `modest` analysis has a small budget of states."""
    analyser, searched = _prepared(puzzle, proven, max_states, modest, on_progress)
    verdict = analyser.verdict
    listed = min(max(0, listed), max(1, MOST_MOVES_LISTED // (verdict.par or 1)))
    found = tuple(islice(analyser.solutions(), listed + 1)) if searched else ()
    lines = tuple(analyser.spelled(moves) or "no move" for moves in found[:listed])
    complete = searched or verdict.solvable is False
    graded = _hints(analyser, searched, puzzle)
    sections: dict[str, Iterable[Item]] = {
        "Verdict": [*_verdict_items(verdict), *_search_notes(analyser, searched)],
        "Best solution": _solution_items(analyser),
        "Board": analyser.board_items(),
        "Rules": analyser.rule_items(),
        "Reasoning": analyser.reasoning() if searched and verdict.par else (),
        "Roles": analyser.role_items() if searched else (),
        "All solutions": [Listing(lines, len(found) > listed)] if lines else [],
        "Diagnostics": [*analyser.diagnostics(), *(analyser.design_notes() if searched else ())],
        "Hints": [Note(f"{grade}. {hint}") for grade, hint in enumerate(graded, 1)],
        "Generation": _generation_items(puzzle),
    }
    filled = {title: items for title, each in sections.items() if (items := tuple(each))}
    roles = tuple(analyser.roles()) if searched else ()
    return Analysis(puzzle, verdict, filled, roles, found[:listed], tuple(graded), complete)


def hints(puzzle: Puzzle, *, proven: Verdict | None = None, max_states: int = 0) -> list[str]:
    """Returns hints from a nudge to a give-away, or none for a board that cannot be won.

    The search is modest unless `max_states` is given. A board that outgrows it gets fewer hints, never a false one.
    """
    analyser, searched = _prepared(puzzle, proven, max_states, modest=True, on_progress=ignore)
    return _hints(analyser, searched, puzzle)


def analysing(
    puzzle: Puzzle, proven: Verdict | None, listed: int, modest: bool, on_progress: OnProgress
) -> Iterator[Analysis]:
    """Runs `analyse` as a task for a worker."""
    yield analyse(puzzle, proven=proven, listed=listed, modest=modest, on_progress=on_progress)


def _prepared(
    puzzle: Puzzle, proven: Verdict | None, max_states: int, modest: bool, on_progress: OnProgress
) -> tuple[AnyAnalyser, bool]:
    """Returns the puzzle's analyser, and whether it knows the solutions."""
    budget = max_states
    if modest and not max_states:
        budget = puzzle.mode.parts.analyser.modest_states
    limits = Limits(budget, lambda states: on_progress(Progress(1, 1, states=states)))
    verdict = proven or puzzle.mode.rules.solve(puzzle.board, limits)
    analyser = puzzle.analyser(verdict)
    too_large = 0 < budget < verdict.facts.get("states_explored", 0)
    return analyser, bool(verdict.solvable) and not too_large and analyser.search(limits)


def _hints(analyser: AnyAnalyser, searched: bool, puzzle: Puzzle) -> list[str]:
    verdict = analyser.verdict
    if verdict.solvable and verdict.solution:
        which = f"{'The only' if verdict.unique else 'One'} {analyser.best_noun}"
        graded = analyser.hints() if searched else [analyser.least_moves()]
        return [*dict.fromkeys(graded), f"{which}: {analyser.spelled(verdict.solution)}."]
    stored = puzzle.verdict
    if verdict.solvable is None and stored and stored.solution and wins(puzzle, stored.to_json()["solution"]):
        moves = stored.solution  # replayed, so it wins; that it is the shortest was not proven here
        return [
            f"It can be done in {counted(analyser.rules.count_moves(analyser.board, moves), analyser.move_noun)}.",
            f"One solution: {analyser.spelled(moves)}.",
        ]
    return []


def _solution_items(analyser: AnyAnalyser) -> Iterator[Item]:
    solution = analyser.verdict.solution
    par = analyser.verdict.par
    if solution:
        yield Path(tuple(map(analyser.name, solution)))
        if len(solution) != par:
            yield Note(f"These {len(solution)} steps make par, because steps of one piece in a row count as one move.")


def _verdict_items(verdict: Verdict) -> Iterator[Item]:
    yield Fact("Solvable", {True: "yes", False: "no", None: "undecided"}[verdict.solvable])
    if verdict.solvable:
        yield Fact("Par", f"{verdict.par:,}")
        yield Fact("Solutions", "1" if verdict.unique else verdict.count_in_words().removesuffix(" solutions"))
        yield Fact("Unique", "yes" if verdict.unique else "no")
        yield Fact("Stars", f"{verdict.stars} of 5")
        yield Fact("Length", f"{length_word(verdict.par or 0)}, {verdict.length}")
    for key, name in FACT_NAMES.items():
        if isinstance(value := verdict.facts.get(key), int):
            yield Fact(name, f"{value:,}")
    if verdict.par == 0:
        yield Note("The board starts solved.", warning=True)
    if verdict.flaw:
        yield Note(f"{as_sentence(verdict.flaw)}.", warning=True)


def _search_notes(analyser: AnyAnalyser, searched: bool) -> Iterator[Item]:
    if analyser.verdict.solvable and not searched:
        yield Note(OUT_OF_STATES, warning=True)
    elif analyser.verdict.par and (strategy := analyser.mindless_strategy()):
        yield Note(f"It needs no thought: it falls to {strategy}.", warning=analyser.verdict.stars > 3)


def _generation_items(puzzle: Puzzle) -> Iterator[Item]:
    """Yields what is known of how the puzzle was made. Its report is whatever the file held, so it is not trusted."""
    report = puzzle.report
    if puzzle.seed:
        yield Seed(puzzle.seed)
    if puzzle.edited:
        yield Note("It was edited, so no seed gives this board.")
    elif not puzzle.seed and not report:
        yield Note("It has no seed and no report.")
    yield from (Fact(name, str(report[key])) for key, name in TWIST_NAMES.items() if key in report)
    if "matched" in report:
        yield Fact("Matched", "no" if puzzle.misses else "yes")
    yield from (Note(f"Near miss: {miss}.", warning=True) for miss in puzzle.misses)
    if "attempts" in report:
        yield Fact("Attempts", str(report["attempts"]))
    if isinstance(rejects := report.get("rejects"), dict):
        reasons = (f"{count} for {reason.replace('_', ' ')}" for reason, count in rejects.items())
        yield Fact("Rejects", ", ".join(reasons) or "none")
    if "generator" in report:
        yield Fact("Generator", f"version {report['generator']}")
