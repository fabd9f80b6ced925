"""Shapes and colours from pictures, text, curves and meshes."""
