"""Who is in a room, how they get in, and what each of them may do."""
