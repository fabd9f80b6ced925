"""In a real window: how long the add-on holds it at a stretch, beside what adding one Empty does in the same scene.

A hold is the CPU time of Blender's main thread for one turn of its event loop: the add-on's work, the undo step, the
update of the dependency graph and the redraw. The viewport shows no objects, so that the graphics card is not timed.
"""

import os
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from functools import partial
from importlib import import_module, util
from pathlib import Path
from typing import Any, NoReturn

import bpy
import numpy as np

ROOT = Path(__file__).resolve().parents[2]
spec: Any = util.spec_from_file_location("puzzle_rooms", ROOT / "__init__.py", submodule_search_locations=[str(ROOT)])
puzzle_rooms = util.module_from_spec(spec)  # this checkout, whatever is installed
sys.modules["puzzle_rooms"] = puzzle_rooms
spec.loader.exec_module(puzzle_rooms)
sys.path.append(str(ROOT / "scripts"))
timing = import_module("benchmarks.timing")
choose = import_module("benchmarks.scene").choose
ops: Any = bpy.ops.puzzle_rooms
folder = tempfile.TemporaryDirectory()

Turns = Iterator[None]  # yields whenever the window must have a turn
SETTLING_TURNS = 4
LARGEST_CLEAR = {
    "100×100 with snakes": dict(width=100, height=100, depth=1, snake_ratio=1, fill=0.9),
    "24×24×24": dict(width=24, height=24, depth=24, snake_ratio=0, fill=1),
}
SMOKE_CLEAR = {"6×6 with snakes": dict(width=6, height=6, snake_ratio=1, fill=0.9)}


def module(name: str) -> Any:
    return import_module(f"puzzle_rooms.addon.{name}")


def panel() -> Any:
    return bpy.context.scene.puzzle_rooms  # type: ignore[attr-defined]


def rooms() -> list[Any]:
    return list(module("rooms.scene_index").SceneIndex(bpy.context.scene).rooms)


def select(*objects: Any) -> None:
    module("window.viewport").select(bpy.context, objects)


def show_job(job: str) -> None:
    module("window.sidebar").sidebar_of(bpy.context).job = job


def click(operator: Any, **properties: object) -> Callable[[], object]:
    return partial(operator, "INVOKE_DEFAULT", True, **properties)


def is_busy() -> bool:
    """Returns whether work, an analysis or a panel still waits for a timer."""
    ticks = (module(name).tick for name in ("jobs.background", "jobs.analysis_state"))
    return any(map(bpy.app.timers.is_registered, [*ticks, module("window.viewport").redraw]))


def holds_of(action: Callable[[], object]) -> Generator[None, None, list[float]]:
    """Does an action, and returns the hold of each turn until the window has been idle for a few."""
    state = module("jobs.background").BackgroundState.get()
    state.outcome = None
    holds = []
    began = time.thread_time()
    action()
    module("window.viewport").redraw()
    idle_turns = 0
    while idle_turns < SETTLING_TURNS:
        yield
        holds.append(time.thread_time() - began)
        began = time.thread_time()
        idle_turns = 0 if is_busy() else idle_turns + 1
    assert not state.outcome or state.outcome.level != "ERROR", state.outcome.message
    return holds


def cost_of_an_empty() -> Generator[None, None, float]:
    """Returns the hold of adding an Empty, with its undo step, to the scene as it is."""
    active = bpy.context.view_layer.objects.active
    holds = yield from holds_of(partial(bpy.ops.object.empty_add, "EXEC_DEFAULT", True))
    bpy.data.objects.remove(bpy.context.view_layer.objects.active)
    yield from holds_of(partial(select, *filter(None, [active])))
    return max(holds)


class Table:
    """Prints the holds of actions in one scene. They count against a fixed goal, or else against adding an Empty."""

    def __init__(self, title: str, goal: float = 0) -> None:
        timing.table(title, "longest hold", "all holds", "adding an Empty", "goal", "")
        self.goal = goal
        self.empty = 0.0

    def row(self, name: str, action: Callable[[], object], grows: bool = False) -> Turns:
        """Times an action. If the scene `grows` by it, an Empty is timed afresh afterwards."""
        holds = yield from holds_of(action)
        if grows:
            self.empty = yield from cost_of_an_empty()
        goal = self.goal or 0.1 + 2 * self.empty
        times = map(timing.shown, (max(holds), sum(holds), self.empty, goal))
        timing.line(name, *times, "over" if max(holds) > goal else "")


def remove_everything() -> Turns:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections, *bpy.data.meshes, *bpy.data.lights])
    yield from holds_of(bpy.ops.ed.undo_push)


def on_the_largest_boards() -> Turns:
    for name, settings in (SMOKE_CLEAR if timing.SMOKE else LARGEST_CLEAR).items():
        table = Table(f"Clear, {name}", goal=0.3)
        show_job("MAKE")
        choose(panel(), "clear", 1, "", settings)
        yield from table.row("Generate", click(ops.generate), grows=True)
        [room] = rooms()
        for job in ("INSPECT", "EDIT"):
            yield from table.row(f"the panel {job.title()}", partial(show_job, job))
        yield from holds_of(select)
        yield from table.row("select the room", partial(select, room.root))
        yield from playing(table, room)
        yield from editing(table, room)
        yield from remove_everything()


def playing(table: Table, room: Any) -> Turns:
    yield from table.row("Play", click(ops.play))
    game = module("play.play_mode").PlayMode.current().game
    solution = room.puzzle.verdict.solution
    yield from table.row("a move", partial(game.session.move, solution[0]))
    yield from table.row("a hint", game.hint)
    yield from table.row("undo", game.session.undo)
    for move in solution[: len(solution) // 10]:
        game.session.move(move)
    yield from holds_of(partial(game.player.advance, float("inf")))
    yield from table.row("reset, after a tenth of the moves", game.session.reset)
    yield from table.row("Leave", click(ops.leave_play))


def first_piece() -> Any:
    return next(obj for obj in bpy.data.objects if (obj.get("puzzle_role"), obj.get("puzzle_index")) == ("piece", 0))


def editing(table: Table, room: Any) -> Turns:
    yield from table.row("select a piece", partial(select, first_piece()))
    turn = "reverse" if room.puzzle.board.pieces[0].snake else "point up"
    yield from table.row("turn a piece", click(ops.edit, edit=turn))
    yield from table.row("remove the first piece", click(ops.edit, edit="remove"))
    yield from table.row("add a block", click(ops.edit, edit="add block of 1"))
    yield from holds_of(partial(select, first_piece()))
    yield from table.row("Pin", click(ops.pin))
    yield from holds_of(partial(bpy.data.batch_remove, [first_piece(), *first_piece().children]))
    yield from holds_of(partial(select, room.root))
    yield from table.row("Read Board, with a piece deleted", click(ops.read_board))
    yield from table.row("Rebuild", click(ops.rebuild))


def on_many_rooms(count: int) -> Turns:
    table = Table(f"{count} rooms")
    pack = str(Path(folder.name, "rooms.json"))
    show_job("MAKE")
    choose(panel(), "classic", count, "", dict(states=6, switches=6, solution_style="few"))  # quick to make unique
    yield from holds_of(click(ops.generate))
    yield from table.row("Re-roll All That Are Not Unique", click(ops.reroll, scope="NOT_UNIQUE"), grows=True)
    yield from remove_everything()
    choose(panel(), "all", count, "", {})
    panel().ramp = False
    yield from table.row("Generate", click(ops.generate), grows=True)
    yield from table.row("Verify All", click(ops.verify, scope="ALL"))
    yield from restyling(table)
    ops.export_pack(filepath=pack)
    yield from table.row("Delete Unkept Rooms", click(ops.discard))
    assert not rooms()
    reader = import_module("puzzle_rooms.solver_core.packs.reading").Reader()
    importing = module("jobs.proving").import_pack(reader, Path(pack))
    yield from table.row("Import Pack", partial(run, importing), grows=True)
    show_job("LEVEL")
    yield from table.row("Join Rooms", click(ops.join_rooms, plan="WINDING"), grows=True)
    yield from remove_everything()
    panel().mixed_stars = 2  # hard boards would only add to the worker's time
    yield from table.row("Generate Level", click(ops.generate_level, plan="BRANCHING"), grows=True)
    yield from table.row("Check Level", click(ops.check_level))
    yield from table.row("Export All, until another Blender has started", start_an_export)
    yield from in_a_level(table)
    panel().property_unset("mixed_stars")
    yield from remove_everything()


def run(work: Any) -> None:
    """Runs work as its operator does after a file dialog."""
    module("jobs.background").run(bpy.context, "Benchmark", work)


def start_an_export() -> None:
    panel().export_folder = folder.name
    click(ops.export_rooms)()
    ops.cancel()


def restyling(table: Table) -> Turns:
    """Times Restyle All by a click, and the same change from a script. Both must make all their meshes."""
    usual = panel().look.theme
    panel().look.theme = "DUNGEON"
    began = time.thread_time()
    yield from table.row("Restyle All", click(ops.restyle, scope="ALL"))
    in_window = time.thread_time() - began
    panel().look.theme = usual
    yield from holds_of(partial(ops.restyle, scope="ALL"))
    panel().look.theme = "DUNGEON"
    holds = yield from holds_of(partial(ops.restyle, scope="ALL"))
    ratio = in_window / max(holds)
    timing.line("Restyle All, from a script", "", timing.shown(max(holds)), "", "2 times", f"{ratio:.2f} times")
    panel().look.property_unset("theme")


def in_a_level(table: Table) -> Turns:
    first, *_, last = rooms()
    for job in module("window.sidebar").JOBS:
        yield from table.row(f"the panels of {job.title()}, afresh", partial(show_afresh, job.upper(), first))
        holds = yield from holds_of(module("window.viewport").redraw)
        timing.line(f"the panels of {job.title()}, again", timing.shown(max(holds)), "", "", "", "")
    show_job("LEVEL")
    yield from table.row("move a room", partial(first.root.location.__imul__, 1.0001))
    yield from holds_of(partial(select, first.root, last.root))
    yield from table.row("Swap", click(ops.swap_rooms))
    bpy.ops.mesh.primitive_cube_add(location=(0, 0, 50))
    yield from holds_of(partial(select, bpy.context.view_layer.objects.active, first.root))
    yield from table.row("Make Gate", click(ops.make_gate, motion="RISE"))


def show_afresh(job: str, room: Any) -> None:
    show_job(job)
    select(room.root)
    module("window.room_list").RoomListCache.drop()


def on_other_features() -> Turns:
    table = Table("a small scene")
    show_job("EDIT")
    choose(panel(), "all", timing.many(20), "", {})
    panel().teach = True
    yield from table.row("Generate, a course", click(ops.generate), grows=True)
    panel().teach = False
    choose(panel(), "gridlock", 1, "", dict(par_min=15))
    yield from table.row("Generate, one room", click(ops.generate))
    yield from table.row("Easier", click(ops.easier))
    yield from table.row("use an offer", click(ops.take_offer))
    yield from table.row("Harder", click(ops.harder))
    yield from table.row("Re-roll", click(ops.reroll))
    yield from tracing(table)
    yield from theming(table)
    yield from remove_everything()
    path = Path(folder.name, "pack.json")
    puzzle_rooms.write_pack(path, puzzle_rooms.generate_batch("lights_out", timing.many(2000)))
    reader = import_module("puzzle_rooms.solver_core.packs.reading").Reader()
    yield from table.row("Open Pack, 2,000 puzzles", partial(run, module("browser.jobs").open_file(reader, path)))
    yield from table.row("Verify All, in that pack", click(ops.browser_verify, scope="ALL"))
    yield from table.row("Save, that pack", click(ops.browser_save))
    ops.browser_close()


def tracing(table: Table) -> Turns:
    show_job("MAKE")
    panel().mode = "CLEAR"
    side = timing.sizes(64, 2048)[-1]
    picture = bpy.data.images.new("Disc", side, side, alpha=True)
    y, x = np.indices((side, side)) / side
    pixels = np.dstack([x, y, 1 - x, np.hypot(x - 0.5, y - 0.5) < 0.4])
    picture.pixels.foreach_set(pixels.astype(np.float32).ravel())  # type: ignore[attr-defined]
    path = str(Path(folder.name, "disc.png"))
    picture.save(filepath=path)
    bpy.data.images.remove(picture)
    limit = module("shapes.sizing").SizeLimit((24, 24, 24))
    outcome = module("jobs.work").Outcome("Traced")
    work = module("jobs.tracing").trace_picture(Path(path), limit, "auto", lambda context, shape: outcome)
    yield from table.row(f"trace a picture of {side}×{side}", partial(run, work))
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=timing.sizes(2, 7)[-1], location=(0, 0, 50))
    triangles = len(bpy.context.view_layer.objects.active.data.polygons)
    yield from holds_of(bpy.ops.ed.undo_push)
    yield from table.row(f"a puzzle shaped like {triangles:,} triangles", click(ops.generate_from_objects, size=8))


def theming(table: Table) -> Turns:
    show_job("DRESS")
    halls = []
    for number in range(timing.many(10)):
        bpy.ops.mesh.primitive_cube_add(size=1, location=(20 * number, -60, 2), scale=(16, 12, 4))
        halls.append(bpy.context.view_layer.objects.active)
        halls[-1].data.flip_normals()
    yield from holds_of(partial(select, *halls))
    yield from table.row(f"Theme My Blockout, {len(halls)} halls", click(ops.theme_blockout))


PARTS: dict[str, Callable[[], Turns]] = {
    "clear": on_the_largest_boards,
    "20": partial(on_many_rooms, 7 if timing.SMOKE else 20),
    "100": partial(on_many_rooms, 100),
    "features": on_other_features,
}


def steps() -> Turns:
    """Runs the parts that the command line names, or else all."""
    view: Any = next(area for area in bpy.context.window.screen.areas if area.type == "VIEW_3D")
    space = view.spaces.active
    space.show_region_ui = True
    space.overlay.show_overlays = False
    for kind in ("mesh", "light", "empty"):
        setattr(space, f"show_object_viewport_{kind}", False)
    yield from remove_everything()
    next(region for region in view.regions if region.type == "UI").active_panel_category = "Puzzle Rooms"
    usual = [name for name in PARTS if name != "100" or not timing.SMOKE]
    for name in [name for name in PARTS if name in sys.argv] or usual:
        began = time.monotonic()
        yield from PARTS[name]()
        print(f"\nThe part {name} took {time.monotonic() - began:.0f} s.", flush=True)


def leave(status: int) -> NoReturn:
    """Ends Blender with an exit status, which its own Quit cannot give."""
    sys.stdout.flush()
    folder.cleanup()
    os._exit(status)


def step(script: Turns) -> float:
    window = bpy.context.window_manager.windows[0]
    view = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    try:
        with bpy.context.temp_override(window=window, area=view):
            next(script)
    except StopIteration:
        leave(0)
    except Exception:
        traceback.print_exc()
        leave(1)
    return 0


for each in module("ui.panels").MODULES:
    for name, kind in vars(each).items():
        if name.startswith("PUZZLE_ROOMS_PT_"):
            kind.bl_options = set()  # open
puzzle_rooms.register()
bpy.app.timers.register(partial(step, steps()), first_interval=1)
