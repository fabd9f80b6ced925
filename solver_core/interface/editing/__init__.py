"""What a mode offers for editing a board: buttons, brushes and strokes."""
