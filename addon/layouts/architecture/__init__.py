"""Walls, doors, dressing and the ways between rooms, which all modes share."""
