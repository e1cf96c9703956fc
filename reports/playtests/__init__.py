"""Real games, held against the simulation."""
