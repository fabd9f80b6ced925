"""Puzzles as files and text: the pack format, and the notations that people type."""
