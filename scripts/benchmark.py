"""Times every feature through each interface, on fresh seeds, and prints Markdown tables. See docs/performance.md."""

import argparse
import sys
from pathlib import Path

from environment import python_with, run

PARTS = ("python", "presets", "commands", "operators", "exports")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument("--window", metavar="BLENDER", help="only time the panels and the window, in this Blender")
parser.add_argument("--here", action="store_true", help="use this Python, and set nothing up")
options, scripts = parser.parse_args(), Path(__file__).resolve().parent
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
if options.window:
    run(options.window, "--factory-startup", "--python", scripts / "benchmarks" / "window.py")
else:
    python = sys.executable if options.here else python_with("blender")
    for part in options.parts or PARTS:
        run(python, "-m", f"benchmarks.{part}", folder=scripts)
