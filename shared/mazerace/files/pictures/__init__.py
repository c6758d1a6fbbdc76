"""Mazes as pictures. Pillow is slow to import, so only those who need it import from here."""
