"""One source in two modes. Plain Python says what each statement should do."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import evenhand
from sim.engine.match import PlainMatch
from sim.warnings import gathered
from tests.own_code.kernels import GAME, match_of, plain_twin, scores, write_game

FIRST_LINE = GAME.splitlines().index("{statements}") + 1

ALIKE = """
eh.shuffle(s.die, s.deck, 3)
eh.shuffle(s.die, s.grid, 3)
eh.shuffle(s.die, s.a, 2)
eh.copy(s.top, s.deck[s.x]); eh.copy(s.grid[0], s.b); eh.clear(s.deck[0])
s.y += sum(s.a[:2]) + max(s.b[1:]) + eh.below(s.die, -5) + (2 in s.a) + s.y // 2 + s.y % 3
for value in s.a[:2]: s.y += value
for card in s.deck: card.value += s.a[-1]
s.a[0:2] = s.a[1:3]
s.b[0], s.b[1] = s.b[1], s.b[0]
s.flag = s.x > 1; s.flags[0] = s.flag; s.flags[1] = 0
row = s.grid[1]; row[0] = first(s.b)
weights = np.zeros(3); weights[1:] += 2; s.real = (weights * 2 + 1).sum()
""".strip().splitlines()

IN_DOUBT = """
s.a, s.b = s.b, s.a
s.deck[0] = s.deck[1]
s.grid[0] = s.a
s.top = s.deck[2]
s.deck[0:2] = s.deck[1:3]
whole = s.a[:]; whole[0] = 5
before = s.a[:]; s.a[0] = 9; s.x = before[0]
for at, value in enumerate(s.b[:2]): s.b[1] = value
eh.shuffle(s.die, s.a[1:], 2)
card = s.deck[0]; mix_decks(s); s.x = card.value
marks = s.top.marks; eh.clear(s.top); marks[0] = 1
s.x = len(s.a + s.b)
row = first(s.grid); s.x = len(row * 2)
s.x = 1 if s.a[:1] else 0
s.flag = s.x
s.flags[0] = s.y
s.x = ~s.flag
s.x = s.flags[0] - s.flags[1]
s.real = s.y**-1
eh.copy(s.top.marks, s.a)
""".strip().splitlines()


def test_what_compiles_plays_as_plain_python_does(here):
    with gathered() as warnings:
        match = match_of(write_game(here, *ALIKE))
    assert not warnings and not isinstance(match, PlainMatch)
    assert scores(match) == scores(plain_twin(match))


def test_each_line_that_might_play_otherwise_is_named_and_the_game_stays_plain(here):
    with gathered() as warnings:
        match = match_of(write_game(here, *IN_DOUBT))
    assert isinstance(match, PlainMatch)
    named = {re.search(r"line (\d+): .* The line is: (.*)", it).groups() for it in warnings}
    assert named == {(str(at), line) for at, line in enumerate(IN_DOUBT, FIRST_LINE)}


def test_a_game_that_works_only_compiled_still_plays(cli, here):
    write_game(here, "s.a = s.b", "s.x = (s.a * 2).sum()")
    done = cli("run", "game.py", "--games", 2)
    said = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert "The line is: s.a = s.b" in said and "works only compiled" in said


def filled(template, *parts):
    return st.tuples(*parts).map(lambda chosen: template.format(*chosen))


def any_of(words):
    return st.sampled_from(words.split())


INDEX = any_of("0 1 2 -1 s.x s.x+1")
ROW = any_of("s.a s.b row") | filled("s.grid[{}]", INDEX)
CARD = any_of("s.top card") | filled("s.deck[{}]", INDEX)
NUMBER = filled("{}[{}]", ROW, INDEX) | filled("{}.value", CARD) | filled("{}.marks[0]", CARD)
VALUE = NUMBER | any_of("5 s.y//s.x s.y%4 eh.below(s.die,6) eh.below(s.unseeded,6)")
WRITES = st.one_of(
    filled("{} {} {}", NUMBER, any_of("= += -="), VALUE),
    filled("{0}, {1} = {1}, {0}", NUMBER, NUMBER),
    filled("eh.shuffle(s.die, {}, {})", ROW | any_of("s.deck s.grid"), any_of("2 3 3+s.x")),
    *(filled("eh.copy({}, {})", kind, kind) for kind in (ROW, CARD)),
    filled("eh.clear({})", ROW | CARD | any_of("s.deck s.grid")),
    filled("row = {}", ROW),
    filled("card = {}", CARD),
    filled("for item in {}: s.y += item", ROW),
)
RISKS = st.one_of(
    *(filled("{} = {}", kind, kind) for kind in (ROW, CARD)),
    *(filled("{0}, {1} = {1}, {0}", kind, kind) for kind in (ROW, CARD)),
    filled("part = {}[:]; {}; s.y += part[0]", ROW, filled("{} = 9", NUMBER)),
    filled("{} = 1", any_of("s.why card.valeu")),
    filled("{} = s.y / 2", NUMBER),
)


def same_or_refused(folder, statements):
    statements = ["row, card = s.a, s.top", *statements]
    try:
        match = match_of(write_game(folder, *statements))
    except evenhand.InputError as error:
        at, _, line = str(error).splitlines()[0].partition(", line ")[2].partition(": ")
        assert line == statements[int(at) - FIRST_LINE]
        assert " / 2" in line or "why" in line or "valeu" in line
    else:
        assert scores(match) == scores(plain_twin(match))


KERNELS = st.tuples(st.lists(WRITES, min_size=3, max_size=6), st.lists(RISKS, max_size=1)).flatmap(
    lambda both: st.permutations(both[0] + both[1])
)


@pytest.mark.parametrize("examples", [4, pytest.param(150, marks=pytest.mark.slow)])
def test_any_kernel_plays_alike_or_is_refused_at_its_line(examples, here, monkeypatch):
    monkeypatch.setenv("EVENHAND_CACHE_DIR", str(here))

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(KERNELS)
    def holds(statements):
        same_or_refused(here, statements)

    holds()


def test_a_shuffle_past_the_end_is_an_error_at_its_line(cli, here):
    write_game(here, "eh.shuffle(s.die, s.a, 4)")
    done = cli("run", "game.py")
    assert done.returncode == 4
    assert "more items than the list has" in done.stderr
    assert f"line {FIRST_LINE}: eh.shuffle(s.die, s.a, 4)" in done.stderr


def test_conform_fails_a_line_in_doubt_only_if_it_does_play_otherwise(cli, here):
    write_game(here, "s.a, s.b = s.b, s.a")
    done = cli("conform", "game.py")
    assert done.returncode == 4 and "s.a, s.b = s.b, s.a" in done.stderr
    write_game(here, "s.a = s.b")
    assert cli("conform", "game.py").returncode == 0


def test_a_number_that_wraps_round_is_refused_at_its_line(cli, here):
    line = "s.y = (s.x + 9) * 2**62 % 1001"
    write_game(here, line)
    for command, status in (("run", 2), ("conform", 4)):
        done = cli(command, "game.py")
        assert done.returncode == status
        assert f"line {FIRST_LINE}: {line}" in done.stderr


def test_a_strategy_in_doubt_stays_plain_and_one_that_plays_otherwise_is_refused(cli, here):
    bot = "import evenhand\n{}\ndef bot(view):\n    {}\n    return int(view.turn_total > limit)"
    sliced = "old = view.banked[:]; view.banked[0] = 999; limit = min(old[0], 15)"
    run = ("run", "pig", "--set", "strategies=bot.py:bot", "--games", 20, "--out")
    for out, mark in (("plain", ""), ("compiled", "@evenhand.kernel")):
        (here / "bot.py").write_text(bot.format(mark, sliced))
        done = cli(*run, out)
    assert "the strategy is played as plain Python" in " ".join(done.stdout.split())
    seats = [evenhand.open_run(out).table("seats") for out in ("plain", "compiled")]
    assert seats[0].equals(seats[1])
    (here / "bot.py").write_text(bot.format(mark, "limit = (view.seat + 4) * 2**62 // 2**60"))
    done = cli(*run, "wrapped")
    assert done.returncode == 2 and "bot.py, line 3" in done.stderr


def test_all_that_never_compiles_is_listed_at_once(cli, here):
    lines = ["s.flag = any(s.flags)", "s.y = sum(it for it in s.a)", "own = eh.Stream()"]
    write_game(here, *lines)
    done = cli("run", "game.py")
    assert done.returncode == 2
    assert all(f"line {at}: {line}" in done.stderr for at, line in enumerate(lines, FIRST_LINE))


@pytest.mark.parametrize(
    ("line", "message", "conforms"),
    [
        ("s.top.valeu = 1", 'Did you mean "value"?', False),
        ("if s.x > 99: s.deck[0].vaule = 1", 'Did you mean "value"?', False),
        ("s.x = s.y / 2", 'a fraction in "x"', False),
        ("s.grid[1][2] = s.y / 2", 'a fraction in "grid"', False),
        ("s.x = eh.below(s.unseeded, 6)", "never seeded", False),
        ("eh.shuffle(eh.Stream(), s.a, 3)", "never seeded", False),
        ("eh.seed(s.die, 42); s.x = eh.below(s.die, 6)", "same numbers in different deals", True),
    ],
)
def test_a_plain_game_with_a_likely_mistake_plays_with_a_warning(
    cli, here, line, message, conforms
):
    write_game(here, line, mark="")
    done = cli("run", "game.py", "--games", 4)
    said = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert message in said and f"line {FIRST_LINE}: " in said and line in said
    assert (cli("conform", "game.py").returncode == 0) == conforms


def test_a_plain_game_may_share_its_lists_without_a_word(cli, here):
    write_game(here, *IN_DOUBT[:6], "s.real = s.y / 2; s.x = 4 / 2", mark="")
    assert "line" not in cli("run", "game.py", "--games", 4).stdout


@pytest.mark.parametrize("allows", ["", "allows=lambda s, rules, action: True, "])
def test_a_game_that_lists_no_actions_is_told_so(cli, here, allows):
    source = write_game(here, "pass", mark="").read_text().replace("eh.offer(legal, 0)", "pass")
    (here / "game.py").write_text(source.replace("legal=legal, ", f"legal=legal, {allows}"))
    done = cli("run", "game.py")
    assert done.returncode == 4 and "the game listed no actions" in done.stderr
