"""The real drive: speed profiles, the pose estimate, steering and the control tick."""
