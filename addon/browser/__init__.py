"""Browse Pack: a pack that is listed straight from its file, with no trace in the .blend or its undo."""
