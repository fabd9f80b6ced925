"""The `verify` command."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from glob import glob
from pathlib import Path

from ..solver_core.errors import InputError
from ..solver_core.files import check_writable
from ..solver_core.interface.mode import Mode
from ..solver_core.interface.text.notation import Choices
from ..solver_core.labels import counted
from ..solver_core.packs.pack import MAX_PUZZLES, Pack, ids_from_file, merged_notes, with_unique_ids
from ..solver_core.packs.puzzle import Puzzle
from ..solver_core.packs.reading import Reader
from ..solver_core.packs.repeats import repeats
from ..solver_core.packs.saving import save
from ..solver_core.packs.verify import Checked, verify
from .arguments import typed
from .signals import uninterrupted
from .terminal import FLAWED, GOOD, ProgressBar, printable, show, tell, tell_problems


def run(options: Namespace) -> int:
    packs = read_packs(_expanded(options.files), options.mode, choices_of(options))
    pack = joined(packs)
    if options.out:
        check_writable(options.out)
    results = verified(pack.puzzles, options.jobs, options.max_states)
    flawed = sum(bool(result.problems) for result in results)
    if options.out:
        generated = all(each.is_as_generated for _, each in packs)
        proven = replace(pack, puzzles=[result.puzzle for result in results])
        with uninterrupted():
            for note in save(proven, options.out, generated, [file for file, _ in packs]):
                tell(f"note: {note}")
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
    return joined(read_packs(files, mode, choices or Choices()))


def read_packs(files: Sequence[Path], mode: Mode | None, choices: Choices) -> list[tuple[Path, Pack]]:
    reader = Reader(mode, choices)
    packs = []
    count = 0
    for file in files:
        packs.append((file, pack := reader.file(file)))
        count += len(pack.puzzles)
        if count > MAX_PUZZLES:
            raise InputError(f"{file}: with the files before it, that is over the limit of {MAX_PUZZLES:,} puzzles")
    return packs


def joined(packs: Sequence[tuple[Path, Pack]]) -> Pack:
    given = [puzzle for _, pack in packs for puzzle in pack.puzzles]
    named = with_unique_ids(given, defaults=[name for file, pack in packs for name in ids_from_file(file, pack)])
    tell_problems(
        (new.id, ["renamed, because an earlier puzzle has its id"])
        for old, new in zip(given, named)
        if old.id not in ("", new.id)
    )
    return Pack(named, merged_notes(packs), packs[0][1].checksum if len(packs) == 1 else "")


def _expanded(files: Sequence[Path]) -> list[Path]:
    """The shells of Windows leave wildcards to the program. A pattern that matches nothing stays, and is reported."""
    found = []
    for file in files:
        matches = () if file.exists() else glob(str(file).replace("[", "[[]"))  # noqa: PTH207
        found += sorted(map(Path, matches)) or [file]
    return found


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
