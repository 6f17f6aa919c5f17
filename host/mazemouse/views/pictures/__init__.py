"""Pictures of a maze or a map: `terminal` and `svg`."""
