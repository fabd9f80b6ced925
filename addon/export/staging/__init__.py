"""Stands a room or a level alone in a scene, in the form in which an engine needs it."""
