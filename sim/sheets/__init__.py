"""Component sheets: one reader for every game."""
