"""A wrong declaration is refused as the game is loaded, and a contradicted one by `conform`."""

import pytest

import evenhand
from tests.declared.making import TEAMS, guilds, written

SIDES = "    sides=eh.Sides({}),\n    levers="
WRONG = {
    'unknown sheet "faction". Did you mean "factions"': {'"factions", give': '"faction", give'},
    "add `give`": {", give=give_faction": ""},
    "cannot be called that": {'Assignment("faction"': 'Assignment("score"'},
    r"`give` must be a function of \(state, rules, seat, row\)": {"=give_faction": "=score"},
    "`each_round` needs": {"give=give_faction": "give=give_faction, each_round=True"},
    "`levers` must be a list": {
        '[eh.Lever("die", 2, 6), eh.Lever("rounds", defines_game=True)]': '["die"]'
    },
    'Did you mean "die"': {'Lever("die"': 'Lever("dice"'},
    "within the option's own limits": {'"die", 2, 6': '"die", 2, 60'},
    'Action "buy": it is declared twice': {'Action("pass"': 'Action("buy"'},
    r"refers to \{cards\}, which is not a part": {"buys {card}": "buys {cards}"},
    "brace without its pair": {"buys {card}": "buys {card"},
    "For a seat, write evenhand.SEAT": {'"cards")]': '"cards"), eh.Part("target", "seat")]'},
    "`step` to every part": {'"cards")]': '"cards"), eh.Part("target", eh.SEAT, step=1)]'},
    "write it as in": {'"buys {card}", [': "["},
    "the view needs a field `phase`": {'"passes"': '"passes", phases=[1]'},
    'unknown action "buys". Did you mean "buy"': {'taken_by=["buy"]': 'taken_by=["buys"]'},
    "does not say which one it takes": {'taken_by=["buy"]': 'taken_by=["pass"]'},
    "`costs` must be a list of names": {'costs=["cost"]': 'costs="cost"'},
    'unknown column "point". Did you mean "points"': {'better=["points"': 'better=["point"'},
    '"cost" is named twice': {'better=["points"': 'better=["cost"'},
    'the column "name" holds text': {'better=["points"': 'better=["name"'},
    "add `of`": {"    levers=": SIDES.format('["red", "blue"]')},
    "a list of different words": {"    levers=": SIDES.format('"table"')},
    "would always win": {"    levers=": SIDES.format('["table"]')},
    "For 40%, write 0.4": {"    levers=": SIDES.format('["table"], target=40')},
}
SORTED = 'sorted(setup.sheets["cards"].rows, key=lambda row: row["name"]), strict'
CONTRADICTED = {
    "offered 0, which is none of the declared actions": {'Action("pass", PASS': 'Action("pass", 7'},
    'could be "pass" or "rest"': {'"passes"),': '"passes"), eh.Action("rest", PASS),'},
    "though both were on the side": {
        "    levers=": SIDES.format('["a", "b"], lambda s, r, seat: 0')
    },
    "Give its SheetSpec a `numbering`": {'setup.sheets["cards"].rows, strict': SORTED},
    '"cost" of the sheet "cards" is declared to matter': {'row["cost"]': "3"},
    '"Bakers" was given, and `of` says "Dyers"': {
        "give=give_faction": "give=give_faction, of=lambda state, rules, seat: 2"
    },
    "`start` undoes `give`": {
        "rules, deal)\n": "rules, deal); eh.clear(state.coins); eh.clear(state.income)\n"
    },
}


@pytest.mark.parametrize("message", WRONG)
def test_a_wrong_declaration(here, message):
    with pytest.raises(evenhand.InputError, match=message):
        evenhand.conform(guilds(here, WRONG[message]))


@pytest.mark.parametrize("message", CONTRADICTED)
def test_a_contradicted_declaration(here, message):
    game = guilds(here, CONTRADICTED[message])
    with pytest.raises(evenhand.RunError, match=message):
        evenhand.conform(game, games=2, set={"players": 2})


def test_what_is_not_for_sale_must_not_be_offered(here):
    game = guilds(here, {'copies="copies",': 'group="name", not_for_sale=["Stall"],'})
    with pytest.raises(evenhand.RunError, match='"buys Stall" was offered'):
        evenhand.conform(game, games=1, set={"players": 2})


def test_right_declarations_pass(here):
    checks = evenhand.conform(guilds(here), games=1, set={"players": 3})
    for part in ("`actions`", "`assignments`", "`components`", "as declared"):
        assert [result for check, result in checks.items() if part in check] == ["passed"]
    checks = evenhand.conform(written(here, TEAMS), games=2)
    assert [result for check, result in checks.items() if "`sides`" in check] == ["passed"]
