"""The `verify` command."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ..solver_core.errors import InputError
from ..solver_core.files import check_writable
from ..solver_core.interface.mode import Mode
from ..solver_core.interface.notation import Choices
from ..solver_core.labels import counted
from ..solver_core.packs.pack import MAX_PUZZLES, Pack, merged_notes, with_unique_ids
from ..solver_core.packs.puzzle import Puzzle
from ..solver_core.packs.reading import Reader
from ..solver_core.packs.repeats import repeats
from ..solver_core.packs.verify import Checked, verify
from .arguments import typed
from .terminal import FLAWED, GOOD, ProgressBar, printable, show, tell, tell_problems


def run(options: Namespace) -> int:
    pack = read_as_one(options.files, options.mode, choices_of(options))
    if options.out:
        check_writable(options.out)
    results = verified(pack.puzzles, options.jobs, options.max_states)
    flawed = sum(bool(result.problems) for result in results)
    if options.out:
        Pack([result.puzzle for result in results], pack.notes).write(options.out)
        tell_problems((result.puzzle.id, result.problems) for result in results)
    elif not options.explain:
        for result in results:
            show(result.puzzle, result.problems)
    if options.explain:
        _explain(results, options)
    notes = [(result.puzzle.id, note) for result in results for note in result.notes]
    notes += repeats(result.puzzle for result in results)
    tell_problems((name, [f"note: {note}"]) for name, note in notes)
    outcome = f"{flawed:,} with problems" if flawed else "all good"
    tell(f"Verified {counted(len(results), 'puzzle')}: {outcome}." + (f" Wrote {options.out}" if options.out else ""))
    return FLAWED if flawed else GOOD


def choices_of(options: Namespace) -> Choices:
    return Choices.read(typed(options, Choices))[0]


def read_as_one(files: Sequence[Path], mode: Mode | None = None, choices: Choices | None = None) -> Pack:
    reader, packs, given = Reader(mode, choices or Choices()), [], list[Puzzle]()
    for file in files:
        packs.append(reader.file(file))
        given += packs[-1].puzzles
        if len(given) > MAX_PUZZLES:
            raise InputError(f"{file}: with the files before it, that is over the limit of {MAX_PUZZLES:,} puzzles")
    named = with_unique_ids(given)
    tell_problems(
        (new.id, ["renamed, because an earlier puzzle has its id"])
        for old, new in zip(given, named)
        if old.id not in ("", new.id)
    )
    return Pack(named, merged_notes(zip(files, packs)))


def verified(puzzles: Sequence[Puzzle], jobs: int, max_states: int) -> list[Checked]:
    with ProgressBar() as bar, closing(verify(puzzles, bar, jobs, max_states)) as results:
        return list(results)


def _explain(results: Sequence[Checked], options: Namespace) -> None:
    from ..solver_core.analysis.analyse import LISTED, analyse
    from ..solver_core.analysis.report import lines_of

    listed = LISTED if options.solutions is None else options.solutions
    for puzzle, verdict, *_ in results:
        with ProgressBar() as bar:
            analysis = analyse(puzzle, proven=verdict, listed=listed, max_states=options.max_states, on_progress=bar)
        print(*map(printable, lines_of(analysis)), sep="\n", end="\n\n", flush=True)
    if not options.out:
        tell_problems((result.puzzle.id, result.problems) for result in results)
