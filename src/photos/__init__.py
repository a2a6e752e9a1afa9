"""Photos of a fault and of its repair: cleaning them, storing them, and their records."""
