import os
import sys

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("long", deadline=None, max_examples=30_000, database=None)
settings.load_profile("quick")


def pytest_sessionfinish(session, exitstatus):
    session.config.stash[STATUS] = int(exitstatus)


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config):
    if "bpy" in sys.modules:  # the 4.x wheels can hang or crash in their own shutdown, which would hide the result
        sys.stdout.flush()
        os._exit(config.stash.get(STATUS, 1))


STATUS = pytest.StashKey[int]()


@pytest.fixture(autouse=True)
def own_presets(tmp_path, tmp_path_factory, monkeypatch):
    """No test sees or changes the presets or the Blender profile of whoever runs it."""
    monkeypatch.setenv("BLENDER_USER_CONFIG", str(tmp_path_factory.mktemp("profile")))
    monkeypatch.setenv("PUZZLE_ROOMS_PRESETS", str(tmp_path / "own presets"))
    return tmp_path / "own presets"
