"""Connection, prediction and steering. Screens, bots and tests all sit on this."""
