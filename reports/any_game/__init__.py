"""The questions that any game is asked."""
