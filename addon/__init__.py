"""The Blender half. Importing it loads no bpy, so that the command line can read `options`."""
