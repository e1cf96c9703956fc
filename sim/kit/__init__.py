"""The kit for card games. Its public names are in `evenhand/kit.py`.

zones, knowledge, moves   where cards lie, who has seen them, and how they move
layout, secrets, derive   from the marks on a state to its view, `observe` and `imagine`
phrases, vocabulary       from a sheet's words to records, which `effects` carries out
cards, turns, game        the sheet, the order of play, and the `Game` that they all make
"""
