"""Maze files: reading other people's by their content, and writing our own."""

from mazerace.files.read import MAX_FILE_BYTES, Tell, read_maze
from mazerace.files.saving import save_atomically
from mazerace.files.write import FORMATS, Format, checked_format, format_for, render, text_of

__all__ = [
    "FORMATS",
    "MAX_FILE_BYTES",
    "Format",
    "Tell",
    "checked_format",
    "format_for",
    "read_maze",
    "render",
    "save_atomically",
    "text_of",
]
