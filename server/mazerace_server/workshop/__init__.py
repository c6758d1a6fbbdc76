"""Work on mazes for the browser's workshop, in a process of its own so that it slows no race."""
