"""In a real window: how long the add-on holds it at a stretch, and what its panels cost to draw."""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module, util
from pathlib import Path
from statistics import median
from typing import Any

import bpy

ROOT = Path(__file__).resolve().parents[2]
spec: Any = util.spec_from_file_location("puzzle_rooms", ROOT / "__init__.py", submodule_search_locations=[str(ROOT)])
puzzle_rooms = sys.modules["puzzle_rooms"] = util.module_from_spec(spec)  # this checkout, whatever is installed
spec.loader.exec_module(puzzle_rooms)
sys.path.append(str(ROOT / "scripts"))
timing = import_module("benchmarks.timing")
background: Any = import_module("puzzle_rooms.addon.jobs.background")
ops: Any = bpy.ops.puzzle_rooms
holds: list[float] = []
draws: list[float] = []


def clocked(function: Callable[..., Any], log: list[float], *arguments: Any) -> Any:
    results = []
    log.append(timing.seconds(lambda: results.append(function(*arguments))))
    return results[0]


def clock_draw(panel: Any) -> None:
    draw = panel.draw
    panel.draw = lambda self, context: clocked(draw, draws, self, context)
    panel.bl_options = set()  # open


def click(operator: Any, **properties: Any) -> Iterator[None]:
    clocked(lambda: operator("INVOKE_DEFAULT", True, **properties), holds)
    while background.BackgroundState.get().running:
        yield
    assert background.BackgroundState.get().outcome.level != "ERROR", background.BackgroundState.get().outcome.message


def held(name: str, steps: Iterator[None]) -> Iterator[None]:
    holds.clear()
    yield from steps
    timing.line(name, timing.shown(max(holds)), timing.shown(sum(holds)))


def generate(mode: str, count: int, **settings: Any) -> Iterator[None]:
    scene: Any = bpy.context.scene
    scene.puzzle_rooms.mode, scene.puzzle_rooms.count = mode.upper(), count
    scene.puzzle_rooms.write(settings)
    yield from click(ops.generate)


def browse(path: Path) -> Iterator[None]:
    """As after the file dialog."""
    jobs = import_module("puzzle_rooms.addon.browser.jobs")
    reader = import_module("puzzle_rooms.solver_core.packs.reading")
    clocked(lambda: background.run(bpy.context, "Browse", jobs.open_file(reader.Reader(), path)), holds)
    while background.BackgroundState.get().running:
        yield


def drawing(sidebar: Any, times: list[float]) -> Iterator[None]:
    """Adds the median time of drawing every panel."""
    frames = []
    for _ in range(15):
        draws.clear()
        sidebar.tag_redraw()
        while not draws:
            yield
        frames.append(sum(draws))
    times.append(median(frames))


def steps() -> Iterator[None]:
    view: Any = next(area for area in bpy.context.window.screen.areas if area.type == "VIEW_3D")
    view.spaces.active.show_region_ui, view.spaces.active.shading.type = True, "WIREFRAME"
    yield
    sidebar = next(region for region in view.regions if region.type == "UI")
    sidebar.active_panel_category = "Puzzle Rooms"
    timing.table("a click on", "longest hold", "all holds")
    for mode, count, settings in (
        ("classic", 1, {}),
        ("gridlock", 1, dict(par_min=30)),
        ("gridlock", 10, dict(par_min=0)),
        ("clear", 1, dict(width=12, height=12, depth=12, fill=1)),
        ("classic", 100, {}),
    ):
        words = ", ".join([f"{count} {mode}", *(f"{name} {value}" for name, value in settings.items() if value)])
        yield from held(f"Generate, {words}", generate(mode, count, **settings))
        if count == 100:
            yield from held("Verify All, 100 rooms", click(ops.verify, scope="ALL"))
        ops.discard()
    with tempfile.TemporaryDirectory() as folder:
        puzzle_rooms.write_pack(path := Path(folder, "pack.json"), puzzle_rooms.generate_batch("lights_out", 10_000))
        yield from held("Open Pack, 10,000 puzzles", browse(path))
        yield from held("Verify All, in that pack", click(ops.browser_verify, scope="ALL"))
        yield from held("Save, that pack", click(ops.browser_save))
        ops.browser_close()
    times: list[float] = []
    view.spaces.active.show_object_viewport_mesh = False  # the panels are timed, not the graphics card
    for count in (5, 495):
        yield from generate("classic", count)
        yield from drawing(sidebar, times)
    timing.ratios_table()
    timing.ratio("drawing every panel, with 500 rooms", times[1], "with 5", times[0])


def step(script: Iterator[None]) -> float:
    try:
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
            next(script)
    except StopIteration:
        timing.leave()
    except Exception:
        traceback.print_exc()
        os._exit(1)
    return 0.05


tick, script = background.tick, steps()
background.tick = lambda: clocked(tick, holds)
for module in import_module("puzzle_rooms.addon.panels").MODULES:
    for name, each in vars(module).items():
        if name.startswith("PUZZLE_ROOMS_PT_"):
            clock_draw(each)
puzzle_rooms.register()
bpy.app.timers.register(lambda: step(script), first_interval=1)
