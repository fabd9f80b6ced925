"""What the window holds: the scene's settings, the cached room list and the viewport."""
