"""Small helpers that every other folder of the add-on may use."""
