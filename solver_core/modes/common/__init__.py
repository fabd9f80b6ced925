"""What Classic and Ordered share, since both are boards of switches and states."""
