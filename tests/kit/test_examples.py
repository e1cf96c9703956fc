"""The examples, and a fifth game, used as a designer would use them."""

import re
from pathlib import Path

import numpy as np
import pytest

import evenhand
from evenhand import kit
from evenhand._commands.new import EXAMPLES
from sim.catalog import find_game
from sim.declared.rows import find_row
from sim.engine import Legal, listed
from sim.engine.actions import action_of
from tests.docs import ROOT, blocks
from tests.kit.dominion import our_games, pyminion_games
from tests.kit.examples import example, example_match
from tests.tables import fixtures

LINES = {"deckbuilder": 120, "bluff": 100, "draft": 100, "coop": 80}
PAGE = (ROOT / "docs/card-games.md").read_text(encoding="utf-8")
TRICKS = Path(__file__).with_name("tricks.py")


def conforms(cli, study, *flags):
    done = cli("conform", study, "--games", 1, "--json", *flags)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", LINES)
def test_a_new_example_is_short_compiled_and_conforms(name, cli, here):
    assert cli("new", name, "mine").returncode == 0
    lines = (here / "mine/game.py").read_text(encoding="utf-8").splitlines()
    assert len([line for line in lines if line.strip()]) <= LINES[name]
    assert find_game("mine/game.py").is_compiled
    assert 'game = "game.py"' in (here / "mine/study.toml").read_text(encoding="utf-8")
    for file in ("game.py", "cards.csv"):
        assert (here / "mine" / file).read_bytes() == (EXAMPLES / name / file).read_bytes()
    conforms(cli, EXAMPLES / name / "game.py")  # the same file, which other tests compile too


def test_new_overwrites_nothing_and_offers_the_nearest_example(cli, here):
    (here / "cards.csv").write_text("mine")
    assert cli("new", "draft").returncode == 2
    assert [path.name for path in here.iterdir()] == ["cards.csv"]
    assert 'Did you mean "deckbuilder"?' in cli("new", "deck-builder").stderr


def test_a_fifth_game_needs_only_the_manual(cli):
    used = set(re.findall(r"\bkit\.(\w+)", TRICKS.read_text(encoding="utf-8")))
    assert used <= set(kit.__all__)
    conforms(cli, TRICKS)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def start(state, rules)", "def start(state, rules, deal)", "of (state, rules). The kit"),
        ("def apply(state, rules, action)", "def apply(state, action)", "(state, rules, action)."),
        ("points", "prizes", "give the game `score`"),
        ("range(2, 4)", "range(2, 5)", "State.players: the list has too few places"),
    ],
)
def test_a_newcomers_slip_is_named_once_before_any_game(cli, here, old, new, said):
    for block in blocks("docs/card-games.md"):
        if block.title:
            (here / block.title).write_text(block.text.replace(old, new))
    done = cli("conform", "auction.py")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and said in done.stderr


def test_the_manual_names_all_that_is_public():
    assert [name for name in kit.__all__ if not re.search(rf"(`|kit\.){name}\b", PAGE)] == []


def test_the_deckbuilder_plays_as_pyminion_does():
    pytest.importorskip("pyminion")
    ours, theirs = our_games(10_000), pyminion_games(500)
    error = np.hypot(*(rows.std(axis=0) / len(rows) ** 0.5 for rows in (ours, theirs)))
    assert (abs(ours.mean(axis=0) - theirs.mean(axis=0)) < 3 * error).all()


class Turn:
    """The first seat's turn in a three-player deck-builder, with a hand of our choosing."""

    def __init__(self, *hand):
        self.game = example("deckbuilder")
        self.rules = example_match("deckbuilder", *["big_money"] * 3, plain=True).rules
        self.state = self.game.state(round=1)
        self.game.start(self.state, self.rules, 1)
        self.me = self.state.players[0]
        for zone in (self.me.hand, self.me.in_play, self.me.deck):
            kit.move_all(zone, self.me.discards)
        for name in [*hand, *["Duchy"] * 6]:  # which pay nothing when drawn
            is_held = len(self.me.hand) < len(hand)
            kit.move(self.state.supply, self.me.hand if is_held else self.me.deck, self.card(name))
        self.me.actions, self.me.coins = 1, 0

    def card(self, name):
        return find_row(self.rules, "cards", name, "card")

    def do(self, verb, name):
        (kind,) = (action.number for action in self.game.actions if action.name == verb)
        legal = Legal()
        self.game.legal(self.state, self.rules, legal)
        assert action_of(kind, self.card(name)) in listed(legal)
        self.game.apply(self.state, self.rules, action_of(kind, self.card(name)))


@pytest.mark.parametrize(
    ("name", "cards", "actions", "buys", "coins"),
    [
        ("Smithy", 3, 0, 0, 0),
        ("Village", 1, 2, 0, 0),
        ("Market", 1, 1, 1, 1),
        ("Laboratory", 2, 1, 0, 0),
        ("Witch", 2, 0, 0, 0),
        ("Festival", 0, 2, 1, 2),
        ("Woodcutter", 0, 0, 1, 2),
        ("Council Room", 4, 0, 1, 0),
        ("Bazaar", 1, 2, 0, 1),
        ("Worker's Village", 1, 2, 1, 0),
    ],
)
def test_each_card_gives_what_is_printed_on_it(name, cards, actions, buys, coins):
    turn = Turn(name, "Smithy")
    turn.do("plays", name)
    me = turn.me
    assert (len(me.hand) - 1, me.actions, me.buys - 1, me.coins) == (cards, actions, buys, coins)
    others = [(len(other.hand), other.points) for other in turn.state.players[1:3]]
    assert others == [(5 + (name == "Council Room"), 3 - (name == "Witch"))] * 2


def test_the_last_curse_goes_to_the_next_player_and_three_empty_piles_end_the_game():
    turn = Turn("Witch", "Gold")
    for name, left in (("Curse", 1), ("Village", 1), ("Market", 0)):
        while kit.count(turn.state.supply, turn.card(name)) > left:
            kit.move(turn.state.supply, turn.me.discards, turn.card(name))
    turn.do("plays", "Witch")
    assert [player.points for player in turn.state.players[:3]] == [3, 2, 3]
    assert not turn.state.outcome
    turn.do("buys", "Village")
    assert turn.state.outcome == evenhand.FINISHED
    assert [turn.game.wins(turn.state, turn.rules, seat) for seat in range(3)] == [0, 0, 1]


def test_harder_levels_are_won_less():
    def share(level):
        match = example_match("coop", *["careful"] * 3, level=level)
        return match.play(fixtures(500), 1).results["won"][:, 0].mean()

    assert share("easy") > share("normal") + 0.1 > share("hard") + 0.2


def test_row_order_changes_no_game_and_a_replay_reads_as_words(cli, here):
    heading, *rows = (EXAMPLES / "bluff/cards.csv").read_text().splitlines()
    stories = []
    for out, order in (("as_written", rows), ("reversed", rows[::-1])):
        (here / "cards.csv").write_text("\n".join([heading, *order]))
        flags = ["--set", "components.cards=cards.csv", "--games", 8, "--jobs", 1, "--out", out]
        assert cli("run", EXAMPLES / "bluff/game.py", *flags).returncode == 0
        stories.append(cli("replay", out, 3).stdout)
    assert stories[0] == stories[1]
    assert re.search(r"Seat 1 \(counter\) plays \w+.*\.\n    table: deck of \d+", stories[0])


def test_a_new_row_needs_only_its_name_cost_and_effect(cli, here):
    (here / "more.csv").write_text("name,cost,plays_as\nOracle,2,when played: draww 2\n")
    game, sheets = EXAMPLES / "deckbuilder/game.py", 'components.cards=["bundled", "more.csv"]'
    command = ["run", game, "--games", 2, "--jobs", 1, "--set", sheets]
    error = cli(*command).stderr.replace("\n", " ")
    assert 'row 2 (Oracle), column plays_as: "draww 2" is not an effect' in error
    assert 'The nearest is "draw 2".' in error
    assert cli(*command, "--set", "cards.Oracle.plays_as=draw 2", "--out", "run").returncode == 0
    assert "Oracle x10" in cli("replay", "run", 0).stdout
