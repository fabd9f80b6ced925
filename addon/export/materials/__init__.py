"""Turns Blender's materials into ones that glTF and FBX can hold."""
