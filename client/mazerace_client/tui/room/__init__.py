"""A room on screen: lobby, countdown, race and results."""
