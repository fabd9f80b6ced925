"""Reads and writes boards: as JSON, as grids of letters or numbers, and as lists of cars."""
