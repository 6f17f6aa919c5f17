"""The maze model: directions, walls and breadth-first search."""
