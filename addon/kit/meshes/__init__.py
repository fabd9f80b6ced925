"""Turns models and paints into Blender's meshes and materials, and tells when an artist has edited them."""
