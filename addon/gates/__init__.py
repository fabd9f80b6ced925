"""A level's gates in a scene: what their objects store, how they move, their seals, and the chart of their wiring."""
