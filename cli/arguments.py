"""The flags and their help. Those of settings derive from the declarations."""

from __future__ import annotations

import argparse
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from ..addon.engines.platforms import PLATFORMS
from ..addon.settings.level import PLAN_DESCRIPTIONS
from ..addon.settings.look import Look
from ..addon.settings.output import Output
from ..addon.settings.preview import Preview
from ..solver_core.errors import InputError
from ..solver_core.generation.presets import own_presets, shared_presets
from ..solver_core.interface.mode import Mode
from ..solver_core.interface.settings import Declared, Setting
from ..solver_core.interface.text.notation import Choices
from ..solver_core.labels import as_sentence
from ..solver_core.levels.plans.branching import Branching
from ..solver_core.modes import MODES, mode_named
from ..solver_core.modes.selection import modes_named, shared_settings

VIEWS = ("auto", "front", "side", "top")
EXIT_STATUS = """exit status:
  0  all good
  1  done and written, but a puzzle missed its settings, is unsolvable or
     undecided, or had a wrong stored verdict
  2  bad input; no file was changed"""


class Parser(argparse.ArgumentParser):
    """An argument parser that raises InputError, where argparse would end the process."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[Parser]


def parse(words: Sequence[str], program: str) -> argparse.Namespace:
    """Reads a command line, and refuses any word that its command does not take."""
    modes = _modes_to_generate(words, program)
    about = "Generate logic puzzles, prove their par and solution count, and build them as 3D rooms."
    parser = Parser(prog=program, description=about, epilog=EXIT_STATUS)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    _add_generate(commands, modes)
    _add_verify(commands)
    _add_export(commands)
    options, unknown = parser.parse_known_args(words or ["--help"])
    if unknown:
        raise InputError(_why_unknown(unknown[0], modes, program, options.command))
    return options


def _modes_to_generate(words: Sequence[str], program: str) -> list[Mode]:
    """Reads `generate --mode` ahead of the rest, since the modes decide which other flags there are."""
    if "generate" not in words[:1]:
        return []
    early = Parser(prog=program, add_help=False)
    early.add_argument("--mode", type=modes_named, default=())
    options, _ = early.parse_known_args(words)
    return list(dict.fromkeys(options.mode))


def _why_unknown(word: str, modes: Sequence[Mode], program: str, command: str) -> str:
    if not modes or not word.startswith("--"):
        return f"{command} does not take {word}; see {program} {command} --help"
    flag = word.partition("=")[0]
    if len(modes) > 1:
        shared = ", ".join(map(flag_of, shared_settings(modes)))
        return f"these modes do not share a setting {flag}, only {shared}"
    mode = modes[0].name
    return f"{mode} has no setting {flag}; see {program} generate --mode {mode} --help"


def typed(options: argparse.Namespace, group: type[Declared]) -> dict[str, object]:
    """Returns the settings of a group that were given as flags."""
    return {name: getattr(options, name) for name in group.declared() if name in options}


def flag_of(name: str) -> str:
    """Returns the flag of a setting, such as `--par-min` for `par_min`."""
    return "--" + name.replace("_", "-")


def _add_settings(group: argparse._ActionsContainer, declared: dict[str, Setting]) -> None:
    for name, each in declared.items():
        if isinstance(each.default, bool):
            kind: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        else:
            kind = {"metavar": _placeholder(each)}
        details = "; ".join(filter(None, [each.values_in_words(), f"default {each.default_in_words()}"]))
        group.add_argument(flag_of(name), default=argparse.SUPPRESS, help=f"{each.help} ({details})", **kind)


def _placeholder(setting: Setting) -> str:
    if setting.is_number:
        return "N"
    return "WORD" if setting.choices else "TEXT"


def _modes_and_presets(modes: Sequence[Mode]) -> list[str]:
    """Returns the lines of help that list the presets of the chosen modes, or all modes if none is chosen."""
    if not modes:
        lines = [f"  {mode.name:12}{mode.summary}" for mode in MODES.values()]
        return ["modes (add --mode M to --help for its settings and presets):", *lines]
    if len(modes) > 1:
        return [f"presets that these modes share: {', '.join(shared_presets(modes))}"]
    [mode] = modes
    lines = [f"presets of {mode.name}:"]
    for name, values in mode.presets.items():
        flags = " ".join(flag_of(key) + ("" if value is True else f"={value}") for key, value in values.items())
        lines += textwrap.wrap(f"  {name:8}{flags}", 78, subsequent_indent=" " * 10, break_on_hyphens=False)
    if own := own_presets(mode):
        lines.append(f"  your own: {', '.join(own)}")
    return lines


def _add_generate(commands: Commands, modes: Sequence[Mode]) -> None:
    example = "example:\n  %(prog)s --mode classic --preset medium --count 10 --seed vault --out vault.json"
    epilog = "\n".join([*_modes_and_presets(modes), "", example])
    command = _command(commands, "generate", "make puzzles with a proven par", epilog)
    choices = f"{', '.join(MODES)}; or all, or several with commas, which then take turns"
    command.add_argument("--mode", type=modes_named, required=True, dest="modes", metavar="M", help=choices)
    command.add_argument("--count", type=int, default=1, metavar="N", help="how many different puzzles (default 1)")
    command.add_argument("--seed", metavar="S", help="any text; it fixes the pack byte for byte (default: a fresh one)")
    command.add_argument("--preset", metavar="P", help="a set of settings to start from; flags override it")
    command.add_argument("--shape-from", type=Path, metavar="FILE", help="take the shape of a picture, SVG or model")
    view = "the side from which that model is seen: auto (the front, but a flat one face on), front, side or top"
    command.add_argument("--view", type=str.lower, choices=VIEWS, default="auto", metavar="SIDE", help=view)
    command.add_argument("--save-preset", metavar="NAME", help="also save these settings as a preset of your own")
    order = command.add_mutually_exclusive_group()
    order.add_argument(
        "--ramp", action="store_true", help="rise from easy to hard: across the window, or in stars if mixed"
    )
    order.add_argument(
        "--teach", action="store_true", help="make a course: 2 to 4 boards of each mode, the last with a twist"
    )
    command.add_argument("--shard", type=_shard, default=(1, 1), metavar="I/N", help="do the I-th of N runs of slots")
    _add_pack_options(command)
    if modes:
        title = f"settings of {modes[0].name}" if len(modes) == 1 else "settings that these modes share"
        _add_settings(command.add_argument_group(title), shared_settings(modes))


def _add_verify(commands: Commands) -> None:
    example = "example:\n  %(prog)s vault.json --out vault.json"
    command = _command(commands, "verify", "solve puzzles afresh and correct their verdicts", example)
    command.add_argument("files", nargs="+", type=Path, metavar="FILE", help="packs or typed boards, in order")
    _add_reading(command)
    command.add_argument("--explain", action="store_true", help="print each puzzle's whole analysis, with hints")
    command.add_argument("--solutions", type=_natural, metavar="N", help="how many --explain lists (default 20)")
    _add_max_states(command)
    _add_pack_options(command)


def _add_export(commands: Commands) -> None:
    example = "example:\n  %(prog)s vault.json --out levels --engine godot --previews"
    command = _command(commands, "export", "build each puzzle as a 3D room, for a game engine", example)
    command.add_argument("file", type=Path, metavar="FILE", help="a pack, or a .blend with rooms")
    command.add_argument("--out", type=Path, required=True, metavar="DIR", help="gets <id>.<format> and <id>.json")
    _add_settings(command, Output.declared())
    plans = "; ".join(f"{name}: {text.lower()}" for name, text in PLAN_DESCRIPTIONS.items())
    level = f"also write the rooms, in order, as one level ({plans})"
    command.add_argument("--level", type=str.lower, choices=PLAN_DESCRIPTIONS, metavar="PLAN", help=level)
    build = f"make a game, and have your Godot build it into DIR/build ({', '.join(PLATFORMS)})"
    command.add_argument("--build", type=str.lower, choices=PLATFORMS, metavar="PLATFORM", help=build)
    command.add_argument("--only", action="append", metavar="ID", help="export this puzzle alone; may be repeated")
    command.add_argument("--shard", type=_shard, default=(1, 1), metavar="I/N", help="do the I-th of N runs of rooms")
    jobs = "Blenders to use; the result is the same (default 0: one for each core, up to 8, on a long batch)"
    command.add_argument("--jobs", type=_natural, default=0, metavar="J", help=jobs)
    _add_max_states(command)
    _add_reading(command)
    _add_settings(command.add_argument_group("--level branching"), Branching.declared())
    look = command.add_argument_group("look")
    _add_settings(look, Look.declared())
    look.add_argument("--kit", type=Path, metavar="BLEND", help="a file with a collection of your own props")
    look.add_argument("--kit-name", metavar="NAME", help="which collection, if the file has several kits")
    _add_settings(command.add_argument_group("previews"), Preview.declared())


def _command(commands: Commands, name: str, summary: str, epilog: str) -> Parser:
    description = f"{as_sentence(summary)}."
    return commands.add_parser(name, help=summary, description=description, epilog=f"{epilog}\n\n{EXIT_STATUS}")


def _add_pack_options(command: Parser) -> None:
    jobs = "processes to use; the result is the same (default 0: every core, once the work proves slow)"
    command.add_argument("--jobs", type=_natural, default=0, metavar="J", help=jobs)
    command.add_argument("--out", type=Path, metavar="PACK", help="write a pack; without it, boards are printed")


def _add_reading(command: Parser) -> None:
    group = command.add_argument_group("what a notation leaves open")
    group.add_argument("--mode", type=mode_named, metavar="M", help="the mode of boards that could be of several")
    _add_settings(group, Choices.declared())


def _add_max_states(command: Parser) -> None:
    budget = "a search that needs more states ends as undecided (default 0: what fits in 2 GB)"
    command.add_argument("--max-states", type=_natural, default=0, metavar="N", help=budget)


def _natural(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", word):
        raise argparse.ArgumentTypeError(f"must be a whole number, 0 or more, not {word!r}")
    return int(word)


def _shard(word: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", word)):
        raise argparse.ArgumentTypeError(f"must look like 2/8, not {word!r}")
    return int(match[1]), int(match[2])
