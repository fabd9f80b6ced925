"""Writes docs/reference/settings.md from the settings' declarations. Run it with the Python of `.venv`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.addon.settings.output import Output
from puzzle_rooms.addon.settings.preview import Preview
from puzzle_rooms.solver_core.interface.settings import Setting
from puzzle_rooms.solver_core.levels.plans.branching import Branching
from puzzle_rooms.solver_core.modes import MODES

PAGE = Path(__file__).resolve().parent.parent / "docs/reference/settings.md"
INTRODUCTION = """\
# Settings

<!-- Written by scripts/settings_doc.py; change the declarations, not this page. -->

One name is the JSON key, the Python keyword and, with dashes, the flag: `par_min` is `--par-min 8`, and a switch is
`--unique` or `--no-unique`. A value out of range is clamped, you are told, and the clamped value is stored. A par that
the board cannot reach is not clamped: it is a near miss. A setting that the mode lacks is an error.
"""


def row_of(name: str, setting: Setting) -> str:
    meaning = setting.help.replace("|", r"\|")
    return f"| `{name}` | {setting.label} | {setting.values_in_words()} | {setting.default_in_words()} | {meaning} |"


def rows_of(declared: Mapping[str, Setting]) -> dict[str, str]:
    return {name: row_of(name, setting) for name, setting in declared.items()}


def table(rows: Iterable[str]) -> Iterator[str]:
    yield from ("", "| name | in the panel | values | default | meaning |", "| --- | --- | --- | --- | --- |")
    yield from rows


def lines() -> Iterator[str]:
    yield INTRODUCTION.rstrip()
    uses = Counter(row for mode in MODES.values() for row in rows_of(mode.settings.declared()).values())
    shared = [row for row, count in uses.items() if count > len(MODES) / 2]
    yield "\n## Shared settings"
    yield from table(shared)
    for mode in MODES.values():
        rows = rows_of(mode.settings.declared())
        taken = ", ".join(f"`{name}`" for name, row in rows.items() if row in shared)
        yield f"\n## {mode.label} (`{mode.name}`)\n\n{mode.summary}.\n\nOf the shared settings it takes {taken}."
        yield from table(row for row in rows.values() if row not in shared)
        yield from ("", "| preset | settings |", "| --- | --- |")
        for name, values in mode.presets.items():
            yield f"| `{name}` | {', '.join(f'{key}={value}' for key, value in values.items())} |"
    for title, group in (("Look", Look), ("Branching", Branching), ("Export", Output), ("Previews", Preview)):
        yield f"\n## {title}\n\nIn the panel, and as flags of `export`."
        yield from table(rows_of(group.declared()).values())


if __name__ == "__main__":
    PAGE.write_text("\n".join(lines()) + "\n", "utf-8", newline="\n")
