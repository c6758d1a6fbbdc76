"""Mazes on paper. A page is laid out once, as marks, and then written as PDF or as a preview."""
