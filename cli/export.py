"""The `export` command."""

from argparse import Namespace
from contextlib import closing

from ..addon.export.request import ExportRequest, Result, summary
from ..addon.settings.level import BRANCHING
from ..addon.settings.look import Look
from ..addon.settings.output import Output
from ..addon.settings.preview import Preview
from ..solver_core.errors import InputError
from ..solver_core.levels.plans.branching import Branching
from .arguments import flag_of, typed
from .process import handled_by, load_bpy
from .terminal import FLAWED, GOOD, ProgressBar, tell, tell_problems
from .verify import choices_of, read_as_one


def run(options: Namespace) -> int:
    """Exports what the flags ask for, and returns the exit status."""
    look, look_notes = Look.read(typed(options, Look))
    preview, preview_notes = Preview.read(typed(options, Preview))
    branching, level_notes = Branching.read(typed(options, Branching))
    request = _request(options, look, preview, branching)
    load_bpy("export")
    from ..addon.export.batch import export

    # Importing bpy has put its own handler for Ctrl+C in place.
    with handled_by(options.stop), ProgressBar() as bar, closing(export(request, bar)) as running:
        results = list(running)
    for note in look_notes + preview_notes + level_notes:
        tell(f"note: {note}")
    _report(results)
    tell(f"{summary(results)} to {options.out}")
    return FLAWED if any(result.problems for result in results) else GOOD


def _request(options: Namespace, look: Look, preview: Preview, branching: Branching) -> ExportRequest:
    """Gathers the flags, and reads the source unless it is a .blend."""
    if options.kit_name and not options.kit:
        raise InputError("--kit-name needs --kit, the file that holds that collection")
    if options.level != BRANCHING and (given := list(typed(options, Branching))):
        raise InputError(f"{flag_of(given[0])} needs --level branching")
    is_blend = options.file.suffix.lower() == ".blend"
    return ExportRequest(
        options.file,
        options.out,
        pack=None if is_blend else read_as_one([options.file], options.mode, choices_of(options)),
        output=Output.read(typed(options, Output))[0],
        preview=preview,
        look={name: getattr(look, name) for name in typed(options, Look)},
        kit=options.kit,
        kit_name=options.kit_name,
        only=tuple(options.only or ()),
        level=options.level or "",
        shard=options.shard,
        jobs=options.jobs,
        max_states=options.max_states,
        branching=branching,
    )


def _report(results: list[Result]) -> None:
    """Tells the notes and the leftovers, and then the problems, with those of failures first."""
    for result in results:
        if result.kind in ("note", "leftover"):
            tell(f"{result.kind}: {result.name}")
    failures_first = sorted(results, key=lambda result: result.kind != "failed")
    tell_problems((result.name, list(result.problems)) for result in failures_first)
