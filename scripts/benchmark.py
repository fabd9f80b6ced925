"""Times every feature through each interface, on fresh seeds, and prints Markdown tables. See docs/performance.md."""

import argparse
import sys
import time
from pathlib import Path

from environment import python_with, run

PARTS = ("python", "presets", "commands", "operators", "features", "steering", "meshes", "levels", "exports")
WINDOW_PARTS = ("clear", "20", "100", "features")  # the numbers count rooms

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument(
    "--window", metavar="BLENDER", help=f"time the window of this Blender; the parts are then {', '.join(WINDOW_PARTS)}"
)
parser.add_argument("--smoke", action="store_true", help="use tiny sizes, only to see that the benchmark runs")
parser.add_argument("--here", action="store_true", help="use this Python, and set nothing up")
options = parser.parse_args()
scripts = Path(__file__).resolve().parent
if unknown := set(options.parts) - set(WINDOW_PARTS if options.window else PARTS):
    parser.error(f"there is no part {unknown.pop()}")
flags = ["--smoke"] if options.smoke else []
if options.window:
    script = scripts / "benchmarks" / "window.py"
    run(
        options.window, "--factory-startup", "--python-exit-code", "1", "--python", script, "--", *flags, *options.parts
    )
else:
    python = sys.executable if options.here else python_with("blender")
    for part in options.parts or PARTS:
        began = time.monotonic()
        run(python, "-m", f"benchmarks.{part}", *flags, folder=scripts)
        print(f"\nThe part {part} took {time.monotonic() - began:.0f} s.", flush=True)
