"""The parts of scripts/benchmark.py. Each runs in a process of its own."""
