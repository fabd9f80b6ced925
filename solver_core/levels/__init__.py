"""Levels without Blender: the player, a level's colliders as arrays, and the proof that it can be played."""
