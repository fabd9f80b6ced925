"""Playing a puzzle move by move, in any mode."""
