"""The built-in props, each modelled with the help of a theme."""
