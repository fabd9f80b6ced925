"""Levels in a scene: rooms joined so that the only way from Spawn to Finish is to solve them all."""
