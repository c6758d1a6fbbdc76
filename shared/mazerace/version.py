"""The version of Maze Race. Packaging reads it from here."""

VERSION = "2.0.0"
