"""The theme on an artist's own meshes, and its pieces to place by hand."""
