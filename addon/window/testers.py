"""The testers' logs that a scene holds. A visit belongs to a board, so it follows a renamed room and not a re-roll."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from bpy.types import Scene

from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.play.logs import Log, Visit

STORED_LOGS = "puzzle_logs"  # on the scene, as JSON: for each log, its visits by the fingerprint of the puzzle


def add_logs(scene: Scene, logs: Sequence[Log], puzzles: Mapping[str, Puzzle]) -> int:
    """Stores the visits to these puzzles, which go by their tables' fingerprints, and counts the other visits."""
    stored = dict(_read(str(scene.get(STORED_LOGS))))
    for log in logs:
        visits = dict(stored.get(log.name, {}))
        for table in log.visits.keys() & puzzles.keys():
            board = puzzles[table].fingerprint
            visit = log.visits[table]
            visits[board] = max(visit, visits.get(board, visit))  # of two copies of a log, the later has more seconds
        if visits:
            stored[log.name] = visits
    if stored:
        scene[STORED_LOGS] = json.dumps(stored, sort_keys=True)
    return sum(table not in puzzles for log in logs for table in log.visits)


def count_logs(scene: Scene) -> int:
    """Returns how many playthroughs the scene holds."""
    return len(_read(str(scene.get(STORED_LOGS))))


def visits_to(scene: Scene, puzzle: Puzzle | None) -> list[Visit]:
    """Lists what each tester did with this puzzle."""
    if puzzle is None or STORED_LOGS not in scene:
        return []
    return _by_puzzle(str(scene[STORED_LOGS])).get(puzzle.fingerprint, [])


@lru_cache(maxsize=1)
def _read(text: str) -> dict[str, dict[str, Visit]]:
    """Reads the stored logs. What is damaged counts as none, since the files can be loaded again."""
    try:
        logs = json.loads(text).items()
        return {name: {board: Visit(*visit) for board, visit in visits.items()} for name, visits in logs}
    except (ValueError, TypeError, AttributeError, RecursionError):
        return {}


@lru_cache(maxsize=1)
def _by_puzzle(text: str) -> dict[str, list[Visit]]:
    found = defaultdict(list)
    for visits in _read(text).values():
        for board, visit in visits.items():
            found[board].append(visit)
    return found
