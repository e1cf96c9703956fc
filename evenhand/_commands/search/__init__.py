"""exploit and tune."""
