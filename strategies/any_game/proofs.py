"""Proving wins, draws and losses in a tree (after Winands, Björnsson and Saito, 2008).

A game does not say whether it has chance or secrets, so the search finds out. The tree is
*certain* if imagining the game drew no random number, until two states are found to share a node.
Then a seat does not know all, and every proof is set aside.
"""

from sim.engine import kernel
from strategies.any_game.tree import (
    NONE,
    ROOT,
    Tree,
    is_proven,
    is_solved,
    most_tried,
    sure_worth,
    total_worth,
)


@kernel
def sure_node_after(tree: Tree, edge: int) -> int:
    """In a certain tree an edge always leads to the same node. NONE if that is not yet known."""
    node = tree.edges.led_to[edge]
    return node if tree.is_certain and node != ROOT else NONE


@kernel
def prove_path(tree: Tree, players: int) -> None:
    """The path reached the game's end, so it is proven back to its last choice that is in doubt."""
    nodes, edges, path = tree.nodes, tree.edges, tree.path
    for step in range(path.length - 1, -1, -1):
        node, edge, seat = path.node[step], path.edge[step], path.seat[step]
        if not edges.is_proven[edge]:
            edges.is_proven[edge], nodes.due[node] = True, 0
            edges.sure_win[edge], edges.sure_lead[edge] = path.wins[seat], path.leads[seat]
            nodes.unproven[node] -= 1
            is_decided = not nodes.unproven[node] or beats_a_rival(path.wins, seat, players)
            if is_decided and nodes.solution[node] == NONE:
                nodes.solution[node] = best_proven(tree, node)
        if nodes.solution[node] != edge:
            return


@kernel
def beats_a_rival(wins: list[float], seat: int, players: int) -> bool:
    """Nothing is better than that. Where there is nobody to beat, a higher score may be."""
    for other in range(players):
        if wins[seat] == 1 and wins[other] == 0:
            return True
    return False


@kernel
def best_proven(tree: Tree, node: int) -> int:
    """Or NONE. Of equals it is the most tried, which leaves the others most room to go wrong."""
    best = NONE
    for edge in range(tree.nodes.first_edge[node], tree.nodes.last_edge[node] + 1):
        if is_proven(tree, edge) and (best == NONE or rank_of(tree, edge) > rank_of(tree, best)):
            best = edge
    return best


@kernel
def rank_of(tree: Tree, edge: int) -> tuple[float, float, int]:
    return tree.edges.sure_win[edge], tree.edges.sure_lead[edge], tree.edges.visits[edge]


@kernel
def best_edge(tree: Tree) -> int:
    """The root's most tried edge, unless one is proven to be worth more than that has seemed."""
    if is_solved(tree, ROOT):
        return tree.nodes.solution[ROOT]
    proven, tried = best_proven(tree, ROOT), most_tried(tree)
    seeming = total_worth(tree, tried) / max(tree.edges.visits[tried], 1)
    return proven if proven != NONE and sure_worth(tree, proven) > seeming else tried
