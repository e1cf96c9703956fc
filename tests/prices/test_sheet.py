"""What is read from a sheet alone: twins and dominance."""

from hypothesis import given
from hypothesis import strategies as st

from reports.any_game.components.likeness import dominated_pairs, twins_among, without_new_pairs
from reports.any_game.components.prices.appraisal import Appraisal, believable, in_order
from reports.any_game.components.stock import Component, stock
from reports.measure.intervals import Span
from sim.declared import Components
from sim.declared.stored import declared_in
from sim.store.facts import facts_of
from sim.study import load_study, plan_of

KIND = Components(
    "card",
    "cards",
    costs=["wood", "stone"],
    better=["points"],
    worse=["upkeep"],
    copies="copies",
    group="deck",
    aside=["artist"],
)
USUAL = {"deck": "a", "wood": 3, "stone": 1, "points": 2, "upkeep": 1, "power": "", "copies": 1}
SMALL = st.integers(0, 4)


def card(name, **values):
    return Component(KIND, name, {"name": name, "artist": name.lower(), **USUAL, **values})


def sheet_of(rows):
    return [card(f"C{at}", wood=row[0] + 2, points=row[1]) for at, row in enumerate(rows)]


def test_a_card_is_dominated_only_by_one_of_its_deck_that_is_no_worse_in_anything():
    for better in ({"wood": 2}, {"points": 3}, {"upkeep": 0}, {"stone": 0, "copies": 9}):
        assert dominated_pairs([card("A", **better), card("B")]) == {("A", "B")}
    unlike = [{"deck": "b"}, {"power": "draw"}, {"upkeep": 2}, {"wood": 0, "stone": 2}]
    for other in unlike:
        assert not dominated_pairs([card("A", points=3, **other), card("B")])


def test_twins_differ_only_in_name_copies_and_what_is_set_aside():
    cards = [card("A"), card("B", copies=5), card("C", wood=4), card("D", deck="b")]
    assert [[it.name for it in twins] for twins in twins_among(cards)] == [["A", "B"], ["C"], ["D"]]
    assert dominated_pairs(cards[:2]) == set()


def test_cards_whose_sheet_gives_only_their_costs_are_not_compared():
    cards = [
        card(name, points=0, upkeep=0, wood=wood)
        for name, wood in zip("ABC", (1, 1, 2), strict=True)
    ]
    assert len(twins_among(cards)) == 3 and not dominated_pairs(cards)


def test_nobel_run_prints_a_few_dominated_cards_and_a_starting_card_dominates_like_any_other():
    dear = {"cards.Lise Meitner": {"money": 1, "effort": 1, "publish_effort": 0}}
    study = load_study("nobel_run").changed(dear)
    on_sale = stock(declared_in(facts_of(study.game)), plan_of(study).cells[0])
    pairs = dominated_pairs(list(on_sale.values()))
    assert {("Mary Somerville", "Gladys Mae West"), ("Predoc", "Lise Meitner")} <= pairs


@given(st.lists(st.tuples(SMALL, SMALL, st.integers(-2, 3)), min_size=2, max_size=6))
def test_moves_are_only_ever_cut_back_and_leave_no_new_dominated_pair(rows):
    cards = sheet_of(rows)
    wanted = {it.name: row[2] for it, row in zip(cards, rows, strict=True)}
    moves = without_new_pairs(cards, wanted, dict.fromkeys(wanted, 1))
    assert all(0 < move / wanted[name] <= 1 for name, move in moves.items())
    assert dominated_pairs([it.at(moves.get(it.name, 0)) for it in cards]) <= dominated_pairs(cards)
    if dominated_pairs([it.at(wanted[it.name]) for it in cards]) <= dominated_pairs(cards):
        assert moves == {name: move for name, move in wanted.items() if move}


@given(st.lists(st.tuples(SMALL, SMALL, st.floats(-2, 2), st.floats(0.5, 1)), max_size=7))
def test_no_fair_price_is_below_that_of_a_card_that_gives_less(rows):
    measured = [
        Appraisal([it], Span(off, 1, 1, False, ends=(off - arm, off + arm)), 1, tried=(0, 20))
        for it, (_, _, off, arm) in zip(sheet_of(rows), rows, strict=True)
    ]
    prices = [(it.component.row["points"], it.fair_price) for it in in_order(measured)]
    for points, fair in prices:
        assert fair.low <= fair.value <= fair.high
        assert all(fair.value >= other.value for less, other in prices if less <= points)


def test_a_card_is_not_strong_by_a_figure_that_passes_the_price_of_a_better_one():
    def verdict_of_the_lesser(off, better_off):
        measured = [
            Appraisal(
                [it], Span(by, 1, 1, False, ends=(by - 0.3, by + 0.3)), 1, 1, (0, 20), 1, True
            )
            for it, by in zip(sheet_of([(5, 3), (8, 6)]), (off, better_off), strict=True)
        ]
        return believable(measured)[0].verdict

    assert verdict_of_the_lesser(off=5, better_off=0) == "undecided"
    assert verdict_of_the_lesser(off=2.5, better_off=0) == "strong"
    assert verdict_of_the_lesser(off=5, better_off=4) == "strong"
