"""Moving the prices that an audit has shown to be wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from evenhand._commands.playing import Changes
from evenhand._commands.rebalance.character import Character
from evenhand._commands.rebalance.draft import Draft, Step, firm, is_meant
from evenhand._commands.rebalance.freedom import Freedom
from reports.any_game.components.likeness import Twins, without_new_pairs
from reports.any_game.components.prices.appraisal import WEAK, Appraisal
from reports.any_game.components.prices.question import KEY, appraisals_of
from reports.any_game.components.stock import Component, stock
from reports.audit.results import Results
from reports.audit.standing import CONDITIONAL
from reports.questions import PROBLEM, Finding
from sim.study.keys import key_of, path_of

NO_FAIR_PRICE = "No price would mend it, so it needs to give more, or something else."
MAKES_ROOM = "No price would mend it, but it must cost less than a better one that got cheaper."
FEW = 3  # so many prices may move without upsetting the rest


@dataclass(frozen=True)
class Repricing:
    """Twins move together."""

    twins: Twins
    move: float
    step: int
    reason: str

    @property
    def findings(self) -> list[str]:
        return [it.key for it in self.twins]

    @property
    def changes(self) -> dict[str, float]:
        return {key: cost for it in self.twins for key, cost in it.moved(self.move).items()}

    def halved(self) -> "Repricing":
        return replace(self, move=self.step * int(self.move / self.step / 2))


@lru_cache(maxsize=1)
def _appraisals(results: Results) -> list[Appraisal]:
    """None, unless the players were strong enough to be believed."""
    is_priced = KEY in results.evidence and results.record.is_strong
    return appraisals_of(results.evidence[KEY]) if is_priced else []


def suspects_in(results: Results) -> list[Appraisal]:
    """Those that are surely mispriced: firmly, or just short of a verdict, and not as is meant."""
    conditional = {it.finding.key for it in results.items if it.standing.kind == CONDITIONAL}
    return [
        each
        for each in _appraisals(results)
        if each.lean
        and not any(it.key in conditional or is_meant(it.key, results) for it in each.twins)
    ]


@dataclass
class Prices:
    draft: Draft
    freedom: Freedom
    character: Character
    has_moved: bool = False
    _latest: Sequence[Appraisal] = ()
    _put_back: set[str] = field(default_factory=set)  # once each, or a price might never settle

    def mend(self, results: Results) -> bool:
        """Returns whether to measure again soon. `results` are of the draft as it stands.

        A bargain makes its rivals look weak, so those wait until the first bargains are mended.
        Once prices must move anyway, those just short of a verdict move too, for the next audit
        might well find them.
        """
        self._latest = _appraisals(results)
        if not (self.has_moved or any(it.question.key == KEY for it in firm(results))):
            return False
        wanted, earlier = self._wanted(results), len(self.draft.steps)
        on_sale = list(stock(results.plain.declared, results.cell).values())
        bargains = [it for it in wanted if it.move > 0]
        if not self.has_moved and bargains != wanted:
            self.make(self.undominated(bargains, on_sale))
            if self.has_moved:
                return True
        self.make(self.undominated(wanted, on_sale))
        return len(self.draft.steps) - earlier > FEW

    def has_no_fair_price(self, names: Sequence[str]) -> bool:
        return any(it.has_no_fair_price for it in self._about(names))

    def spoils(self, changes: Changes) -> bool:
        """Whether a change for some other finding would make a bargain of a component."""
        for key, value in changes.items():
            sheet, name, *column = path_of(key)
            for it in self._about([name]):
                if it.component.kind.sheet == sheet and (fair := it.fair_price):
                    changed = replace(it.component, row=it.component.row | {column[0]: value})
                    if column[0] not in changed.costs and it.lean != WEAK:
                        return True
                    if changed.price < (fair.value or 0) - it.limit:
                        return True
        return False

    def _about(self, names: Sequence[str]) -> list[Appraisal]:
        return [each for each in self._latest if any(it.name in names for it in each.twins)]

    def _wanted(self, results: Results) -> list[Repricing]:
        findings, wanted = {it.finding.key: it.finding for it in results.items}, []
        originals = stock(results.plain.declared, self.draft.original)
        back = [it for it in self._latest if self.put_back(it, originals[it.component.name].price)]
        for it in (it for it in suspects_in(results) if it not in back):
            reason = _reason(findings[it.component.key], it, is_later=bool(self.draft.steps))
            repricing = Repricing(it.twins, it.move, it.step, reason)
            self.draft.excuse(repricing.findings, excuse := self._excuse(it))
            wanted += [] if excuse else [repricing]
        return wanted

    def put_back(self, appraisal: Appraisal, own_price: float) -> bool:
        """A price goes back if the designer's own now looks the fairer. Returns whether it did."""
        key, price, fair = appraisal.component.key, appraisal.component.price, appraisal.crossing
        rest = self.draft.without(*(it for it in self.draft.steps if key in it.findings))
        if fair is None or rest.steps == self.draft.steps or key in self._put_back:
            return False
        is_fairer = abs(fair - own_price) < min(abs(fair - price), appraisal.limit)
        if not is_fairer or self.character.objection(rest.changes):
            return False
        self._put_back.add(key)
        self.draft.steps = rest.steps
        return True

    def _excuse(self, appraisal: Appraisal) -> str:
        if not appraisal.component.costs:
            return "It has no price to move."
        keys = [key_of(it.kind.sheet, it.name, it.largest_cost) for it in appraisal.twins]
        if any(map(self.freedom.keeps, keys)):
            return f"The study keeps its price{', or that of its twin' * (len(keys) > 1)}."
        return "" if appraisal.move else NO_FAIR_PRICE

    def undominated(self, wanted: Sequence[Repricing], on_sale: list[Component]) -> list[Repricing]:
        """Each is cut short of leaving one component plainly better than another.

        One that no price would mend gets cheaper too, if it would otherwise stand in the way.
        """

        def cut(every: Sequence[Repricing]) -> list[Repricing]:
            moves = {it.name: each.move for each in every for it in each.twins}
            steps = {it.name: each.step for each in every for it in each.twins}
            allowed = without_new_pairs(on_sale, moves, steps, self.character.pairs)
            return [replace(it, move=allowed.get(it.twins[0].name, 0)) for it in every]

        def reach(every: Sequence[Repricing]) -> float:
            return sum(abs(it.move) for it in cut(every)[-len(wanted) :])

        every = list(wanted)
        for room in self._ways_to_make_room() if wanted else ():
            every = max(every, [room, *every], key=reach)
        for it in (it for it in cut(every)[-len(wanted) :] if it not in wanted):
            why = f"A fairer price would make one {it.twins[0].kind.name} plainly beat another."
            self.draft.excuse(it.findings, why)
        return [it for it in cut(every) if it.move]

    def _ways_to_make_room(self) -> list[Repricing]:
        return [
            Repricing(it.twins, it.component.lowest_price - it.component.price, it.step, MAKES_ROOM)
            for it in self._latest
            if it.has_no_fair_price and self._excuse(it) == NO_FAIR_PRICE
        ]

    def make(self, wanted: Sequence[Repricing]) -> None:
        """All at once if that keeps the game's character, or else each half, or else part way."""
        if not wanted:
            return
        together = {key: cost for it in wanted for key, cost in it.changes.items()}
        if not (objection := self.character.objection(self.draft.with_(together))):
            self.draft.steps += [Step(it.changes, it.findings, it.reason) for it in wanted]
            self.has_moved = True
        elif len(wanted) > 1:
            self.make(wanted[: len(wanted) // 2])
            self.make(wanted[len(wanted) // 2 :])
        else:
            self.make([it for it in [wanted[0].halved()] if it.move])
            self.draft.excuse(wanted[0].findings, f"Its fair price would {objection}.")


def _reason(finding: Finding, appraisal: Appraisal, *, is_later: bool) -> str:
    """One that has no verdict is not said to have one."""
    text = finding.text
    if finding.judgement.status != PROBLEM:
        text = f"{finding.fact} That is nearly enough to call it too {appraisal.lean}."
    return text + " That was measured after other changes." * is_later
