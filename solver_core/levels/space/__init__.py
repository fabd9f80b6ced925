"""Where a player fits among colliders, and how they get from one such place to the next."""
