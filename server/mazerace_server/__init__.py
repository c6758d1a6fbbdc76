"""The Maze Race server: rooms, the web endpoints around them, and records."""
