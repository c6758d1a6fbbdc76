"""One race as a room runs it, and what each player is told of it."""
