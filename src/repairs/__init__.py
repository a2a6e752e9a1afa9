"""What follows a confirmation: the repair, its re-check, places and rounds."""
