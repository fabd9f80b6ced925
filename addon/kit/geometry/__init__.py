"""Modelling tools, flat figures and ornaments, which know no theme and no prop."""
