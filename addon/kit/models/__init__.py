"""The built-in props, and what a theme must offer to model them."""
