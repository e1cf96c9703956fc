"""The audit: the questions that any game is asked, the ranking of findings, and their report."""
