"""What the comparison says, in sentences that the terminal, the page and the audit share."""

from collections import Counter
from collections.abc import Sequence

from reports.playtests.chance import Luck
from reports.playtests.claims import CONTRADICTED, NOT_LOGGED, SUPPORTED, TOO_SHORT, Claim
from reports.playtests.comparison import Comparison, Surprise
from reports.playtests.measures import Measure
from reports.questions import OWN_TABLE, skill_name
from reports.words.phrases import counted, listed, opening

HEADINGS = {
    SUPPORTED: "Supported",
    CONTRADICTED: "Contradicted",
    TOO_SHORT: "The log is too short to test",
    NOT_LOGGED: "The log does not record what would test",
}
VERBS = {
    SUPPORTED: "supports",
    CONTRADICTED: "contradicts",
    TOO_SHORT: "is too short to test",
    NOT_LOGGED: "lacks the columns to test",
}
NO_CLAIMS = "The simulation finds no problem here with seats, sides, factions or ties to test."
BEYOND_A_LOG = "A log cannot test findings about cards, strategies or leads."


def games_in(found: Comparison) -> int:
    return sum(map(len, found.real.values()))


def verdict(found: Comparison, claims: Sequence[Claim]) -> str:
    return " ".join([skill(found)[0], surprises(found)[0], *[tally(claims)] * bool(claims)])


def tally(claims: Sequence[Claim]) -> str:
    counts = Counter(it.verdict for it in claims)
    told = [f"{verb} {counts[kind]}" for kind, verb in VERBS.items() if counts[kind]]
    said = f"Of the simulation's {counted(len(claims), 'finding')}, the log {listed(told)}."
    return said if claims else NO_CLAIMS


def skill(found: Comparison) -> list[str]:
    """The first is the short answer."""
    games, closest, possible = games_in(found), found.closest, found.possible
    if len(found.skills) < 2:
        return ["Skill was not compared, for only one kind of player was simulated."]
    said = [f"Your group is most like {skill_name(closest)}."] if closest else []
    if closest:
        off = [it.name for it in found.compared if it.key in found.misfits_by_table[closest]]
        said += [f"It is the nearest, but no match: it differs in {listed(off)}."] * bool(off)
        if found.unbeaten([closest, OWN_TABLE]) == [OWN_TABLE]:
            said.append("The study's own line-up is nearer still.")
        return said
    unlike = [it for it in found.skills if it not in possible]
    said.append(
        f"This log of {counted(games, 'game')} cannot tell whether your group is most like "
        f"{listed(possible, 'or')} play."
    )
    said += [f"It is not like {listed(unlike, 'or')} play."] * bool(unlike)
    if (needed := found.games_to_tell) is None:
        return [*said, "In what the log records, they were not seen to differ enough."]
    return [*said, f"About {roughly(max(needed - games, games // 2, 1))} more games should tell."]


def surprises(found: Comparison) -> list[str]:
    games = counted(games_in(found), "game")
    allowing = f"That allows for having {games}, and {counted(len(found.compared), 'comparison')}."
    if found.surprises:
        return [f"The log has {counted(len(found.surprises), 'real surprise')}.", allowing]
    return ["Nothing in the log is a surprise.", allowing, *_blind_spot(found)]


def _blind_spot(found: Comparison) -> list[str]:
    """No surprise is no proof of agreement, so say how much could have gone unseen."""
    for measure in (it for it in found.compared if it.is_share and it.key != "ties"):
        if luck := found.luck(measure, found.tables[found.unbeaten(found.tables)[-1]]):
            reach = f"luck alone could put {measure.name} anywhere from {band(measure, luck)}"
            return [f"It does not prove the simulation right: {reach}."]
    return []


def band(measure: Measure, luck: Luck) -> str:
    return f"{measure.said(luck.low)} to {measure.said(luck.high)}"


def surprise(it: Surprise) -> str:
    measure, luck = it.measure, it.luck
    return (
        f"{opening(measure.name)} is {measure.said(luck.observed)} over "
        f"{counted(luck.games, 'real game')}. The simulation comes nearest with "
        f"{skill_name(it.table)}, where so many games would give {band(measure, luck)}."
    )


def claim(it: Claim) -> str:
    said, name = it.measure.said, it.measure.name
    parts = [f"{it.finding.fault}: with {skill_name(it.table)}, {name} is {it.claimed:.1%}."]
    if it.observed is not None:
        parts.append(f"In {counted(it.games, 'real game')} it is {said(it.observed)}.")
    elif it.verdict == TOO_SHORT:
        parts.append("No logged game bears on it yet.")
    if it.more_games:
        games = f"{roughly(it.more_games)} more games with {counted(it.players, 'player')}"
        parts.append(f"It would take about {games}.")
    return " ".join(parts)


def claims_by_verdict(claims: Sequence[Claim]) -> dict[str, list[str]]:
    found = {
        to: [claim(it) for it in claims if it.verdict == kind] for kind, to in HEADINGS.items()
    }
    return {heading: texts for heading, texts in found.items() if texts}


def roughly(count: int) -> str:
    """Rounded up to two figures."""
    unit = 10 ** max(len(str(count)) - 2, 0)
    return f"{-(-count // unit) * unit:,}"
