"""What the modes share for editing. Each mode's folder offers an `Editor` as its facet `editing`."""
