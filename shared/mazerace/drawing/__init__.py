"""A maze as text or as pixels. It lies below `Maze`, so that a maze can show itself."""
