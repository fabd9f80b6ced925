"""Gridlock and Klotski: blocks slide in a tray, and par is proven by breadth-first search, many trays at once."""
