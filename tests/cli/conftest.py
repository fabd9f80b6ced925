import subprocess

import pytest


@pytest.fixture
def run(command, tmp_path):
    def run(words):
        done = subprocess.run([*command, *words.split()], cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert "Traceback" not in done.stderr
        return done

    return run
