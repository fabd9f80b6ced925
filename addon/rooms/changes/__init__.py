"""What differs from the room that the add-on built, and so is the artist's."""
