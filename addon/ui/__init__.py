"""The buttons and panels that Blender registers."""
