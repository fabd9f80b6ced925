"""The `export` command, the only one that loads bpy."""

from __future__ import annotations

from argparse import Namespace

from ..addon.export.names import file_stems
from ..addon.look import Look, Preview
from ..solver_core.errors import FileError, InputError, PuzzleError
from ..solver_core.files import make_folder
from ..solver_core.labels import counted
from ..solver_core.pack import Pack
from ..solver_core.progress import Progress
from .arguments import typed
from .terminal import FLAWED, GOOD, ProgressBar, tell, tell_problems
from .verify import choices_of, read_as_one, verified


def run(options: Namespace) -> int:
    (look, look_notes), (preview, preview_notes) = (
        Look.read(typed(options, Look)),
        Preview.read(typed(options, Preview)),
    )
    pack = read_as_one([options.file], options.mode, choices_of(options))
    stems = file_stems(puzzle.id for puzzle in pack.puzzles)
    if unknown := [name for name in options.only or () if name not in stems]:
        raise InputError(f"{options.file}: no puzzle has the id {unknown[0]!r}")
    chosen = [puzzle for puzzle in pack.puzzles if not options.only or puzzle.id in options.only]
    sidecars = (options.out / f"{stems[puzzle.id]}.json" for puzzle in chosen)
    if len(pack.puzzles) > 1 and any(path.exists() and path.samefile(options.file) for path in sidecars):
        raise FileError(f"{options.file}: a puzzle's sidecar would replace this pack; choose another --out")
    try:
        import bpy
    except ImportError as error:
        advice = 'install the extra, as in pip install ".[blender]", or run blender -b --command puzzle_rooms'
        raise PuzzleError(f"export needs Blender ({error}); {advice}") from None
    from ..addon.export.exporter import export
    from ..addon.kit.kits import link_kit
    from ..addon.rooms.room import Style

    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)  # so that no name is taken
    style = Style(look, link_kit(options.kit, options.kit_name) if options.kit else None)
    make_folder(options.out)
    notes, results = look_notes + preview_notes, verified(chosen, 1, options.max_states)
    with ProgressBar() as bar:
        for number, (puzzle, _, _) in enumerate(results, 1):
            bar(Progress(number, len(results)))
            alone = Pack([puzzle], pack.notes)
            notes += export(alone, options.out, stems[puzzle.id], style, preview if options.previews else None)
    for note in dict.fromkeys(notes):
        tell(f"note: {note}")
    tell_problems((result.puzzle.id, result.problems) for result in results)
    tell(f"Exported {counted(len(results), 'room')} to {options.out}")
    return FLAWED if any(result.problems for result in results) else GOOD
