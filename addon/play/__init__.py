"""Playing a room in the viewport. None of it is imported before the first game."""
