"""Rooms in a scene: what they store, and how they are built, staged and removed."""
