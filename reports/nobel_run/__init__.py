"""A designer's questions about Nobel Run."""

from reports.nobel_run import attacks, timing

QUESTIONS = [attacks.QUESTION, *timing.QUESTIONS]
