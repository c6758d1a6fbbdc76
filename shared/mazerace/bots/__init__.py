"""Bots: brains that choose a step from what a racer can see, and the pace at which they run."""
