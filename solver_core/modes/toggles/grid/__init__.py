"""Lights Out and Trilight: grids of lights."""
