"""Text for terminals and Markdown: columns, lists and percentages."""
