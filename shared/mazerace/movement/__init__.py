"""What a step does to a racer's state, and how many steps are left from any state."""
