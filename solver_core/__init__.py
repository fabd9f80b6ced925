"""Puzzles without Blender: rules, solvers, generators and packs, on numpy and the standard library."""
