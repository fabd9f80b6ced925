"""Runs the tests on every core, after setting up what they need. Other arguments go to pytest, such as `-n 0`."""

import argparse

from environment import PYTHON_OF_BLENDER, USUAL_BLENDER, python_with, run

parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("--blender", choices=[*PYTHON_OF_BLENDER, "all"], default=USUAL_BLENDER, help="which bpy wheel")
options, for_pytest = parser.parse_known_args()
# An idle worker takes tests from the end of another's queue, so neighbours still share their fixtures.
in_parallel = ("--numprocesses", "auto", "--dist", "worksteal")
for blender in PYTHON_OF_BLENDER if options.blender == "all" else [options.blender]:
    print(f"Blender {blender}", flush=True)
    run(python_with("test", blender), "-m", "pytest", "-q", *in_parallel, *for_pytest)
