import sys

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("long", deadline=None, max_examples=30_000, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "every_blender: depends on the version of Blender or numpy, so CI tries each")


def pytest_sessionfinish():
    if "bpy" in sys.modules:  # some tests use it without `register()`, which would see to this
        from puzzle_rooms.addon.common.wheel_exit import shut_down_at_exit

        shut_down_at_exit()


@pytest.fixture(autouse=True)
def own_presets(tmp_path, tmp_path_factory, monkeypatch):
    """No test sees or changes the presets or the Blender profile of whoever runs it."""
    monkeypatch.setenv("BLENDER_USER_CONFIG", str(tmp_path_factory.mktemp("profile")))
    monkeypatch.setenv("PUZZLE_ROOMS_PRESETS", str(tmp_path / "own presets"))
    return tmp_path / "own presets"


@pytest.fixture
def command():
    """The words that start `puzzle-rooms`, wherever this Python keeps its launchers."""
    return [sys.executable, "-P", "-c", "from puzzle_rooms.cli.main import console; console()"]
