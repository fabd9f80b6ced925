"""A studio's own props in place of the built-in ones."""
