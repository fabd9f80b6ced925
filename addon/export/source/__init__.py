"""Finds the rooms and levels that an export was asked for, in a pack or a .blend."""
