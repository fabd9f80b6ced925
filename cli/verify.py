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
from .process import uninterrupted
from .terminal import FLAWED, GOOD, ProgressBar, printable, show, tell, tell_problems


def run(options: Namespace) -> int:
    """Solves the puzzles of the files afresh, writes or prints them, and returns the exit status."""
    packs = read_packs(_expanded(options.files), options.mode, choices_of(options))
    pack = joined(packs)
    if options.out:
        check_writable(options.out)
    results = verified(pack.puzzles, options.jobs, options.max_states)
    if options.out:
        _write(replace(pack, puzzles=[result.puzzle for result in results]), options.out, packs)
        tell_problems((result.puzzle.id, result.problems) for result in results)
    elif not options.explain:
        for result in results:
            show(result.puzzle, result.problems)
    if options.explain:
        _explain(results, options)
    _sum_up(results, options.out)
    return FLAWED if any(result.problems for result in results) else GOOD


def _write(proven: Pack, out: Path, sources: Sequence[tuple[Path, Pack]]) -> None:
    is_as_generated = all(pack.is_as_generated for _, pack in sources)
    with uninterrupted():
        for note in save(proven, out, is_as_generated, [file for file, _ in sources]):
            tell(f"note: {note}")


def _sum_up(results: Sequence[Checked], out: Path | None) -> None:
    """Tells the notes on the puzzles, which of them repeat others, and how many have problems."""
    notes = [(result.puzzle.id, note) for result in results for note in result.notes]
    notes += repeats(result.puzzle for result in results)
    tell_problems((name, [f"note: {note}"]) for name, note in notes)
    flawed = [result for result in results if result.problems]
    outcome = f"{len(flawed):,} with problems" if flawed else "all good"
    written = f" Wrote {out}" if out else ""
    tell(f"Verified {counted(len(results), 'puzzle')}: {outcome}.{written}")


def choices_of(options: Namespace) -> Choices:
    """Returns what the flags say about the things that a notation leaves open."""
    return Choices.read(typed(options, Choices))[0]


def read_as_one(files: Sequence[Path], mode: Mode | None = None, choices: Choices | None = None) -> Pack:
    """Reads packs or typed boards, and joins them into one pack."""
    return joined(read_packs(files, mode, choices or Choices()))


def read_packs(files: Sequence[Path], mode: Mode | None, choices: Choices) -> list[tuple[Path, Pack]]:
    """Reads each file as a pack, and refuses more puzzles in all than one pack may hold."""
    reader = Reader(mode, choices)
    packs = []
    count = 0
    for file in files:
        pack = reader.file(file)
        packs.append((file, pack))
        count += len(pack.puzzles)
        if count > MAX_PUZZLES:
            raise InputError(f"{file}: with the files before it, that is over the limit of {MAX_PUZZLES:,} puzzles")
    return packs


def joined(packs: Sequence[tuple[Path, Pack]]) -> Pack:
    """Joins packs into one with unique ids, and tells which puzzles it renamed."""
    given = [puzzle for _, pack in packs for puzzle in pack.puzzles]
    named = with_unique_ids(given, defaults=[name for file, pack in packs for name in ids_from_file(file, pack)])
    tell_problems(
        (new.id, ["renamed, because an earlier puzzle has its id"])
        for old, new in zip(given, named)
        if old.id not in ("", new.id)
    )
    return Pack(named, merged_notes(packs), packs[0][1].checksum if len(packs) == 1 else "")


def _expanded(files: Sequence[Path]) -> list[Path]:
    """Expands wildcards, which the shells of Windows do not. A pattern that matches nothing stays as it is."""
    found = []
    for file in files:
        matches = () if file.exists() else glob(str(file).replace("[", "[[]"))  # noqa: PTH207
        found += sorted(map(Path, matches)) or [file]
    return found


def verified(puzzles: Sequence[Puzzle], jobs: int, max_states: int) -> list[Checked]:
    """Solves the puzzles afresh, with a progress bar."""
    with ProgressBar() as bar, closing(verify(puzzles, bar, jobs, max_states)) as results:
        return list(results)


def _explain(results: Sequence[Checked], options: Namespace) -> None:
    """Prints the whole analysis of each puzzle."""
    from ..solver_core.analysis.analyse import LISTED, analyse
    from ..solver_core.analysis.report import lines_of

    listed = LISTED if options.solutions is None else options.solutions
    for puzzle, verdict, *_ in results:
        with ProgressBar() as bar:
            analysis = analyse(puzzle, proven=verdict, listed=listed, max_states=options.max_states, on_progress=bar)
        print(*map(printable, lines_of(analysis)), sep="\n", end="\n\n", flush=True)
    if not options.out:
        tell_problems((result.puzzle.id, result.problems) for result in results)
