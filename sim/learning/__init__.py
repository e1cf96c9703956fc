"""Learned play: a small network, its weights as data, and the self-play that teaches it."""

LEARNED = "learned"  # the strategy's name
WIDTH = 64  # the numbers in a vector, and so the network's hidden units
