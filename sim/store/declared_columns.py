"""The columns that a run has for what its game declares: each one's type and meaning."""

from sim.game import Game

Meanings = dict[str, tuple[str, str]]

OUTCOME = ("text", '"finished", or "capped" if the game was stopped at its limit.')
_SHARE = "1/k for each of k winning sides, and otherwise 0."
_SIDES = {
    "round": ("int", "The round that the side lasted, from 1; or 0 if it lasted the game."),
    "outcome": OUTCOME,
    "side": ("text", "A side that was at the table."),
    "seats": ("int", "How many seats were on it."),
    "win": ("float", _SHARE),
}
_OFFERS = {
    "seat": ("int", "From 1, in the order of play."),
    "sheet": ("text", "The sheet of a component that the seat could have taken."),
    "name": ("text", "The component's name."),
    "offered": ("int", "Its chances to take one: once in a turn, and again after each take."),
    "taken": ("int", "How many it took."),
    "first_round": ("int", "The round in which it first took one, or 0 if it took none."),
}
_TOSSES = {
    "seat": ("int", "From 1, in the order of play. Only an audit's games for prices have rows."),
    "round": ("int", "The round of a turn in which a coin left one component on offer, or none."),
    "lead": ("int", "The seat's score at that moment, less the mean of the others'."),
    "offered": ("text", "The name of the component that was left, if any."),
    "withheld": ("text", "The one that the coin's other side would have left, if any."),
    "taken": ("bool", "Whether the one that was left was taken."),
    "scored": ("bool", "Whether taking it changed the seat's score at once."),
}


def declared_columns(game: Game) -> dict[str, Meanings]:
    """By table. Those of `games` and `seats` follow the columns that every run has."""
    tables: dict[str, Meanings] = {"games": {}, "seats": {}}
    if game.sides is not None:
        tables["sides"] = dict(_SIDES)
    if game.is_won_by_sides:
        tables["games"]["winning_sides"] = ("int", "How many sides won. More than 1 is a tie.")
        tables["seats"]["side"] = ("text", "The side that the seat ended on.")
        tables["seats"]["side_win"] = ("float", f"Its side's share of the win: {_SHARE}")
    for each in game.assignments:
        holders = ["seats"] if each.to == "seat" else ["seats", "games", "sides"]
        for table in tables.keys() & (["sides"] if each.each_round else holders):
            tables[table][each.name] = ("text", f"The {each.to}'s {each.name}.")
    if any(components.taken_by for components in game.components):
        tables |= {"offers": dict(_OFFERS), "tosses": dict(_TOSSES)}
    return tables
