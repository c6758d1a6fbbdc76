"""What can be chosen about a race: its maze, its rules and its room."""
