"""From rooms to the files that an engine takes."""
