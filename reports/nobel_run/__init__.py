"""A designer's questions about Nobel Run."""

from reports.nobel_run import attacks, gifts, market, timing, worth

QUESTIONS = [worth.QUESTION, gifts.QUESTION, market.QUESTION, attacks.QUESTION, *timing.QUESTIONS]
