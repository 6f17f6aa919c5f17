"""Wall sensors."""
