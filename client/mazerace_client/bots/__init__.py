"""Bots as clients: the built-in ones, and those that people write."""
