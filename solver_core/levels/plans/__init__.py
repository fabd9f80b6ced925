"""A level as a graph of places, ways and gates, and the plans that give one. Nothing here knows a size."""
