"""A lower bound on the race, from an easier one that needs no caps.

The optimist buys any Treasures from endless piles, and after a set number of them, one more earns a Province
on every later turn. Nobody does better than that. Dead cards add nothing: a Copper can stand in for one.
"""

from functools import cache
from itertools import groupby, product

import numpy as np

from dominion_math.money.hands import Floats
from dominion_math.money.values import BUYS, Holding, residual, settle
from dominion_math.support import progress


@cache
def lower_bound(first: Holding, purchases: int) -> float:
    """A mean that no strategy beats from the deck `first`. It rises with the `purchases` followed exactly.

    >>> round(lower_bound(Holding(copper=7, silver=0, gold=0, junk=3, needed=4), purchases=0), 6)
    5.0
    """
    decks = sorted(_decks(first, purchases), key=lambda deck: -deck.size)
    larger: dict[Holding, Floats] = {}  # only the decks with one more card are kept
    error = 0.0
    with progress.bar(total=sum(deck.piles for deck in decks), label="Bounding", unit=" positions") as bar:
        for _, same_size in groupby(decks, key=lambda deck: deck.size):
            solved = {}
            for deck in same_size:
                solved[deck] = settle(deck, {buy: _after(deck, buy, larger) for buy in BUYS[1:]})
                bar.update(deck.piles)
            larger, error = solved, max(error, residual(solved.values()))
    return float(larger[first][0, 0, 0, 0]) / (1 + error)


def _decks(first: Holding, purchases: int) -> list[Holding]:
    """Every unfinished deck that `first` can become with at most this many more Treasures."""
    return [
        Holding(first.copper + c, first.silver + s, first.gold + g, first.junk + p, first.needed - p)
        for c, s, g, p in product(*[range(purchases + 1)] * 3, range(first.needed))
        if c + s + g <= purchases
    ]


def _after(deck: Holding, buy: str, larger: dict[Holding, Floats]) -> Floats:
    grown = deck.after(buy)
    if grown in larger:
        return larger[grown][tuple(map(slice, deck.shape))]
    return np.broadcast_to(float(grown.needed), deck.shape)
