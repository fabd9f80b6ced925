"""Declared settings that are not a mode's. They need no bpy, so the command line makes its flags from them."""
