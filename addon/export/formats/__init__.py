"""Writes what is staged as a model and a sidecar."""
