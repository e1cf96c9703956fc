"""The answers to a designer's questions, against closed forms, raw rows and planted faults."""

import re

import polars as pl
import pytest

import evenhand
from reports.measure.folder import RunFolder
from reports.questions import FINE, PROBLEM
from reports.run_report.answers import answers_for
from reports.spyfall import QUESTIONS

STUDIES = [question.key for question in QUESTIONS if question.key != "model"]


@pytest.fixture
def ask(here):
    """Play a study, as text or by name, and give its last answer, or the one with this key."""

    def answer(study, games, key=None, **settings):
        if "\n" in study:
            (here / "study.toml").write_text(f'game = "spyfall"\n{study}', encoding="utf-8")
            study = "study.toml"
        out = here / f"run {len(list(here.iterdir()))}"
        evenhand.run(study, games=games, out=out, jobs=1, set=settings)
        answer.folder = out
        answers = {question.key: it for question, it in answers_for(RunFolder(out))}
        return answers.get(key) if key else list(answers.values())[-1]

    return answer


def judgements(answer):
    return {finding.key: finding.judgement for finding in answer.findings}


def problems(answer):
    return {it.key: it for it in answer.findings if it.judgement.status == PROBLEM}


def agrees(estimate, truth):
    return not estimate.at(0.9999).differs_from(truth) and estimate.margin < 0.15


def rows(folder, table):
    return pl.read_parquet(folder / table).join(pl.read_parquet(folder / "cells"), on="cell")


def caught_by_chance(players):
    return (players - 1) ** -(players - 1)


def test_mute_tables_at_each_player_count(ask):
    answer = ask("spyfall/players", 600, strategies="mute", **{"rules.minutes": 1})
    for players in range(3, 9):
        for estimate in judgements(answer)[f"sides.{players}"].estimates.values():
            assert agrees(estimate, 1 - caught_by_chance(players))
    assert set(problems(answer)) == {f"sides.{players}" for players in range(4, 9)}
    assert {it.group for it in answer.findings} == {"sides"}
    text = " ".join(answer.sentences)
    assert "At all three tables, the spy wins more often with 8 players than with 3." in text
    assert "with 6 players: at all three tables, staying hidden." in text
    assert text.count("at all three tables, 3 players come nearest. With these players six is") == 2


def test_the_roles_at_a_mute_table_of_three(ask):
    answer = ask("spyfall/roles", 3000, strategies="mute", players=3, **{"rules.minutes": 1})
    # The spy scores 2 three times in four, and otherwise each agent scores 1.
    assert agrees(judgements(answer)["roles"].estimate, 3 / 2 - 1 / 4)
    assert agrees(judgements(answer)["dealer"].estimate, 0)
    assert judgements(answer)["dealer"].status == FINE
    assert problems(answer)["roles"].fault.startswith("The spy card is worth more")
    # So the spy ends a round 2 ahead or 1 behind, and the card explains the mean of that.
    explained = (5 / 4) ** 2 / (3 / 4 * 4 + 1 / 4 * 1)
    told = re.search(r"all three tables, ([\d.]+)%|casual table, ([\d.]+)%", answer.sentences[2])
    assert float(told[1] or told[2]) == pytest.approx(100 * explained, abs=2)


def test_the_card_decides_all_when_the_spy_always_wins(ask):
    answer = ask(
        'players = 8\nstrategies = "mute"\nrules = {minutes = 1, rounds = 2}', 3000, "roles"
    )
    assert re.search(r"casual table, (100|99\.9)", answer.sentences[2])
    # In two rounds, one spy card wins half the game, for someone else has the other.
    assert "never, 0%; once, 50%; twice, 100%." in answer.sentences[3]


@pytest.mark.parametrize(("points", "fault"), [(6, None), (12, "The spy card is worth less")])
def test_unfair_points_are_found_and_fair_ones_are_not(ask, points, fault):
    rules = {"rules.minutes": 1, "rules.points_timeout_caught": points}
    answer = ask("spyfall", 3000, "roles", players=3, strategies="mute", **rules)
    assert agrees(judgements(answer)["roles"].estimate, 3 / 2 - points / 4)
    if fault is None:
        assert judgements(answer)["roles"].status == FINE
    else:
        finding = problems(answer)["roles"]
        assert finding.fault.startswith(fault)
        assert finding.remedies[0].changes["rules.points_timeout_missed"] == 4


def test_no_location_stands_out_when_nobody_talks(ask):
    study = 'players = 3\nstrategies = "mute"\nrules.minutes = 1\naudit.location = 0'
    answer = ask(study, 2000, "locations")
    assert len(answer.findings) == 30
    assert "No location clearly differs" in answer.sentences[1]
    assert not problems(answer)


def plant(here, name, topics):
    """An expansion of one location, which these topics suit."""
    roles = ",".join(f"role_{number}" for number in range(1, 8))
    (here / "place.csv").write_text(f"name,{roles}\n{name},a,b,c,d,e,f,g\n", encoding="utf-8")
    fits = "".join(f'"{topic}",3\n' for topic in topics)
    (here / "fits.csv").write_text(f"topic,{name}\n{fits}", encoding="utf-8")
    return {
        "components.locations": ["bundled", "place.csv"],
        "components.topics": ["bundled", "fits.csv"],
    }


def test_a_location_with_topics_all_its_own_gives_itself_away(ask, here):
    name = "<b>Faro ñ $5 $6"
    sheets = plant(here, name, [f"lamp {number}" for number in range(30)])
    answer = ask("spyfall/giveaways", 3000, **sheets)
    finding = max(problems(answer).values(), key=lambda it: it.judgement.excess())
    assert (finding.fault, finding.about) == (f"{name} gives itself away", [name])
    assert f"at all three tables: {name}" in answer.sentences[1]

    rounds = rows(ask.folder, "rounds").filter(pl.col("rules.table") == "casual")
    early = ((rounds["ending"] == "guess_right") & (rounds["seconds"] <= 120)).to_numpy()
    there = (rounds["location"] == name).to_numpy()
    gap = early[there].mean() - early[~there].mean()
    assert finding.judgement.estimates["casual"].value == pytest.approx(gap)
    seen = finding.example
    assert f"guesses: {name}." in evenhand.replay(seen.folder, seen.game, cell=seen.cell)


def test_a_location_where_every_bluff_sounds_wrong_favours_the_agents(ask, here):
    answer = ask("spyfall", 3000, "locations", **plant(here, "Void", ["nothing"]))
    assert problems(answer)["location.Void"].fault == "Void favours the agents"
    assert "location.Void" in problems(answer) and "stand-in" in answer.sentences[-1]


def test_more_time_changes_nothing_at_a_mute_table(ask):
    answer = ask("spyfall/minutes", 200, strategies="mute", players=3)
    assert "time-outs from 100% to 100%" in answer.sentences[1]
    assert "really played from 8.0 to 15.0" in answer.sentences[1]
    assert (
        answer.sentences[2]
        == "At all three tables, more time makes no clear difference to who wins."
    )


def agents_wins(folder, key):
    rounds = rows(folder, "rounds").filter(pl.col("rules.table") == "casual")
    return dict(rounds.group_by(key).agg(1 - pl.col("spy_won").mean()).iter_rows())


def test_the_best_limit_is_the_one_at_which_agents_won_most(ask):
    answer = ask("spyfall/telling", 300)
    wins = agents_wins(ask.folder, "strategies.bayesian.telling")
    best = max(wins, key=wins.get)
    assert 0 < best < 1
    assert f"more than {best:.0%} of the locations" in answer.sentences[0]
    assert "lose by being too vague and by being too telling" in answer.sentences[2]


def test_accusing_is_compared_with_never_accusing(ask):
    answer = ask("spyfall/accusing", 300)
    wins = agents_wins(ask.folder, "case")
    never, best = wins.pop("never"), max(wins, key=wins.get)
    assert f"never accuse win {never:.0%} of rounds" in answer.sentences[0]
    assert f"accusing {best}, with {wins[best]:.0%}: a change of +" in answer.sentences[0]


def test_accusing_is_not_called_best_where_it_only_loses(ask):
    """Against a spy who never guesses, waiting costs nothing."""
    blindly = 'name = "threshold", suspicion = 0.0, vote = "follow"'
    cases = "".join(
        f'[[sweep.cases]]\nname = "{name}"\nstrategies = [{{ {how}, spy_guess = "never" }}]\n'
        for name, how in (("never", 'name = "never"'), ("blindly", blindly))
    )
    sweep = '[sweep]\n"rules.table" = ["casual"]\n'
    answer = ask(f'question = "accusing"\nplayers = 4\n{sweep}{cases}', 200)
    wins = agents_wins(ask.folder, "case")
    assert wins["blindly"] < wins["never"]
    assert "Those who accuse did best by accusing blindly" in answer.sentences[0]
    assert answer.figures[0].title.startswith("Of those who accuse")


def test_a_wasted_accusation_is_compared_with_usual_play(ask):
    answer = ask("spyfall/wasted_accusation", 400)
    wins = agents_wins(ask.folder, "case")
    for trick in ("careful", "plain", "surprise"):
        gain = judgements(answer)[f"waste_wins.{trick}"].estimates["casual"]
        assert gain.value == pytest.approx(wins[trick] - wins["usual play"])
    assert {it.group for it in answer.findings} == {"waste"}
    finding = problems(answer)["waste_wins.surprise"]
    mended = ask("spyfall/wasted_accusation", 400, **finding.remedies[0].changes)
    assert not problems(mended)
    assert "These games already let the spy guess after a failed accusation." in mended.sentences


@pytest.mark.parametrize("key", STUDIES)
def test_one_game_proves_nothing_and_every_answer_states_its_assumptions(ask, key):
    answer = ask(f"spyfall/{key}", 1, **{"rules.attention": 0.5})
    assert not problems(answer)
    assert not re.search("Clearly|no hole|not the best", " ".join(answer.sentences))
    assert "the talk is a model" in answer.sentences[-1]
    assumed = answer.grids[-1]
    assert list(assumed.header[1:]) == ["novice", "casual", "sharp"]
    assert [row[1:] for row in assumed.rows[:2]] == [["4", "6", "8"], ["0.5"] * 3]


@pytest.mark.parametrize("key", STUDIES)
def test_a_study_that_sweeps_something_else_gets_no_answer(ask, key):
    study = f'question = "{key}"\n[sweep]\n"rules.rounds" = [1, 2]'
    assert ask(study, 2, key) is None
