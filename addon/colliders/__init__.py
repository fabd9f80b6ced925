"""The colliders of rooms and levels. Export writes them and the proof of a level reads them."""
