"""The `export` command."""

from argparse import Namespace
from contextlib import closing

from ..addon.common.steps import finished
from ..addon.engines.platforms import PLATFORMS
from ..addon.export.handover.building import build, check_template
from ..addon.export.handover.program import Godot
from ..addon.export.request import ExportRequest, Result, summary
from ..addon.settings.level import BRANCHING
from ..addon.settings.look import Look
from ..addon.settings.output import Output
from ..addon.settings.preview import Preview
from ..solver_core.errors import InputError, PuzzleError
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

    godot = _usable_godot() if options.build else None
    # Importing bpy has put its own handler for Ctrl+C in place.
    if godot:
        with handled_by(options.stop):
            check_template(godot, request.folder, options.build)
    with handled_by(options.stop), ProgressBar() as bar, closing(export(request, bar)) as running:
        results = list(running)
    for note in look_notes + preview_notes + level_notes:
        tell(f"note: {note}")
    _report(results)
    tell(f"{summary(results)} to {options.out}")
    if godot:
        with handled_by(options.stop):
            results += _build(godot, request, results, options.build)
    return FLAWED if any(result.problems for result in results) else GOOD


def _usable_godot() -> Godot:
    from ..addon.window.preferences import chosen_godot

    godot = Godot.find(chosen_godot())
    godot.check_version()
    return godot


def _build(godot: Godot, request: ExportRequest, exported: list[Result], platform: str) -> list[Result]:
    """Builds the game, and tells how that went. The export is written by now, so a failure is no bad input."""
    try:
        built, notes = finished(build(godot, request, exported, platform))
    except PuzzleError as error:
        failure = [Result("incomplete", f"not built for {PLATFORMS[platform].preset}", (str(error),))]
        _report(failure)
        return failure
    _report(notes)
    tell(f"Built {built}")
    return notes


def _request(options: Namespace, look: Look, preview: Preview, branching: Branching) -> ExportRequest:
    """Gathers the flags, and reads the source unless it is a .blend."""
    if options.kit_name and not options.kit:
        raise InputError("--kit-name needs --kit, the file that holds that collection")
    if options.level != BRANCHING and (given := list(typed(options, Branching))):
        raise InputError(f"{flag_of(given[0])} needs --level branching")
    if options.build and options.shard != (1, 1):
        raise InputError("--build needs the whole game, so it cannot go with --shard; build once the shards have ended")
    output = typed(options, Output) | ({"game": True} if options.build else {})
    is_blend = options.file.suffix.lower() == ".blend"
    return ExportRequest(
        options.file,
        options.out,
        pack=None if is_blend else read_as_one([options.file], options.mode, choices_of(options)),
        output=Output.read(output)[0],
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
