"""Whether agents gain by wasting an accusation, which bars the spy's guess."""

from dataclasses import replace

import polars as pl

from reports.figures import Figure, points
from reports.measure.ranking import ranked
from reports.questions import Answer, Condition, Evidence, Finding, Remedy, Threshold
from reports.questions.adopted import is_adopted, unless_adopted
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
from reports.words.phrases import listed

WASTE_WINS = Threshold(
    "waste_wins", 0.05, "the share of rounds that agents may gain by wasting an accusation", "above"
)
WASTE_LEAD = Threshold(
    "waste_lead", 0.5, "how much of the spy's lead in a round a wasted accusation may take", "below"
)
USUAL, ENGLISH = "usual play", ", English rule"
TRICKS = {  # each case of the study, and what its agents do after the accusation
    "careful": "keep talking carefully",
    "plain": "talk plainly to a spy who talks plainly too",
    "surprise": "talk plainly to a spy who plays as before",
}
ONCE = Condition(["strategies.waste.spy_telling"], "That works only until the spy has seen it.")
FOR_POINTS = (
    "The spy here does not adapt to it. Our players adapt only to win rounds, so how a spy who "
    "plays for points would answer is not known."
)
ADOPTED: dict[bool | None, list[str]] = {
    True: ["When both sides adapt to win rounds, the agents do waste an accusation."],
    False: [
        "When both sides adapt to win rounds, the agents do not waste an accusation. What follows "
        "is about bots whose other habits are fixed."
    ],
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
    pays = _payoffs(gains, cuts, ["careful", "plain"])
    sentences = [
        *ADOPTED.get(is_adopted(evidence, "accuse", "waste"), []),
        by_table(evidence, pays, "Against a spy who answers plain talk in kind"),
        by_table(evidence, _payoffs(gains, cuts, ["surprise"]), "Against a spy who does not"),
        f"{LEAD} In usual play {at(evidence)} it is {about(leads[main][USUAL])}, and the agents "
        f"win {about(wins[main][USUAL])} of rounds.",
        *(
            f"If they waste an accusation and then {how}, they win {about(wins[main][trick])}, a "
            f"change of {gains[main][trick]}. The lead changes by {cuts[main][trick]}."
            for trick, how in TRICKS.items()
        ),
    ]
    if first.rules["guess_after_accusation"]:
        sentences.append("These games already let the spy guess after a failed accusation.")
    else:
        rule = "With the English rule, which lets the spy guess after a failed accusation"
        is_closed = _is_closed(evidence, english_gains, english_cuts)
        sentences += [
            by_table(evidence, _payoffs(english_gains, english_cuts, list(TRICKS)), rule)
            + " So that rule leaves no hole worth using." * is_closed,
            f"In usual play under that rule, {at(evidence)}, the agents win "
            f"{wins[main][USUAL + ENGLISH]} of rounds, and the spy's lead is "
            f"{leads[main][USUAL + ENGLISH]}.",
        ]
    won, left = (
        about(wins[main][ranked(gains[main])[0]]),
        about(leads[main][ranked(cuts[main])[-1]]),
    )
    figures = [
        _plot(
            f"Agents win {about(wins[main][USUAL])} of rounds {at(evidence)}, and at best {won} "
            "by wasting an accusation",
            named(evidence, _together(gains, english_gains)),
            "Change in the agents' share of rounds",
            "Right",
        ),
        _plot(
            f"The spy's lead is {about(leads[main][USUAL])} {at(evidence)}, and as little as "
            f"{left} after a wasted accusation",
            named(evidence, _together(cuts, english_cuts)),
            "Change in the spy's lead",
            "Left",
        ),
    ]
    findings = [
        *_findings(evidence, cells, gains, WASTE_WINS, "win rounds", "their share of rounds won"),
        *_findings(
            evidence,
            cells,
            cuts,
            WASTE_LEAD,
            "cut the spy's lead in score",
            "the spy's lead over an agent in a round",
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


def _plot(title: str, found: Found, axis: str, side: str) -> Figure:
    key = " ".join(f'"{trick}" agents then {how}.' for trick, how in TRICKS.items())
    note = f"{side} of the line, the trick pays against usual play under the same rule. {key}"
    return points(title, found, axis=axis, fair=0, fair_label=USUAL, note=note)


def _payoffs(gains: Found, cuts: Found, tricks: list[str]) -> dict[str, str]:
    """What any of these tricks does for the agents, at each table."""
    claims, comparisons = {}, count_of(gains) + count_of(cuts)
    for skill in gains:
        payoffs = []
        if any(sign(gains[skill][trick], comparisons) > 0 for trick in tricks):
            payoffs.append("win more rounds")
        if any(sign(cuts[skill][trick], comparisons) < 0 for trick in tricks):
            payoffs.append("cut the spy's lead in score")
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


def _condition(evidence: Evidence, trick: str, threshold: Threshold) -> Condition | None:
    if trick == "surprise":
        return ONCE
    condition = unless_adopted(evidence, "accuse", "waste")
    return (
        replace(condition, words=FOR_POINTS) if condition and threshold is WASTE_LEAD else condition
    )


def _findings(
    evidence: Evidence, cells: Cells, found: Found, threshold: Threshold, does: str, what: str
) -> list[Finding]:
    estimates = {(trick, skill): it for skill, row in found.items() for trick, it in row.items()}
    return [
        Finding(
            f"{threshold.name}.{trick}",
            judgement,
            fault=f"Agents can {does} by wasting an accusation, which bars the spy's guess",
            fact=f"When agents {at(evidence, judgement.skill)} accuse at once and then "
            f"{TRICKS[trick]}, {what} changes by {judgement.estimate}.",
            example=evidence.example(cells[judgement.skill][trick], "rounds", ~pl.col("spy_won")),
            remedies=[ENGLISH_RULE],
            group="waste",
            condition=_condition(evidence, trick, threshold),
            is_note=trick == "surprise",
        )
        for trick, judgement in evidence.judge(estimates, threshold).items()
    ]
