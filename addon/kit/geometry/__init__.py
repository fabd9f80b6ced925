"""Modelling tools and flat figures, which know no theme and no prop."""
