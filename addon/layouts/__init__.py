"""Where the parts of a room or a level go, as plain data."""
