"""Editing a room: reading its board from the scene, and making its parts follow a changed one."""
