"""The least expected number of turns still needed, for every deck and draw pile.

A purchase is never undone, so decks are solved largest first. Within one deck, buying nothing leads
round the shuffle and back again, and value iteration settles that loop.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from dominion_math.money.hands import CHOOSE, HAND, Floats
from dominion_math.support import progress
from dominion_math.support.compiled import inlined, kernel

BUYS = ("nothing", "Copper", "Silver", "Gold", "Province")
COSTS = (0, 0, 3, 6, 8)
BEST_AFFORDABLE = np.searchsorted(COSTS, np.arange(3 * HAND + 1), side="right") - 1  # by coins in hand
IN_THE_BOX = {"Copper": 60, "Silver": 40, "Gold": 30}
MOST_VALUES = 200_000_000  # in one table, at eight bytes each
SETTLED = 1e-12  # value iteration stops when no value moves by more than this share of itself
ROUNDING = 1e-14  # an update sums at most 56 positive terms with exact weights: under 60 roundings of 2**-53


class Holding(NamedTuple):
    """A deck, as far as it matters to the race. `junk` counts every card that is not a Treasure."""

    copper: int
    silver: int
    gold: int
    junk: int
    needed: int  # Provinces still to buy

    @property
    def size(self) -> int:
        return self.copper + self.silver + self.gold + self.junk

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(count + 1 for count in self[:4])

    @property
    def piles(self) -> int:
        return math.prod(self.shape)

    def after(self, buy: str) -> "Holding":
        return Holding(
            self.copper + (buy == "Copper"),
            self.silver + (buy == "Silver"),
            self.gold + (buy == "Gold"),
            self.junk + (buy not in BUYS[:4]),
            self.needed - (buy == "Province"),
        )


class Caps(NamedTuple):
    """A player who owns this many Coppers, or this many Silvers and Golds together, buys no more of them."""

    copper: int
    silver_and_gold: int

    def allow(self, deck: Holding, buy: str) -> bool:
        """Whether the card is under its cap, and its pile is not empty."""
        if buy == "Copper":
            return deck.copper < min(self.copper, IN_THE_BOX[buy])
        if buy in IN_THE_BOX:
            owned = deck.silver if buy == "Silver" else deck.gold
            return deck.silver + deck.gold < self.silver_and_gold and owned < IN_THE_BOX[buy]
        return True

    def with_room_for(self, deck: Holding) -> "Caps":
        """These caps, raised if need be until a deck of the usual game is too far below to feel them."""
        short = deck.silver + deck.gold + min(7 + 2 * deck.needed, 13) - self.silver_and_gold
        return Caps(
            max(self.copper, deck.copper + 2), self.silver_and_gold + 4 * max(math.ceil(short / 4), 0)
        )

    def widened(self, steps: int) -> "Caps":
        return Caps(self.copper + steps * abs(steps), self.silver_and_gold + 4 * steps)


@inlined
def _one_turn(
    values: Floats, bought: Floats, kept: tuple[int, int, int, int], pile: tuple[int, int, int, int],
    choose: Floats,
) -> float:  # fmt: skip
    """The value of drawing a hand that holds `kept`, taking the rest from `pile`, and buying the best."""
    coppers, silvers, golds, junk = pile
    drawn = min(HAND - sum(kept), sum(pile))
    in_hand = kept[0] + 2 * kept[1] + 3 * kept[2]
    total = 0.0
    for c in range(min(drawn, coppers) + 1):
        for s in range(min(drawn - c, silvers) + 1):
            ways = choose[coppers, c] * choose[silvers, s]
            for g in range(max(0, drawn - c - s - junk), min(drawn - c - s, golds) + 1):
                j = drawn - c - s - g
                rest = (
                    np.uint64(coppers - c),
                    np.uint64(silvers - s),
                    np.uint64(golds - g),
                    np.uint64(junk - j),
                )
                best = bought[rest][BEST_AFFORDABLE[in_hand + c + 2 * s + 3 * g] - 1]
                total += ways * choose[golds, g] * choose[junk, j] * min(best, values[rest])
    return 1 + total / choose[sum(pile), drawn]


@kernel
def _sweep(values: Floats, bought: Floats, smallest: int, choose: Floats) -> float:
    """Update the piles of size `smallest`, `smallest + 5`, ..., and return the largest relative change."""
    coppers, silvers, golds, junk = [extent - 1 for extent in values.shape]
    change = 0.0
    for size in range(smallest, max(coppers + silvers + golds + junk - HAND, 0) + 1, HAND):
        for c in range(min(size, coppers) + 1):
            for s in range(min(size - c, silvers) + 1):
                for g in range(max(0, size - c - s - junk), min(size - c - s, golds) + 1):
                    j = size - c - s - g
                    if size >= HAND:
                        kept, pile = (0, 0, 0, 0), (c, s, g, j)
                    else:
                        kept, pile = (c, s, g, j), (coppers - c, silvers - s, golds - g, junk - j)
                    value = _one_turn(values, bought, kept, pile, choose)
                    change = max(change, abs(value - values[c, s, g, j]) / value)
                    values[c, s, g, j] = value
    return change


def settle(deck: Holding, after: Mapping[str, Floats]) -> Floats:
    """The value of each of a deck's draw piles, given their values `after` each card that may be bought."""
    bought = np.empty((*deck.shape, len(BUYS) - 1))  # the best purchase up to each price
    best = np.full(deck.shape, np.inf)
    for price, buy in enumerate(BUYS[1:]):
        if buy in after:
            best = np.minimum(best, after[buy])
        bought[..., price] = best
    values = best  # any start converges, and this one is close
    looping = max(deck.size - HAND, 0) % HAND  # the pile sizes that follow a reshuffle
    while _sweep(values, bought, looping, CHOOSE) > SETTLED:
        pass
    for smallest in set(range(HAND)) - {looping}:
        _sweep(values, bought, smallest, CHOOSE)
    return values


def residual(tables: Iterable[Floats]) -> float:
    """The most by which any value in these results of `settle` can miss the Bellman equation.

    Each was computed from values that have since moved by at most `SETTLED` of the largest, and an average
    of minima moves no further than its terms do.
    """
    return (SETTLED + ROUNDING) * max(float(values.max()) for values in tables)


class Values:
    """The value of every draw pile of a deck, solved when first asked for.

    `values[deck][c, s, g, j]` is the expected number of turns to come, when the next hand is yet to be
    drawn from a pile of `c` Coppers, `s` Silvers, `g` Golds and `j` other cards.
    """

    def __init__(self, caps: Caps) -> None:
        self.caps = caps
        self.solved: dict[Holding, Floats] = {}
        self.size = 0  # the number of values held

    def unsolved(self, deck: Holding) -> list[Holding]:
        """The unsolved decks that this one can grow into, largest first."""
        found: set[Holding] = set()
        frontier, size = {deck}, 0
        while frontier := {d for d in frontier if d.needed and d not in self.solved} - found:
            found |= frontier
            size += sum(d.piles for d in frontier)
            if size > MOST_VALUES:
                raise ValueError(
                    f"solving this needs more than the limit of {MOST_VALUES:,} positions; "
                    "try fewer Provinces, lower caps, or a deck nearer the usual one"
                )
            frontier = {d.after(buy) for d in frontier for buy in BUYS if self.caps.allow(d, buy)}
        return sorted(found, key=lambda d: (d.size, d), reverse=True)

    def __getitem__(self, deck: Holding) -> Floats:
        if not deck.needed:
            return np.broadcast_to(0.0, deck.shape)
        if deck not in self.solved:
            waiting = self.unsolved(deck)
            if self.size + sum(d.piles for d in waiting) > MOST_VALUES:
                self.solved, self.size = {}, 0
                waiting = self.unsolved(deck)
            with progress.bar(total=sum(d.piles for d in waiting), label="Solving", unit=" positions") as bar:
                for larger in waiting:
                    buys = [buy for buy in BUYS[1:] if self.caps.allow(larger, buy)]
                    self.solved[larger] = settle(larger, {buy: self.after(larger, buy) for buy in buys})
                    self.size += larger.piles
                    bar.update(larger.piles)
        return self.solved[deck]

    def after(self, deck: Holding, buy: str) -> Floats:
        """The value of each of this deck's draw piles once `buy` is in the discard pile."""
        return self[deck.after(buy)][tuple(map(slice, deck.shape))]
