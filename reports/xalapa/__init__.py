"""A designer's questions about Xalapa."""

QUESTIONS = ()
