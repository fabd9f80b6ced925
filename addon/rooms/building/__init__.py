"""Builds, copies, places and removes rooms."""
