"""Playing a room in the viewport. Only `options` is imported before the first game."""
