"""The search for laps, from a position too good to be true: full hands, low costs, plenty of everything.

It walks the exact positions, the least disturbed first, using only what the model could not rule out.
Resources above a cap are thrown away, so any cycle in the graph of positions is a lap that loses nothing.
"""

import heapq
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from dominion_math import steps as s
from dominion_math.cards import Card
from dominion_math.engine.assembler import COFFERS_AT_ANY_TIME
from dominion_math.loops.board import ACTIONS as ACTION_CARDS
from dominion_math.loops.board import Board
from dominion_math.loops.listeners import pays
from dominion_math.loops.solo import Cards, Layout, Script, Solo, View
from dominion_math.steps.step import Step
from dominion_math.steps.terms import Count, Event, Like, Zone
from dominion_math.table.dealer import State

COPIES, ACTIONS, BUYS, COINS = 4, 3, 3, 12  # what a search starts with, and at most keeps
REDUCTIONS = 8  # plays of each card that lowers costs
Uses = frozenset[tuple[str, str]]


def roomy(board: Board, uses: Uses) -> Solo:
    """A game for an oversized hand: "draw up to" draws as if the hand held one card."""

    def eased(step: Step) -> Step:
        f = step.footprint
        fills = (f.source, f.to, f.amount.count) == (
            Zone.DECK,
            Zone.HAND,
            Count.IN_HAND,
        ) and f.amount.times < 0
        return s.draw(max(f.amount.plus - 1, 0)) if fills else step

    fillers = (one for one in board.cards.values() if one.traits.fills)
    return Solo(
        board, uses, [replace(one, steps=tuple(map(eased, one.steps)), earlier=()) for one in fillers]
    )


def starts(board: Board, uses: Uses, payers: int) -> Iterator[Layout]:
    """Positions from which to look for a lap with these uses of cards."""
    used = sorted({card for _, card in uses if board.holdable(card)})
    prints = [step.footprint for name in used for step in board.cards[name].every_step()]
    copies = {
        name: COPIES if ("play", name) in uses else int(bool({("react", name), ("shed", name)} & uses))
        for name in used
    }
    hand = tuple(name for name in used for _ in range(min(copies[name], board.piles[name] // 2 or 1)))
    raises = any(f.plays and f.source == Zone.TRASH for f in prints)
    trash = [
        name
        for name in filter(board.plunderable, used)
        if ("retrieve", name) in uses and (raises or board.cards[name].on(Event.GAIN))
    ]
    instead = (
        step
        for name in used
        for step in board.cards[name].standing
        if getattr(step, "event", 0) == Event.WOULD_GAIN
    )
    gifts = {
        name
        for step in instead
        for inner in step.inner
        if inner.footprint.gains
        for name in inner.footprint.which.only
    }
    emptied = tuple(
        name for name in sorted(gifts & set(board.piles)) for _ in range(board.piles[name] - hand.count(name))
    )
    base = Layout(hand, emptied, (*trash, *board.trash_starts), actions=ACTIONS, buys=BUYS, coins=COINS)

    holdable = [one for name, one in board.cards.items() if board.holdable(name)]
    paid = tuple(one.name for one in holdable if any(map(pays, one.every_step()))) * payers
    cheaper = tuple(one.name for one in holdable if _lowers_costs(one))
    ferries: list[Cards] = [
        (name,)
        for name in board.among(used, ACTION_CARDS)
        if board.markers and board.least_cost[name] < board.cards[name].cost
    ]
    ferries.sort(key=lambda pile: -board.cards[pile[0]].cost)
    reductions = [(cheaper * REDUCTIONS, ferry) for ferry in (ferries[:1] if cheaper else ferries) or [()]]
    if any(
        (f.gains and f.which.costs) or (f.source == Zone.DECK and f.amount.count == Count.COST)
        for f in prints
    ):
        reductions += [
            ((), ()),
            (cheaper[:1], ()),
            *(((), ferry) for ferry in ferries),
        ]  # cheaper is not always better
    for some, ferry in dict.fromkeys(reductions):
        yield base._replace(lasting=tuple(sorted(paid + some)), ferry=ferry)


def _lowers_costs(one: Card) -> bool:
    return any(step.footprint.saves and step.footprint.which.like == Like.ANY for step in one.every_step())


class Walk:
    """A walk through the positions that follow from one start. It can be taken further at any time."""

    def __init__(self, solo: Solo, layout: Layout) -> None:
        self.solo, self.layout, board = solo, layout, solo.board
        start = solo.set_out(layout)
        self.first, g = solo.view(start), solo.dealer.g
        self._turn, self._own, self._later = g["turn"], g["seats"][0]["own"], g["seats"][0]["later"]
        self._cheaper = self._turn["kinds"]["cheaper"].copy()
        self._times = self._later["entries"]["times"][: self._later["size"]].copy()
        self.states, self.numbers = [start], {start: 0}
        self.parents: list[tuple[int, str]] = [(0, "")]
        self.edges: dict[int, dict[int, str]] = {}
        self.frontier = [(0.0, 0, 0)]
        self.reported: set[int] = set()
        self.stock = Counter(self.first.cards())
        used = [board.all[card] for _, card in solo.uses or () if card in board.all]
        prints = [step.footprint for one in used for step in one.every_step()]
        lifts = [f.which for f in prints if f.source == Zone.PLAY and not f.pick]
        kinds = solo.dealer.rules.kinds
        self.stuck = {one.name for one in kinds if not any(map(one.matches, lifts))}
        by_way = any("Way" in one.types for one in used)
        self.leavers = {one.name for one in kinds if by_way or one.traits.leaves_play}
        self.thrones = {one.name for one in kinds if one.traits.plays}

    def further(self, positions: int) -> Iterator[tuple[Script, Script]]:
        """Visit so many more positions. Then give the moves to each new cycle, and those around it."""
        for _ in range(positions):
            if not self.frontier:
                break
            _, depth, i = heapq.heappop(self.frontier)
            self.edges[i] = {}
            for move, (_, state) in self.solo.options(self.states[i]).items():
                if state not in self.numbers:
                    state = self._capped(state)
                if state not in self.numbers:
                    if self._strands(state, view := self.solo.view()):
                        continue
                    self.numbers[state] = len(self.states)
                    self.states.append(state)
                    self.parents.append((i, move))
                    heapq.heappush(
                        self.frontier, (self._disturbance(view) + depth / 8, depth + 1, self.numbers[state])
                    )
                self.edges[i].setdefault(self.numbers[state], move)
        for i in self._on_cycles():
            yield self._path_to(i), self._cycle_through(i)

    def _strands(self, state: State, view: View) -> bool:
        """Whether a card is in play for good. No lap does that, but a King's Court may, to start a chain."""
        stranded = [name for name in view.play if name in self.stuck]
        if len(stranded) > len(self.first.play):
            for name in (*self.first.play, *filter(self.leavers.__contains__, self.solo.resolving(state))):
                if name in stranded:
                    stranded.remove(name)
            return len(stranded) > 1 or not self.thrones.issuperset(stranded)
        return False

    def _capped(self, state: State) -> State:
        """With no more resources than the caps, and nothing in force that was not at the start."""
        self.solo.dealer.open(state)
        t, own, entries = self._turn, self._own, self._later["entries"]
        at_hand = own["coffers"] * (self.solo.board.year >= COFFERS_AT_ANY_TIME)
        t["actions"], t["buys"] = min(t["actions"], ACTIONS), min(t["buys"], BUYS)
        t["coins"], own["coffers"] = min(t["coins"] + at_hand, COINS), min(own["coffers"] - at_hand, COINS)
        own["tokens"], t["kinds"]["cheaper"] = 0, self._cheaper
        for i in range(self._later["size"]):
            if not entries[i]["depth"]:
                entries[i]["times"] = self._times[i] if i < len(self._times) else 1
        return self.solo.dealer.close(state)

    def _disturbance(self, p: View) -> float:
        """How far a position is from the start: cards out of place, and resources used up."""
        now, first = p.cards(), self.first
        kept = sum([min(n, now.count(name)) for name, n in self.stock.items()])
        strayed = len(now) + self.stock.total() - 2 * kept
        loose = len(p.play + p.deck + p.discard + p.top + p.aside) - len(first.top + first.play)
        return (
            strayed
            + abs(len(p.trash) - len(first.trash))
            + abs(loose)
            + (BUYS - p.buys + ACTIONS - p.actions) / 2
        )

    def _on_cycles(self) -> Iterator[int]:
        """The earliest position in each strongly connected part that has a cycle, if not given before."""
        pairs = np.array(
            [(i, j) for i, targets in self.edges.items() for j in targets], dtype=np.int32
        ).reshape(-1, 2)
        graph = sparse.csr_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(self.states),) * 2)
        parts = connected_components(graph, connection="strong")[1]
        inside = np.unique(pairs[parts[pairs[:, 0]] == parts[pairs[:, 1]], 0])
        for i in np.sort(inside[np.unique(parts[inside], return_index=True)[1]]).tolist():
            if i not in self.reported:
                self.reported.add(i)
                yield i

    def _path_to(self, i: int) -> Script:
        moves = []
        while i:
            i, move = self.parents[i]
            moves.append(move)
        return moves[::-1]

    def _cycle_through(self, start: int) -> Script:
        routes: dict[int, Script] = {}
        waiting = deque([(start, Script())])
        while start not in routes:
            i, route = waiting.popleft()
            for j, move in self.edges.get(i, {}).items():
                if j not in routes:
                    routes[j] = [*route, move]
                    waiting.append((j, routes[j]))
        return routes[start]
