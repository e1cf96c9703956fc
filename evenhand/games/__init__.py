"""What a bot needs from each built-in game."""

from evenhand._clashes import refuse_clashes

refuse_clashes()
