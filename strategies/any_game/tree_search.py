"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each playout imagines a game that fits the view. Every seat then chooses for its own good by what
the tree has learned, until play reaches a new node, and the quick strategy plays out the rest.
"""

from collections.abc import Callable, Sequence
from typing import Any

from sim.engine import Legal, Record, Stream, clear, fresh_key, kernel, listed, option
from sim.engine.streams import mix
from sim.game import PLAYING, Game
from sim.strategy import ForAnyGame, Strategy
from strategies.any_game.keys import build_key
from strategies.any_game.playouts import build_playout, params_kind, playout_strategy, scratch_kind
from strategies.any_game.proofs import best_edge, prove_path, sure_node_after
from strategies.any_game.tree import (
    DEEPEST,
    NONE,
    ROOT,
    Tree,
    add_node,
    edge_for,
    edge_to_try,
    is_solved,
    learn_from_path,
    node_after,
    step_along,
)

TRUST = 0.5  # in the choice of a quick strategy that is not `random`


class Budget(Record):
    playouts: int = option(
        1000, "The imagined games that it plays out for one decision.", low=0, high=100_000
    )


@kernel
def is_worth_a_node(tree: Tree, legal: Legal) -> bool:
    """A proof needs the forced moves too, and cannot pass moves that the game does not list."""
    tree.is_certain &= legal.count > 0
    return legal.count > 1 or tree.is_certain


def build_tree_search(game: Game, find: Callable[[str], Strategy]) -> Callable[..., int]:
    """It is compiled if both the game and its playout strategy are."""
    quick = playout_strategy(game, find)
    imagine: Any = game.imagine
    choose, apply = quick.call, game.apply
    view_key, state_key = build_key(game, game.view), build_key(game, game.state)
    set_up, look, ask, play_on, share_of_win, lead_of = build_playout(game, quick)
    trust = 0.0 if game.playout == "random" else TRUST

    class Memory(Record):
        scratch: scratch_kind(game, quick)  # type: ignore[valid-type]
        tree: Tree

    @kernel
    def descend(rules: Any, params: Any, scratch: Any, tree: Tree, edge: int) -> bool:
        """Take an edge of the root, follow the tree until it gains a node, and play on.

        Returns whether the game ended within the tree.
        """
        state, tree.path.length = scratch.state, 0
        action = step_along(tree, ROOT, edge, state.seat)
        for _ in range(DEEPEST - 1):
            apply(state, rules, action)
            if state.outcome != PLAYING:
                return True
            key, node = 0, sure_node_after(tree, edge)
            if trust or node == NONE:
                look(rules, scratch, True)  # afresh, or old values would change the view's key
            if node == NONE:
                key = mix(view_key(scratch.views[state.seat]), state.seat)
                node = node_after(tree, edge, key)
                if tree.is_certain and node != NONE:
                    tree.is_certain = tree.nodes.state_key[node] == state_key(state)
            if trust or node == NONE:
                action = ask(rules, params, scratch)
            if node != NONE:
                usual = edge_for(tree, node, action) if trust else tree.nodes.first_edge[node]
                edge = edge_to_try(tree, node, usual, trust)
                action = step_along(tree, node, edge, state.seat)
            elif is_worth_a_node(tree, scratch.legal):
                grow(tree, scratch, edge, key, action)
                break
        play_on(rules, params, scratch, action)
        return False

    @kernel
    def grow(tree: Tree, scratch: Any, edge: int, key: int, action: int) -> None:
        node = add_node(tree, key, listed(scratch.legal))
        if node != NONE:
            step_along(tree, node, edge_for(tree, node, action), scratch.state.seat)
            tree.edges.led_to[edge] = node
            tree.nodes.state_key[node] = state_key(scratch.state) if tree.is_certain else 0

    @kernel
    def back_up(state: Any, rules: Any, sign: int, tree: Tree) -> None:
        path = tree.path
        for seat in range(rules.players):
            path.wins[seat] = share_of_win(state, rules, seat, sign)
            path.leads[seat] = lead_of(state, rules, seat, sign)
        learn_from_path(tree)

    @kernel
    def is_left_to_chance(view: Any, rules: Any, scratch: Any) -> bool:
        """Whether imagining a game draws a number, for what is hidden or for dice to come."""
        clear(scratch.state)
        before = scratch.chance.position
        imagine(view, rules, scratch.chance, scratch.state)
        return scratch.chance.position != before

    def tree_search(
        view: Any, legal: Sequence[int], rules: Any, rng: Stream, params: Any, memory: Memory
    ) -> int:
        """Grows a tree of imagined play in which every seat looks after itself, knowing only what
        it could see. Strong where looking ahead matters, and thousands of times slower."""
        tree, scratch = memory.tree, memory.scratch
        choice = choose(view, legal, rules, rng, params.policy, scratch.own_memory)
        if len(legal) < 2 or params.playouts == 0:
            return choice
        tree.nodes.count = tree.edges.count = 0
        clear(tree.outcomes)
        add_node(tree, NONE, legal)
        usual, luck = edge_for(tree, ROOT, choice), fresh_key(rng)
        tree.is_certain = not is_left_to_chance(view, rules, scratch)
        for _ in range(params.playouts):
            edge = edge_to_try(tree, ROOT, usual, trust)
            # Each action's nth try is in the same imagined game, so that luck largely cancels.
            set_up(view, rules, scratch, mix(luck, tree.edges.visits[edge]))
            has_ended = descend(rules, params, scratch, tree, edge)
            back_up(scratch.state, rules, params.sign, tree)
            if has_ended and tree.is_certain:
                prove_path(tree, rules.players)
            if is_solved(tree, ROOT):
                break
        return tree.edges.action[best_edge(tree)]

    tree_search.__annotations__["params"] = params_kind(game, quick, Budget)
    return kernel(tree_search) if game.is_compiled and quick.is_compiled else tree_search


TREE_SEARCH = ForAnyGame(build_tree_search, needs="imagine")
