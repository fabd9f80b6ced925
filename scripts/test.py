"""Runs the tests, after setting up what they need. Arguments go to pytest."""

import sys

from environment import python_with, run

run(python_with("dev"), "-m", "pytest", "-q", *sys.argv[1:])
