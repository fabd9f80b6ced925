"""Imports go one way, also inside functions: there is no circle between files, nor between folders."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = {path.relative_to(ROOT) for top in ("addon", "cli", "solver_core") for path in (ROOT / top).rglob("*.py")}
FOLDERS = sorted({path.parent for path in SOURCES} | {Path()})
FAMILIES = [Path("solver_core/modes", name) for name in ("toggles", "ordered", "sliding", "clear")]


def imports_of(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                guesses = base / f"{name.name}.py", base / name.name / "__init__.py", base / "__init__.py"
                yield next((guess for guess in guesses if guess in SOURCES), None) or base.with_suffix(".py")


IMPORTS = sorted({(path, imported) for path in SOURCES for imported in imports_of(path)})


@pytest.mark.parametrize("folder", FOLDERS, ids=Path.as_posix)
def test_the_entries_of_a_folder_import_each_other_in_no_circle(folder):
    depth = len(folder.parts)
    graph = defaultdict(set)
    for path, imported in IMPORTS:
        if folder in path.parents and folder in imported.parents and path.parts[depth] != imported.parts[depth]:
            graph[path.parts[depth]].add(imported.parts[depth])
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


def test_the_core_imports_only_itself():
    assert [pair for pair in IMPORTS if pair[0].parts[0] == "solver_core" != pair[1].parts[0]] == []


@pytest.mark.parametrize("family", FAMILIES, ids=Path.as_posix)
def test_a_family_of_modes_imports_no_other(family):
    others = set(FAMILIES) - {family}
    assert [imported for path, imported in IMPORTS if family in path.parents and others & {*imported.parents}] == []


@pytest.mark.parametrize("word", ["import bpy", "import mathutils", "from bpy", "from mathutils"])
def test_the_core_needs_no_blender(word):
    assert not [path for path in (ROOT / "solver_core").rglob("*.py") if word in path.read_text("utf-8")]
