"""What a mode must offer, as types. Nothing here imports a mode."""
