"""Whether agents gain by wasting an accusation, which bars the spy's guess."""

import polars as pl

from reports.figures import points
from reports.questions import Answer, Evidence, Finding, Remedy, Threshold, listed
from reports.spyfall.measures import (
    AGENTS_WIN,
    Cells,
    Found,
    cells_by,
    changes,
    count_of,
    levels,
    sign,
    spy_lead,
)
from reports.spyfall.words import LEAD, about, at, by_table, every_figure, named

WASTE_WINS = Threshold(
    "waste_wins", 0.05, "the share of rounds that agents may gain by wasting an accusation", "above"
)
WASTE_LEAD = Threshold(
    "waste_lead", 0.5, "how much of the spy's lead in a round a wasted accusation may take", "below"
)
USUAL, ENGLISH = "usual play", ", English rule"
TRICKS = {  # each case of the study, and what its agents do after the accusation
    "careful": "keep talking carefully",
    "plain": "talk plainly to a spy who learns from it and talks plainly too",
    "surprise": "talk plainly to a spy who plays as before",
}
ENGLISH_RULE = Remedy(
    "letting the spy guess after a failed accusation, as the English edition does",
    {"rules.guess_after_accusation": True},
)


def wasted_accusation(evidence: Evidence) -> Answer | None:
    cells = cells_by(evidence, "case")
    needed = {case + rule for case in (USUAL, *TRICKS) for rule in ("", ENGLISH)}
    if not cells or not needed <= cells[evidence.main].keys():
        return None
    main, first = evidence.main, evidence.run.cells[0]
    lead = spy_lead(first.players)
    wins, leads = (levels(evidence, cells, it) for it in (AGENTS_WIN, lead))
    gains, cuts, english_gains, english_cuts = (
        changes(evidence, _under(cells, rule), USUAL, quantity)
        for rule in ("", ENGLISH)
        for quantity in (AGENTS_WIN, lead)
    )
    pays = _payoffs(gains, cuts)
    sentences = [
        by_table(evidence, pays),
        f"In usual play {at(evidence)}, agents win {about(wins[main][USUAL])} of rounds, and the "
        f"spy's lead is {about(leads[main][USUAL])}. {LEAD}",
        *(
            f"If they waste an accusation and then {how}, they win {about(wins[main][trick])}, a "
            f"change of {gains[main][trick]}. The lead changes by {cuts[main][trick]}."
            for trick, how in TRICKS.items()
        ),
    ]
    if first.rules["guess_after_accusation"]:
        sentences.append("These games already let the spy guess after a failed accusation.")
    else:
        rule = "The English rule lets the spy guess after a failed accusation. With it"
        sentences += [
            by_table(evidence, _payoffs(english_gains, english_cuts), rule)
            + " So it closes the hole." * _is_closed(evidence, english_gains, english_cuts),
            f"It also changes usual play {at(evidence)}: agents then win "
            f"{wins[main][USUAL + ENGLISH]} of rounds, and the spy's lead is "
            f"{leads[main][USUAL + ENGLISH]}.",
        ]
    key = "; ".join(f"{trick}: {how}" for trick, how in TRICKS.items())
    figures = [
        points(
            title,
            named(evidence, _together(own, english)),
            axis=axis,
            fair=0,
            fair_label="usual play",
            note=f"{better} of the line, wasting an accusation pays against usual play under the "
            f"same rule. What the agents do next: {key}.",
        )
        for title, axis, better, own, english in (
            (
                f"{pays[main].capitalize()} {at(evidence)}",
                "Change in the agents' share of rounds",
                "Right",
                gains,
                english_gains,
            ),
            (
                f"What the trick does to the spy's usual lead of {about(leads[main][USUAL])}",
                "Change in the spy's lead",
                "Left",
                cuts,
                english_cuts,
            ),
        )
    ]
    findings = [
        *_findings(evidence, cells, gains, WASTE_WINS, "win rounds", "their share of rounds won"),
        *_findings(
            evidence,
            cells,
            cuts,
            WASTE_LEAD,
            "hold down the spy's score",
            "the spy's lead over an agent in a round's score",
        ),
    ]
    columns = {"agents win": wins, "spy's lead": leads}
    grid = every_figure(evidence, "Each way to play, under each rule", "Play", columns, LEAD)
    return Answer(sentences, findings, figures, [grid])


def _under(cells: Cells, rule: str) -> Cells:
    return {skill: {it: row[it + rule] for it in (USUAL, *TRICKS)} for skill, row in cells.items()}


def _together(own: Found, english: Found) -> Found:
    return {
        skill: row | {trick + ENGLISH: it for trick, it in english[skill].items()}
        for skill, row in own.items()
    }


def _payoffs(gains: Found, cuts: Found) -> dict[str, str]:
    claims, comparisons = {}, count_of(gains) + count_of(cuts)
    for skill in gains:
        payoffs = [
            payoff
            for payoff, found, side in (
                ("win more rounds", gains, 1),
                ("cut the spy's lead", cuts, -1),
            )
            if any(sign(it, comparisons) == side for it in found[skill].values())
        ]
        claims[skill] = (
            f"a wasted accusation lets the agents {listed(payoffs)}"
            if payoffs
            else "a wasted accusation brings the agents no clear gain"
        )
    return claims


def _is_closed(evidence: Evidence, gains: Found, cuts: Found) -> bool:
    """Finding no gain is not enough: every gain must be shown to be too small to matter."""
    most_gain, most_cut = evidence.limit(WASTE_WINS), evidence.limit(WASTE_LEAD)
    return all(
        gains[skill][trick].is_below(most_gain) and cuts[skill][trick].is_above(-most_cut)
        for skill in gains
        for trick in TRICKS
    )


def _findings(
    evidence: Evidence, cells: Cells, found: Found, threshold: Threshold, does: str, what: str
) -> list[Finding]:
    estimates = {(trick, skill): it for skill, row in found.items() for trick, it in row.items()}
    return [
        Finding(
            f"{threshold.name}.{trick}",
            verdict,
            fault=f"Agents can {does} by wasting an accusation, which bars the spy's guess",
            fact=f"When agents {at(evidence, verdict.skill)} accuse at once and then "
            f"{TRICKS[trick]}, {what} changes by {verdict.estimate}.",
            example=evidence.example(cells[verdict.skill][trick], "rounds", ~pl.col("spy_won")),
            remedies=[ENGLISH_RULE],
            group="waste",
        )
        for trick, verdict in evidence.judge(estimates, threshold).items()
    ]
