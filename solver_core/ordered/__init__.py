"""Ordered: switches with conditions and effects, so the order of presses matters and boards are solved by search."""
