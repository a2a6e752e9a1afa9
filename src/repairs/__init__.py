"""What follows a confirmation: the story of a repair, and a register's history."""
