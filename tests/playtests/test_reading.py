import json

import pandas as pd
import polars as pl
import pytest

from reports.playtests.log import Expected, read_log
from reports.playtests.results import Winning, settled
from sim.errors import InputError

GAME = Expected(["Sky Port"], range(2, 5), 4, dealt={"faction": ["Orcs", "Elves", "Trolls"]})
TWO_GAMES = [([(1, 30, False), (2, 41, True)], 9), ([(1, 25, True), (2, 7, False)], 11)]


@pytest.fixture
def read(tmp_path):
    def read(text, winning=Winning(), game=GAME, name="log.csv", **columns):  # noqa: B008
        if isinstance(text, str):
            (tmp_path / name).write_text(text.replace("|", "\n"), encoding="utf-8")
        source = name if isinstance(text, str) else text
        log = settled(read_log(source, tmp_path, game, columns), winning)
        assert "zelda" not in repr(log).lower()
        return log

    return read


def results(log):
    return [
        (sorted((it.seat, it.score, it.won) for it in game.players), game.rounds)
        for game in log.games
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Name,Seat,VP,Won,Rounds|1,Zelda,1,30,,9|1,Bo,2,40+1,x,9"
        "|2,Bo,1,25,x,11|2,Zelda,2,7,,11",
        "My games|Play #;Order;Points;Rank;Rounds|"
        "a1;2nd;41;1;9|;1st;30;2;|a2;1st;25;1;11|;2nd;7;2;",
        "Date,Who,First player,Score,Rounds|1 May,Zelda,yes,30,9|1 May,Bo,,41,|1 May,Bo,yes,25,11"
        "|1 May,Zelda,,7,",
        "Game,Player,Seat,Score,Winner,Rounds|1,Zelda,1,30,Bo,9|2,Bo,1,25,Bo,11|1,Bo,2,41,Bo,9"
        "|2,Zelda,2,7,Bo,11",
        "Players,P1,P2,P3,Winner,Rounds|2,30,41,0,2,9|2,25,7,-,1,11|Average,27,24,,,10",
        "Player 1,Score 1,Player 2,Score 2,Winner,Rounds|Zelda,30,Bo,41,bo,9"
        "|Zelda,25,Bo,7,Zelda,11",
        "Player 1,Score 1,Player 2,Score 2,Starter,Rounds|Bo,41,Zelda,30,Zelda,9"
        "|Bo,25,Zelda,7,Bo,11",
        "seat_1_score,seat_2_score,rounds|30,41,9|25,7,11",
    ],
)
def test_the_same_games_however_they_are_kept(read, text):
    log = read(text)
    assert (results(log), log.skipped) == (TWO_GAMES, [])


@pytest.mark.parametrize("frame", [pl.DataFrame, pd.DataFrame])
def test_a_frame_is_a_log(read, frame):
    columns = {"game": [0, 0, 1, 1], "seat": [1, 2, 1, 2], "score": [30, 41, 25, 7]}
    columns |= {"win": [0.0, 1.0, 1.0, 0.0], "rounds": [9, 9, 11, 11]}
    assert results(read(frame(columns))) == TWO_GAMES


def test_columns_that_are_headed_by_names(read):
    log = read("Date,Zelda,Bo,Cy,Winner|1 May,3,9,,Bo|2 May,8,2,5,Zelda")
    assert [[(it.seat, it.score, it.won) for it in game.players] for game in log.games] == [
        [(None, 3, False), (None, 9, True)],
        [(None, 8, True), (None, 2, False), (None, 5, False)],
    ]


def test_winners_alone(read):
    log = read('Players,Winner|3,1|3,"1, 3"|2,Seat 2')
    assert [[it.won for it in game.players] for game in log.games] == [
        [True, False, False],
        [True, False, True],
        [False, True],
    ]


def test_a_column_is_corrected_by_heading_or_letter(read):
    text = "Game,Seat,Total,Gold,Laps|1,1,0,30,9|1,2,0,41,9|2,1,0,25,11|2,2,0,7,11"
    assert "columns D and E went unread" in read(text).warnings[0]
    assert results(read(text, gold="score", E="rounds")) == TWO_GAMES
    with pytest.raises(InputError, match='Did you mean "score"'):
        read(text, gold="scroe")
    with pytest.raises(InputError, match="from A to E"):
        read(text, silver="score")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Chess,2,5,3,,1,4,", "another title"),
        ("Sky Port,2,5,3,,1,4,abandoned after an hour", "not finished"),
        ("Sky Port,2,,,,,,", "no result"),
        ("Sky Port,7,5,3,1,1,4,", "the game is for 2 to 4"),
        ("Sky Port,2,5,3,1,1,4,", "but lists 3"),
        ("Sky Port,2,5,3,,3,4,", "seat that it does not have"),
        ("Sky Port,2,5,3,,2,4,", "does not have the best score"),
        ("Sky Port,2,Zelda,3,,1,4,", "not a number"),
        ("Sky Port,2,5,3,,1,-4,", "less than 1"),
    ],
)
def test_what_is_skipped_and_why(read, row, reason):
    header = "Game,Players,P1 score,P2 score,P3 score,Winner,Rounds,Notes"
    log = read(f"{header}|Sky Port (v3),2,5,3,,1,4,Zelda abandoned her plan|{row}")
    assert len(log.games) == 1
    assert [(it.where, reason in it.reason) for it in log.skipped] == [("row 3", True)]


def test_an_unticked_game_is_a_loss_where_the_table_can_lose(read):
    together = Winning(always_has_winner=False, is_individual=False, is_cooperative=True)
    for text in ("Game,Player,Won|1,A,x|1,B,x|2,A,|2,B,", "Players,Result|2,won|2,lost"):
        assert [game.players[0].won for game in read(text, together).games] == [True, False]


def test_a_round_goes_to_the_side_that_won_it(read):
    sides = ("spy", "agents")
    game = Expected(["Moles"], range(3, 9), 6, dealt={"side": sides}, sides_last_a_round=True)
    winning = Winning(sides=sides, sides_last_a_round=True)
    for text in (
        "Players,Winner|3,The spy|3,agent",
        "Round,Player,Role,Won|1,A,Spy,x|1,B,Cook,|1,C,Maid,|2,A,Spy,|2,B,Cook,x|2,C,Maid,x",
    ):
        assert [it.winning_side for it in read(text, winning, game).games] == ["spy", "agents"]


def test_an_export_of_bg_stats(read):
    def play(game, *scores, **more):
        return {"gameRefId": game, "playerScores": list(scores), **more}

    first = {"score": "20+10", "startPlayer": True, "winner": False, "role": "orc"}
    plays = [
        play(7, {"score": "41", "winner": True, "role": "Zelda"}, first, rounds=9),
        play(8, first, first),
        play(7, first, {"score": "1"}, ignored=True),
        play(7, {"score": 7, "seatOrder": 2}, {"score": 25, "seatOrder": 1}, rounds=11),
    ]
    games = [{"id": 7, "name": "Sky Port"}, {"id": 8, "name": "Zelda"}]
    log = read(json.dumps({"games": games, "plays": plays}), name="plays.json")
    assert results(log) == TWO_GAMES
    assert [it.dealt for it in log.games[0].players] == [{}, {"faction": "Orcs"}]
    assert [it.where for it in log.skipped] == ["play 2", "play 3"]
    for text in ('{"games": [', "[1]"):
        with pytest.raises(InputError, match="Export it again"):
            read(text, name="plays.json")
