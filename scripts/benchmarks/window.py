"""In a real window: how long the add-on holds it at a stretch, and what its panels cost to draw."""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module, util
from pathlib import Path
from statistics import median
from typing import Any, NoReturn

import bpy

ROOT = Path(__file__).resolve().parents[2]
spec: Any = util.spec_from_file_location("puzzle_rooms", ROOT / "__init__.py", submodule_search_locations=[str(ROOT)])
puzzle_rooms = util.module_from_spec(spec)  # this checkout, whatever is installed
sys.modules["puzzle_rooms"] = puzzle_rooms
spec.loader.exec_module(puzzle_rooms)
sys.path.append(str(ROOT / "scripts"))
timing = import_module("benchmarks.timing")
choose = import_module("benchmarks.scene").choose
background: Any = import_module("puzzle_rooms.addon.jobs.background")
ops: Any = bpy.ops.puzzle_rooms
holds: list[float] = []
draws: list[float] = []


def clocked(function: Callable[..., Any], log: list[float], *arguments: object) -> Any:
    results = []
    log.append(timing.seconds(lambda: results.append(function(*arguments))))
    return results[0]


def holding(function: Callable[[], Any]) -> Any:
    """Calls a function and logs how long it holds the window, with the update that Blender makes before a redraw."""

    def with_the_update() -> Any:
        result = function()
        bpy.context.view_layer.update()
        return result

    return clocked(with_the_update, holds)


def clock_draw(panel: Any) -> None:
    draw = panel.draw
    panel.draw = lambda self, context: clocked(draw, draws, self, context)
    panel.bl_options = set()  # open


def click(operator: Any, **properties: object) -> Iterator[None]:
    holding(lambda: operator("INVOKE_DEFAULT", True, **properties))
    while background.BackgroundState.get().running:
        yield
    assert background.BackgroundState.get().outcome.level != "ERROR", background.BackgroundState.get().outcome.message


def held(name: str, steps: Iterator[None]) -> Iterator[None]:
    holds.clear()
    yield from steps
    timing.line(name, timing.shown(max(holds)), timing.shown(sum(holds)))


def generate(mode: str, count: int, **settings: object) -> Iterator[None]:
    scene: Any = bpy.context.scene
    choose(scene.puzzle_rooms, mode, count, "", settings)
    yield from click(ops.generate)


def browse(path: Path) -> Iterator[None]:
    """Opens a pack in the browser, as Open Pack does after its file dialog."""
    jobs = import_module("puzzle_rooms.addon.browser.jobs")
    reader = import_module("puzzle_rooms.solver_core.packs.reading")
    holding(lambda: background.run(bpy.context, "Browse", jobs.open_file(reader.Reader(), path)))
    while background.BackgroundState.get().running:
        yield


def drawing(sidebar: Any, times: list[float]) -> Iterator[None]:
    """Adds the median time of drawing every panel to `times`."""
    frames = []
    for _ in range(timing.many(15)):
        draws.clear()
        sidebar.tag_redraw()
        while not draws:
            yield
        frames.append(sum(draws))
    times.append(median(frames))


def remove_everything() -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections])


def on_many_rooms(count: int) -> Iterator[None]:
    scene: Any = bpy.context.scene
    yield from held(f"Generate, {count} rooms of all modes", generate("all", count))
    yield from held(f"Verify All, {count} rooms", click(ops.verify, scope="ALL"))
    scene.puzzle_rooms.look.theme = "DUNGEON"
    yield from held(f"Restyle All, {count} rooms", click(ops.restyle, scope="ALL"))
    scene.puzzle_rooms.look.property_unset("theme")
    yield from held(f"Delete Unkept Rooms, {count} rooms", click(ops.discard))
    assert not any("puzzle_room" in obj for obj in scene.objects)
    yield from generate("all", count)
    yield from held(f"Join Rooms, {count} rooms", click(ops.join_rooms, plan="WINDING"))
    yield from held(f"Check Level, {count} rooms", click(ops.check_level))
    remove_everything()


def on_a_large_pack() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pack.json")
        puzzle_rooms.write_pack(path, puzzle_rooms.generate_batch("lights_out", timing.many(10_000)))
        yield from held("Open Pack, 10,000 puzzles", browse(path))
        yield from held("Verify All, in that pack", click(ops.browser_verify, scope="ALL"))
        yield from held("Save, that pack", click(ops.browser_save))
        ops.browser_close()


def steps() -> Iterator[None]:
    """Runs the whole benchmark, and yields whenever the window must have a turn."""
    view: Any = next(area for area in bpy.context.window.screen.areas if area.type == "VIEW_3D")
    view.spaces.active.show_region_ui = True
    view.spaces.active.shading.type = "WIREFRAME"
    yield
    sidebar = next(region for region in view.regions if region.type == "UI")
    sidebar.active_panel_category = "Puzzle Rooms"
    timing.table("a click on", "longest hold", "all holds")
    remove_everything()
    for mode, settings in (
        ("classic", {}),
        ("gridlock", dict(par_min=30)),
        ("clear", dict.fromkeys(("width", "height", "depth"), 3 if timing.SMOKE else 12) | dict(fill=1)),
    ):
        words = ", ".join([mode, *(f"{name} {value}" for name, value in settings.items())])
        yield from held(f"Generate, 1 {words}", generate(mode, 1, **settings))
        remove_everything()
    for count in timing.sizes(timing.many(10), 100):
        yield from on_many_rooms(count)
    yield from on_a_large_pack()
    times: list[float] = []
    view.spaces.active.show_object_viewport_mesh = False  # the panels are timed, not the graphics card
    for count in (timing.many(5), timing.many(195)):
        yield from generate("classic", count)
        yield from drawing(sidebar, times)
    timing.ratios_table()
    timing.ratio("drawing every panel, with 200 rooms", times[1], "with 5", times[0])


def leave(status: int) -> NoReturn:
    """Ends Blender with an exit status, which its own Quit cannot give."""
    sys.stdout.flush()
    os._exit(status)


def step(script: Iterator[None]) -> float:
    try:
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
            next(script)
    except StopIteration:
        leave(0)
    except Exception:
        traceback.print_exc()
        leave(1)
    return 0.05


tick = background.tick
script = steps()
background.tick = lambda: holding(tick)
for module in import_module("puzzle_rooms.addon.ui.panels").MODULES:
    for name, each in vars(module).items():
        if name.startswith("PUZZLE_ROOMS_PT_"):
            clock_draw(each)
puzzle_rooms.register()
bpy.app.timers.register(lambda: step(script), first_interval=1)
