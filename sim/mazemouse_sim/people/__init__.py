"""Those who stand round the maze: an owner's hands, a contestant and a referee."""
