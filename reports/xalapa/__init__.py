"""A designer's questions about Xalapa."""

from reports.xalapa import bids, boards, calling, impossible, levels, penalties

QUESTIONS = [it.QUESTION for it in (levels, impossible, boards, penalties, calling, bids)]
