"""Times every feature through each interface, on fresh seeds, and prints Markdown tables. See docs/performance.md."""

import argparse
import sys
import time
from pathlib import Path

from environment import python_with, run

PARTS = ("python", "presets", "commands", "operators", "features", "levels", "exports")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument("--window", metavar="BLENDER", help="only time the panels and the window, in this Blender")
parser.add_argument("--smoke", action="store_true", help="use tiny sizes, only to see that the benchmark runs")
parser.add_argument("--here", action="store_true", help="use this Python, and set nothing up")
options = parser.parse_args()
scripts = Path(__file__).resolve().parent
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
flags = ["--smoke"] if options.smoke else []
if options.window:
    run(options.window, "--factory-startup", "--python", scripts / "benchmarks" / "window.py", "--", *flags)
else:
    python = sys.executable if options.here else python_with("blender")
    for part in options.parts or PARTS:
        began = time.monotonic()
        run(python, "-m", f"benchmarks.{part}", *flags, folder=scripts)
        print(f"\nThe part {part} took {time.monotonic() - began:.0f} s.", flush=True)
