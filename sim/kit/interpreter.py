"""The one kernel that carries a card's effects out, made from a game's verbs and quantities."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from sim.engine import kernel
from sim.errors import InputError, suggest
from sim.kit.effects import ALWAYS, FIRST, MOST_SLOTS, Effect
from sim.kit.source import define, indented
from sim.kit.templates import NUMBER, Words, slots_of
from sim.kit.vocabulary import Vocabulary

MOST_MOMENTS = 15


def interpreter(
    moments: Sequence[str],
    verbs: Mapping[str, Any] | None = None,
    *,
    counters: Iterable[str] = (),
    quantities: Mapping[str, Any] | None = None,
    words: Words | None = None,
    choices: Collection[int] = (),
    refuses: Callable[[Effect], str] | None = None,
) -> Callable[..., None]:
    """Make `resolve(state, rules, seat, effects, moment=0, option=1)`, which plays effects.

    A phrase is a template, such as "draw {n} [cards] | +{n} cards". Its function names the
    arguments that it wants: `state`, `rules`, `seat`, `me` for `state.players[seat]`, `n`, and
    any other slot of the phrase.

    Args:
        moments: When effects happen, numbered from 0, such as ["when played", "at the end"].
        verbs: What they do, by phrase.
        counters: Numbers in `state.players[seat]`. For "coins", cards can say "+2 coins",
            "gain 2 coins" or "lose 2 coins". A loss stops at 0.
        quantities: What may follow "for each", by phrase. Each is of the card's own seat.
        words: What each slot may hold. `{card}` is any row of the sheet.
        choices: The moments at which a card may say "or", for which the game offers both options.
        refuses: `refuses(effect)` says why the game cannot play an effect, or returns "".
    """
    verbs, quantities, words = dict(verbs or {}), quantities or {}, words or {}
    for counter in counters:
        verbs |= _counter_verbs(counter)
    if not 1 <= len(moments) <= MOST_MOMENTS or not verbs:
        raise InputError(f"effects need a verb, and from 1 to {MOST_MOMENTS} moments.")
    for phrase in [*verbs, *quantities]:
        for slot in set(slots_of(phrase)) - {"card", *words}:
            raise InputError(f'"{phrase}": list what {{{slot}}} may be, under `words`.')
    resolve = _resolver(verbs, quantities)
    resolve.vocabulary = Vocabulary(moments, [*verbs], [*quantities], words, choices, refuses)
    return resolve


def vocabulary_of(resolve: Any) -> Vocabulary:
    return resolve.vocabulary


def _counter_verbs(name: str) -> dict[str, Any]:
    if not name.isidentifier():
        raise InputError(f'the counter "{name}" must be the name of a field.')
    noun = name.replace("_", " ")
    return {
        f"+{{n}} {noun} | gain {{n}} {noun}": define("gain(me, n)", [f"me.{name} += n"]),
        f"lose {{n}} {noun} | -{{n}} {noun}": define(
            "lose(me, n)", [f"me.{name} -= min(n, max(me.{name}, 0))"]
        ),
    }


def _resolver(verbs: Mapping[str, Any], quantities: Mapping[str, Any]) -> Any:
    names = {f"verb_{at}": verb for at, verb in enumerate(verbs.values())}
    names |= {f"quantity_{at}": quantity for at, quantity in enumerate(quantities.values())}
    measuring, doing = [], []
    for at, (phrase, quantity) in enumerate(quantities.items()):
        call = _call(f"quantity_{at}", quantity, phrase, "seat", "effect.quantity_slots")
        measuring += [f"if effect.quantity == {at}:", f"    n *= {call} // effect.per"]
    for at, (phrase, verb) in enumerate(verbs.items()):
        call = _call(f"verb_{at}", verb, phrase, "target", "effect.slots")
        doing += [f"if effect.verb == {at}:", f"    {call}"]
    body = [
        "for index in range(effects.count):",
        "    effect = effects.each[index]",
        f"    if effect.moment != moment or effect.option not in ({ALWAYS}, option):",
        "        continue",
        "    n = effect.number + 0",
        *indented(measuring),
        "    for step in range(1, rules.players) if effect.is_for_others else range(1):",
        "        target = (seat + step) % rules.players",
        *indented(indented(doing)),
    ]
    given = "state, rules, seat, effects, moment"
    carry_out = kernel(inline=False)(define(f"carry_out({given}, option)", body, **names))
    if_any = ["if effects.count:", f"    carry_out({given}, option)"]  # most cards spare the call
    return define(f"resolve({given}=0, option={FIRST})", if_any, carry_out=carry_out)


def _call(name: str, function: Callable[..., Any], phrase: str, seat: str, slots: str) -> str:
    """A verb or a quantity names the arguments that it wants, as a strategy does."""
    offered = {"state": "state", "rules": "rules", "seat": seat, "me": f"state.players[{seat}]"}
    offered |= {NUMBER: "n"} | {slot: f"{slots}[{at}]" for at, slot in enumerate(slots_of(phrase))}
    wanted: Sequence[str] = list(inspect.signature(function).parameters)
    if len(slots_of(phrase)) > MOST_SLOTS:
        raise InputError(f'"{phrase}" has too many slots. Use {{n}} and at most {MOST_SLOTS} more.')
    for argument in wanted:
        if argument not in offered:
            raise InputError(
                f'"{phrase}": nothing fills the argument "{argument}" of {function.__name__}. '
                f"{suggest(argument, offered)}"
            )
    return f"{name}({', '.join(offered[argument] for argument in wanted)})"
