"""The Maze Race client: command line, connection, bots and screens."""
