"""Check Level: reads a level from a scene for the proof, and keeps what the proof found."""
