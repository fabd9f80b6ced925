"""The `generate` command."""

import signal
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from ..addon.common.quiet import quiet
from ..solver_core.errors import InputError, PuzzleError
from ..solver_core.fields import Json
from ..solver_core.files import check_writable, free_name
from ..solver_core.generation.batch import BaseBatch, Batch, slots_of
from ..solver_core.generation.course import course_for
from ..solver_core.generation.mixed import batch_for
from ..solver_core.generation.presets import SIZES, preset_values, save_preset
from ..solver_core.labels import counted
from ..solver_core.modes.selection import shared_settings
from ..solver_core.packs.pack import Pack
from ..solver_core.packs.puzzle import Puzzle
from ..solver_core.packs.saving import save
from ..solver_core.stream import fresh_seed
from .process import handled_by, load_bpy, uninterrupted
from .terminal import FLAWED, GOOD, ProgressBar, show, tell, tell_problems


def run(options: Namespace) -> int:
    """Generates a batch, writes or prints it, and returns the exit status."""
    batch, notes = _batch_of(options)
    if options.out:
        check_writable(options.out)
    batch.check()
    if options.save_preset is not None:
        _save_preset(batch, options.save_preset)
    for note in notes:
        tell(f"note: {note}")
    puzzles = _generated(batch, options)
    _deliver(puzzles, options.out, batch.seed)
    return FLAWED if any(puzzle.misses for puzzle in puzzles) else GOOD


def _batch_of(options: Namespace) -> tuple[BaseBatch, list[str]]:
    """Returns the batch that the flags ask for, and notes for the user."""
    seed = (options.seed or "").strip()
    if options.shard != (1, 1) and not seed:
        raise InputError("--shard needs --seed, so that every shard works on the same batch")
    if options.view != "auto" and not options.shape_from:
        raise InputError("--view needs --shape-from, the model to look at")
    slots = slots_of(options.count, *options.shard)
    whole = slots_of(options.count)
    values = {name: getattr(options, name) for name in shared_settings(options.modes) if name in options}
    if options.teach:
        if options.shape_from or options.save_preset is not None:
            raise InputError("a course sets each board itself, so --teach takes no --shape-from or --save-preset")
        return course_for(options.modes, values, options.preset, seed or fresh_seed(), slots, whole)
    ramp = whole if options.ramp else None
    shape_notes: list[str] = []
    if options.shape_from:
        traced, shape_notes = _traced(options, values)
        values |= traced
    batch, notes = batch_for(options.modes, values, options.preset, seed or fresh_seed(), slots, ramp)
    return batch, shape_notes + notes


def _save_preset(batch: BaseBatch, name: str) -> None:
    if not isinstance(batch, Batch):
        raise InputError("a preset belongs to one mode; use --save-preset once for each mode, with the same name")
    path = save_preset(batch.mode, name, batch.settings)
    tell(f"Saved the preset to {path}")


def _generated(batch: BaseBatch, options: Namespace) -> list[Puzzle]:
    """Runs the batch. If it is stopped or fails, the finished puzzles are delivered before the error goes on."""
    puzzles: list[Puzzle] = []
    try:
        with handled_by(options.stop), ProgressBar() as bar, closing(batch.run(bar, options.jobs)) as drawn:
            puzzles.extend(drawn)
    except (KeyboardInterrupt, PuzzleError, MemoryError) as cause:
        was_stopped = isinstance(cause, KeyboardInterrupt)
        if puzzles or was_stopped:
            tell(f"Stopped after {counted(len(puzzles), 'puzzle')}.")
        if puzzles:
            was_asked = was_stopped and options.stop.number == signal.SIGINT
            out = _path_for_a_part(options.out, was_asked) if options.out else None
            _deliver(puzzles, out, batch.seed)
        raise
    return puzzles


def _traced(options: Namespace, values: Json) -> tuple[Json, list[str]]:
    """Returns the settings for the shape in a file, and notes. A preset's size is the most that the shape may take."""
    mode, *others = dict.fromkeys(options.modes)
    if others or "shape" not in mode.settings.declared():
        raise InputError("--shape-from needs a single mode that is played on a grid")
    preset = preset_values(mode, options.preset) if options.preset else {}
    size = {name: value for name, value in preset.items() if name in SIZES - {"shape"}}
    load_bpy("--shape-from")
    from .shape_from import settings_from_file

    with handled_by(options.stop), quiet():
        return settings_from_file(options.shape_from, mode, size | values, options.view)


def _deliver(puzzles: list[Puzzle], out: Path | None, seed: str) -> None:
    """Writes the puzzles to a pack, or prints them if there is no `out`."""
    problems = [[f"near miss: {miss}" for miss in puzzle.misses] for puzzle in puzzles]
    if out:
        with uninterrupted():
            for note in save(Pack(puzzles), out, generated=True):
                tell(f"note: {note}")
        tell_problems(zip((puzzle.id for puzzle in puzzles), problems))
        tell(f"Wrote {counted(len(puzzles), 'puzzle')} from seed {seed} to {out}")
    else:
        for puzzle, its_problems in zip(puzzles, problems):
            show(puzzle, its_problems)


def _path_for_a_part(out: Path, was_asked: bool) -> Path:
    """Returns where part of a batch goes. It never replaces a file, and goes to `out` only after Ctrl+C."""
    return out if was_asked and not out.exists() else free_name(out, "partial")
