"""Work on mazes for the browser's workshop, in a process of its own so that no race feels it."""
