"""From settings and a seed to proven puzzles, in any mode."""
