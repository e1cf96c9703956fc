"""The questions of Nobel Run."""

QUESTIONS: list = []
