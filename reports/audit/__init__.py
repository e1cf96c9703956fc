"""The audit: its folder, the ranking of its findings, and their report."""
