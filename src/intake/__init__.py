"""What comes in: one report, or a table of them."""
