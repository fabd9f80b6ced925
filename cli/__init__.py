"""The command line: `puzzle-rooms …` and `blender -b --command puzzle_rooms …`."""
