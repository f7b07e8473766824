"""The basic-card game in the plainest terms: a dictionary of named cards, with strategies as functions."""

from collections import Counter
from functools import cache
from itertools import combinations
from types import SimpleNamespace

COINS = Counter(Copper=1, Silver=2, Gold=3)
COSTS = {"Copper": 0, "Curse": 0, "Estate": 2, "Silver": 3, "Duchy": 5, "Gold": 6, "Province": 8}
PILES = {"Copper": 53, "Curse": 10, "Estate": 8, "Silver": 40, "Duchy": 8, "Gold": 30, "Province": 8}
START = ("Copper",) * 7 + ("Estate",) * 3


def without(cards, removed):
    return tuple(sorted((Counter(cards) - Counter(removed)).elements()))


@cache
def deals(deck, pile):
    """Each (hand, draw pile left, chance) that can come next."""
    kept, source = ((), pile) if len(pile) >= 5 else (pile, without(deck, pile))
    ways = Counter(combinations(source, min(5 - len(kept), len(source))))
    return [(kept + drawn, without(source, drawn), n / ways.total()) for drawn, n in ways.items()]


def finishing_chances(wishes, provinces, deck, turns):
    """The chance of finishing on each of the first turns. `wishes(view)` lists cards, best first."""
    start = Counter(deck)
    positions, finished = {(tuple(sorted(deck)), ()): 1.0}, Counter()
    for turn in range(1, turns + 1):
        after = Counter()
        for (owned, pile), chance in positions.items():
            counts = Counter(owned)
            left = {name: size - counts[name] + start[name] for name, size in PILES.items()}
            for hand, rest, p in deals(owned, pile):
                coins = sum(COINS[name] for name in hand)
                view = SimpleNamespace(owned=counts, left=left, hand=hand, pile=rest, coins=coins, turn=turn)
                buy = [name for name in wishes(view) if name and left[name] and COSTS[name] <= coins][:1]
                grown = tuple(sorted([*owned, *buy]))
                if grown.count("Province") >= provinces:
                    finished[turn] += chance * p
                else:
                    after[grown, rest] += chance * p
        positions = after
    return finished


@cache
def optimist(deck, pile, needed, purchases, horizon, for_sale):
    """The least expected turns, up to the horizon, if one more than `purchases` earns a Province a turn."""
    if needed == 0 or purchases < 0 or horizon == 0:
        return needed

    def after(rest, *bought):
        provinces = bought.count("Province")
        grown, spare = tuple(sorted(deck + bought)), purchases - len(bought) + provinces
        return optimist(grown, rest, needed - provinces, spare, horizon - 1, for_sale)

    total = 1
    for hand, rest, p in deals(deck, pile):
        coins = sum(COINS[name] for name in hand)
        total += p * min(after(rest), *(after(rest, name) for name in for_sale if COSTS[name] <= coins))
    return total
