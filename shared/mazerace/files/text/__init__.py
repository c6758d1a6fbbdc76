"""Mazes as text: one small reader for each form."""
