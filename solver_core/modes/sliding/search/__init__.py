"""Proves par and counts solutions: positions as sorted arrays of keys, and the searches over them."""
