"""Pictures and videos of rooms and levels."""
