"""Mazes as pictures. Pillow is slow to import, so import these modules only when needed."""
