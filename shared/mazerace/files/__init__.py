"""Maze files: reading other people's by their content, and writing our own."""

from mazerace.files.extensions import FORMATS, Format, checked_format, extension_for, format_for
from mazerace.files.read import MAX_FILE_BYTES, Tell, read_maze
from mazerace.files.recognition import is_our_maze_file
from mazerace.files.saving import save_atomically
from mazerace.files.write import render

__all__ = [
    "FORMATS",
    "MAX_FILE_BYTES",
    "Format",
    "Tell",
    "checked_format",
    "extension_for",
    "format_for",
    "is_our_maze_file",
    "read_maze",
    "render",
    "save_atomically",
]
