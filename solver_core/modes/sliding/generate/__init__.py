"""Makes boards: random layouts, a search for the hardest start of each, and a climb towards the par asked for."""
