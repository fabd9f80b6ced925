"""Proves that a level can be finished on foot, that no room can be skipped, and that nobody gets stranded."""
