"""The props that rooms are made of."""
