"""Motor drivers."""
