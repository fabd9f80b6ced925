"""Writes the scenes with which Godot plays rooms and levels."""
