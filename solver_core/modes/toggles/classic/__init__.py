"""Classic: levers that flip lasers."""
