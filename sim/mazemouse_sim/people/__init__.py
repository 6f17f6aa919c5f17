"""Those who handle the robot: an owner's hands and a contestant."""
