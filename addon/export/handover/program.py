"""Finds and runs the user's Godot. Importing this needs no bpy."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple, Self

from ....solver_core.errors import PuzzleError
from ...common.steps import Steps

OLDEST = (4, 3)
COMMANDS = ("godot", "godot4")
WHERE_TO_NAME_IT = "name its program in the add-on's preferences or in the variable GODOT, or put it on the PATH"
VERSION_SECONDS = 60
POLL_SECONDS = 0.01
START_POLLS = 100  # a game that cannot start ends within about this many
NO_TEMPLATE = "No export template found at the expected path:"
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class GodotError(PuzzleError):
    """Godot is missing, is too old, or could not do what was asked."""


class MissingTemplate(GodotError):
    """Godot lacks the export template for a platform."""


class Godot(NamedTuple):
    """A Godot editor on this machine."""

    program: str

    @classmethod
    def find(cls, preferred: str = "") -> Self:
        """Finds the Godot that the preferences name, or else the variable GODOT, or else the PATH."""
        for named, source in ((preferred, "the preferences"), (os.environ.get("GODOT"), "the variable GODOT")):
            if named:
                path = Path(named).expanduser()
                program = shutil.which(path / "Contents/MacOS/Godot" if path.suffix == ".app" else path)
                if not program:
                    raise GodotError(f"Godot was not found: {named}, from {source}, is no program")
                return cls(str(Path(program).absolute()))
        for program in filter(None, map(shutil.which, COMMANDS)):
            return cls(program)
        raise GodotError(f"Godot was not found; install Godot {_dotted(OLDEST)} or later, and {WHERE_TO_NAME_IT}")

    def check_version(self) -> None:
        """Raises GodotError unless this is a Godot that can play the game."""
        try:
            said = subprocess.run(
                [self.program, "--version"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=VERSION_SECONDS,
                creationflags=NO_CONSOLE,
            ).stdout
        except (OSError, subprocess.TimeoutExpired) as error:
            raise GodotError(f"Godot cannot be run: {error}") from None
        found = re.search(rb"^(\d+)\.(\d+)\.[\d.]*[a-z]", said, re.MULTILINE)
        if not found:
            raise GodotError(f"{self.program} does not tell a version of Godot; {WHERE_TO_NAME_IT}")
        version = int(found[1]), int(found[2])
        if version < OLDEST:
            raise GodotError(f"{self.program} is Godot {_dotted(version)}; the game needs {_dotted(OLDEST)} or later")

    def run(self, project: Path, *words: str) -> Steps[None]:
        """Runs the editor on a project, without a window. Godot ends if the steps are dropped or told to wrap up."""
        with (
            tempfile.TemporaryFile() as log,
            self._start(project, ["--headless", "--language", "en", *words], log) as process,
        ):
            try:
                while not _has_ended(process):
                    if (yield None):
                        raise GodotError("Godot was stopped")
            finally:
                process.kill()
            _check_status(process, log)

    def play(self, project: Path, room: str) -> Steps[subprocess.Popen[bytes]]:
        """Starts an imported game at the room with this id, and returns its process, which goes on."""
        with tempfile.TemporaryFile() as log:
            process = self._start(project, ["--", f"--room={room}"], log)
            try:
                for _ in range(START_POLLS):
                    if _has_ended(process):
                        _check_status(process, log)
                    yield None
            except GeneratorExit:
                process.kill()
                process.wait()
                raise
        return process

    def _start(self, project: Path, words: Sequence[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
        command = [self.program, "--path", str(project.absolute()), *words]
        try:
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, creationflags=NO_CONSOLE)
        except OSError as error:
            raise GodotError(f"Godot cannot be run: {error}") from None


def _dotted(version: tuple[int, int]) -> str:
    return ".".join(map(str, version))


def _has_ended(process: subprocess.Popen[bytes]) -> bool:
    """Waits a moment for a process, and returns whether it has ended."""
    try:
        process.wait(POLL_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return True


def _check_status(process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
    """Raises GodotError, with the cause that Godot gave, if its process has failed."""
    if process.returncode:
        log.seek(0)
        said = re.sub(r"\x1b\[[\d;]*m", "", log.read().decode(errors="replace"))  # without its colours
        error = MissingTemplate if NO_TEMPLATE in said else GodotError
        raise error(_cause(said.replace("\r", "")) or f"Godot ended with status {process.returncode}")


def _cause(said: str) -> str:
    """Picks out of Godot's output why it failed. A refused preset has its reasons on the lines after the error."""
    if templates := re.findall(rf"{NO_TEMPLATE}\n(.*)", said):
        advice = "in Godot, choose Editor > Manage Export Templates"
        return f"Godot lacks the export template {templates[-1]}; {advice}"
    refusal = re.search(r"due to configuration errors:\n(.*?)\n\s*at: ", said, re.DOTALL)
    error = refusal or re.search(r"^ERROR: (.*)", said, re.MULTILINE)
    return f"Godot says: {' '.join(error[1].split())}" if error else ""
