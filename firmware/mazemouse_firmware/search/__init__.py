"""A search: to the goal, round the proof and home, turning readings into a map."""
