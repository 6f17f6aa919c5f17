"""The size of a classic maze's cells, walls and posts."""

CELL_MM = 180
WALL_MM = 12  # a wall's thickness, and a post's side
HALF_CELL_MM = CELL_MM // 2
WALL_FACE_MM = (CELL_MM - WALL_MM) // 2  # from the middle of a cell
