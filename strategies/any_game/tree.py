"""What a tree search has learned in one decision.

A node is an information set: a seat and its view, however play got there. So no imagined player
acts on what it could not see. A node's edges are its legal actions.
"""

import math
from collections.abc import Sequence
from typing import Annotated

from sim.engine import Int32, Record, kernel
from sim.game import MOST_PLAYERS
from strategies.any_game.leads import lead_rate

# A full tree stops growing. Lists whose sizes were powers of 2 would fight over the cache.
MOST_NODES, MOST_EDGES, DEEPEST = 6_000, 30_000, 200
SLOTS = 2**13
NONE, ROOT = -1, 0

EXPLORATION = 6.0  # in standard deviations of a playout's worth
WEIGHED_EVERY = 16  # playouts, once there are so many: the two measures then change slowly
PATIENCE = 4  # an edge that is chosen is kept for one visit in so many of those that it has had
LEAST_SPREAD = 1e-12  # so that actions take turns while all playouts end alike


class Nodes(Record):
    count: int
    key: Annotated[list[int], MOST_NODES]
    slot: Annotated[list[Int32], MOST_NODES]
    first_edge: Annotated[list[Int32], MOST_NODES]
    last_edge: Annotated[list[Int32], MOST_NODES]
    visits: Annotated[list[Int32], MOST_NODES]  # these three are the sums over its edges
    wins: Annotated[list[float], MOST_NODES]
    leads: Annotated[list[float], MOST_NODES]
    favourite: Annotated[list[Int32], MOST_NODES]  # the edge that it last chose
    due: Annotated[list[Int32], MOST_NODES]  # the visits at which it will choose again
    state_key: Annotated[list[int], MOST_NODES]  # these three are for proofs
    unproven: Annotated[list[Int32], MOST_NODES]  # how many of its edges are
    solution: Annotated[list[Int32], MOST_NODES]  # the edge that is proven best, or NONE
    in_slot: Annotated[list[Int32], SLOTS]  # a hash table; an entry counts if its node agrees


class Edges(Record):
    """Each has the sums of what came of it for the seat that chose it."""

    count: int
    led_to: Annotated[list[Int32], MOST_EDGES]  # the node, last time
    action: Annotated[list[int], MOST_EDGES]
    visits: Annotated[list[Int32], MOST_EDGES]
    weight: Annotated[list[float], MOST_EDGES]  # 1 / (visits + 1), since dividing is slow
    wins: Annotated[list[float], MOST_EDGES]
    leads: Annotated[list[float], MOST_EDGES]
    is_proven: Annotated[list[bool], MOST_EDGES]  # if so, these two are what best play gives
    sure_win: Annotated[list[float], MOST_EDGES]
    sure_lead: Annotated[list[float], MOST_EDGES]


class Outcomes(Record):
    """Sums over the searcher's own results in all playouts."""

    count: int
    wins: float
    leads: float
    wins_squared: float
    leads_squared: float
    products: float


class Path(Record):
    """The edges that one playout took, and how it ended for each seat."""

    wins: Annotated[list[float], MOST_PLAYERS]
    leads: Annotated[list[float], MOST_PLAYERS]
    length: int
    node: Annotated[list[int], DEEPEST]
    edge: Annotated[list[int], DEEPEST]
    seat: Annotated[list[int], DEEPEST]


class Tree(Record):
    nodes: Nodes
    edges: Edges
    path: Path
    outcomes: Outcomes
    is_certain: bool  # so far, nothing has been left to chance, and nothing hidden from a seat
    lead_rate: float  # what a point of lead is worth, in wins
    spread: float  # the standard deviation of a playout's worth


@kernel
def node_after(tree: Tree, edge: int, key: int) -> int:
    """The node with this key, or NONE. An edge mostly leads where it did before."""
    nodes, node = tree.nodes, tree.edges.led_to[edge]
    if nodes.key[node] == key:
        return node
    found = node_in(nodes, find_slot(nodes, key))
    tree.edges.led_to[edge] = max(found, ROOT)
    return found


@kernel
def find_slot(nodes: Nodes, key: int) -> int:
    """Where the node with this key is, or else where it belongs."""
    slot = key & SLOTS - 1
    while True:
        node = node_in(nodes, slot)
        if node == NONE or nodes.key[node] == key:
            return slot
        slot = slot + 1 & SLOTS - 1


@kernel
def node_in(nodes: Nodes, slot: int) -> int:
    node = nodes.in_slot[slot]
    return node if node < nodes.count and nodes.slot[node] == slot else NONE


@kernel
def add_node(tree: Tree, key: int, legal: Sequence[int]) -> int:
    nodes, edges, node = tree.nodes, tree.edges, tree.nodes.count
    if node == MOST_NODES or edges.count + len(legal) > MOST_EDGES:
        return NONE
    slot = find_slot(nodes, key)
    nodes.key[node], nodes.slot[node], nodes.in_slot[slot] = key, slot, node
    nodes.visits[node], nodes.wins[node], nodes.leads[node] = 0, 0.0, 0.0
    nodes.first_edge[node], nodes.due[node] = edges.count, 0
    nodes.unproven[node], nodes.solution[node] = len(legal), NONE
    for action in legal:
        edge = nodes.last_edge[node] = edges.count
        edges.action[edge], edges.visits[edge], edges.weight[edge] = action, 0, 1.0
        edges.wins[edge], edges.leads[edge], edges.led_to[edge] = 0.0, 0.0, ROOT
        edges.is_proven[edge] = False
        edges.count += 1
    nodes.count += 1
    return node


@kernel
def edge_for(tree: Tree, node: int, action: int) -> int:
    for edge in range(tree.nodes.first_edge[node], tree.nodes.last_edge[node] + 1):
        if tree.edges.action[edge] == action:
            return edge
    raise ValueError("a view must decide its seat's legal actions, and a playout must pick one")


@kernel
def total_worth(tree: Tree, edge: int) -> float:
    return tree.edges.wins[edge] + tree.lead_rate * tree.edges.leads[edge]


@kernel
def is_proven(tree: Tree, edge: int) -> bool:
    return tree.is_certain & (tree.edges.is_proven[edge] != 0)


@kernel
def is_solved(tree: Tree, node: int) -> bool:
    return tree.is_certain & (tree.nodes.solution[node] != NONE)


@kernel
def sure_worth(tree: Tree, edge: int) -> float:
    return tree.edges.sure_win[edge] + tree.lead_rate * tree.edges.sure_lead[edge]


@kernel
def edge_to_try(tree: Tree, node: int, usual: int, trust: float) -> int:
    """Much-visited nodes change their minds slowly, so they keep a choice for several visits."""
    nodes, visits = tree.nodes, tree.nodes.visits[node]
    if is_solved(tree, node):
        return nodes.solution[node]
    if visits >= nodes.due[node]:
        edge = nodes.favourite[node] = most_promising(tree, node, usual, trust)
        nodes.due[node] = visits + tree.edges.visits[edge] // PATIENCE
    return nodes.favourite[node]


@kernel
def most_promising(tree: Tree, node: int, usual: int, trust: float) -> int:
    """The edge to try: by its mean worth, and a bonus for having been tried little (PUCT).

    Each counts one more try that was as good as the node's average. The quick strategy's choice,
    `usual`, gets the share `trust` of all the bonus, and wins ties. A proven edge gets no bonus.
    """
    nodes, weight = tree.nodes, tree.edges.weight
    first, end, visits = nodes.first_edge[node], nodes.last_edge[node] + 1, nodes.visits[node]
    if visits == 0:
        return usual
    average = (nodes.wins[node] + tree.lead_rate * nodes.leads[node]) / visits
    bonus = EXPLORATION * tree.spread * math.sqrt(visits)
    start = average + bonus * (1 - trust) / (end - first)
    best, highest = usual, (total_worth(tree, usual) + start + bonus * trust) * weight[usual]
    highest = sure_worth(tree, usual) if is_proven(tree, usual) else highest
    for edge in range(first, end):
        promise = (total_worth(tree, edge) + start) * weight[edge]
        promise = sure_worth(tree, edge) if is_proven(tree, edge) else promise
        best = edge if promise > highest else best
        highest = max(highest, promise)
    return best


@kernel
def step_along(tree: Tree, node: int, edge: int, seat: int) -> int:
    """Add the edge to the path, and give its action."""
    path, step = tree.path, tree.path.length
    path.node[step], path.edge[step], path.seat[step], path.length = node, edge, seat, step + 1
    return tree.edges.action[edge]


@kernel
def learn_from_path(tree: Tree) -> None:
    nodes, edges, path = tree.nodes, tree.edges, tree.path
    for step in range(path.length):
        node, edge, seat = path.node[step], path.edge[step], path.seat[step]
        nodes.visits[node] += 1
        nodes.wins[node] += path.wins[seat]
        nodes.leads[node] += path.leads[seat]
        edges.visits[edge] += 1
        edges.wins[edge] += path.wins[seat]
        edges.leads[edge] += path.leads[seat]
        edges.weight[edge] = 1 / (edges.visits[edge] + 1)
    note_outcome(tree, path.wins[path.seat[0]], path.leads[path.seat[0]])


@kernel
def note_outcome(tree: Tree, win: float, lead: float) -> None:
    sums = tree.outcomes
    sums.count += 1
    sums.wins += win
    sums.leads += lead
    sums.wins_squared += win * win
    sums.leads_squared += lead * lead
    sums.products += win * lead
    if sums.count > WEIGHED_EVERY and sums.count % WEIGHED_EVERY:
        return
    of_wins = sums.wins_squared - sums.wins * sums.wins / sums.count
    of_leads = sums.leads_squared - sums.leads * sums.leads / sums.count
    together = sums.products - sums.wins * sums.leads / sums.count
    rate = lead_rate(together, of_leads)
    variance = (of_wins + 2 * rate * together + rate * rate * of_leads) / sums.count
    tree.lead_rate, tree.spread = rate, math.sqrt(max(variance, 0.0)) + LEAST_SPREAD


@kernel
def most_tried(tree: Tree) -> int:
    """Of the root's edges that are not proven."""
    visits, best = tree.edges.visits, NONE
    for edge in range(tree.nodes.last_edge[ROOT] + 1):
        if not is_proven(tree, edge) and (
            best == NONE
            or (visits[edge], total_worth(tree, edge)) > (visits[best], total_worth(tree, best))
        ):
            best = edge
    return best
