"""Where a strategy loses time to perfect play.

Its gap to perfect play is a sum over positions: how often the strategy gets there, times how much worse
its buy is than the best one, if play is perfect afterwards.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dominion_math.decks import STARTING_DECK, Deck
from dominion_math.money.advice import PREFERENCE, SAME, by_value, turns_lost
from dominion_math.money.buyer import CARDS, GAINS, PROVINCE, deck_of
from dominion_math.money.chain import Chain, distinct
from dominion_math.money.deal import Routes
from dominion_math.money.hands import Floats, Ints, orderings, pack, unpack
from dominion_math.money.solitaire import play, start
from dominion_math.money.values import BUYS, COSTS, Holding, Values
from dominion_math.strategy import Strategy

if TYPE_CHECKING:
    import pandas as pd

RAREST = 1e-9  # a position less likely than this on a turn is not priced
NAMES = np.array([*map(str, CARDS), "nothing"])


class Mistake(NamedTuple):
    """A position in which a strategy's buy is not the best. Dead cards in the pile show as Estates first."""

    deck: Deck
    draw_pile: Deck
    coins: int
    bought: str
    best: str
    visits: float  # the expected number of times a game that the position arises
    cost: float  # in turns, each time

    @property
    def loss(self) -> float:
        """This position's share of the gap, in turns."""
        return self.visits * self.cost


class Decisions(NamedTuple):
    """Positions in the Buy phase, one to a row."""

    decks: Ints  # by card
    piles: Ints  # Coppers, Silvers, Golds and others
    coins: Ints
    bought: Ints
    visits: Floats


@dataclass(frozen=True, repr=False, eq=False)
class Regret:
    """A strategy's mean `turns`, their `gap` to perfect play, and the `mistakes` that lose most, worst first.

    `unexplained` is the part of the gap that arises in positions too rare to price, or after the strategy has
    bought an Estate, a Duchy or a Curse, or has reached one of the solution's caps.
    """

    turns: float
    gap: float
    mistakes: tuple[Mistake, ...]
    unexplained: float
    _decisions: Decisions = field(repr=False)
    _lost: Floats = field(repr=False)  # by row: each of BUYS, and then the strategy's own buy

    def table(self) -> pd.DataFrame:
        """Every priced position, right or wrong, with the turns that each buy would lose there."""
        import pandas as pd

        rows = self._decisions
        return pd.DataFrame(
            {
                **{name: rows.decks[:, NAMES.tolist().index(name)] for name in BUYS[1:]},
                **{f"pile {name}": rows.piles[:, i] for i, name in enumerate([*BUYS[1:4], "other"])},
                "coins": rows.coins,
                "bought": pd.Categorical.from_codes(rows.bought, NAMES),
                "best": pd.Categorical.from_codes(_best(self._lost), BUYS),
                "visits": rows.visits,
                "cost": self._lost[:, -1],
                **{f"cost of {name}": self._lost[:, i] for i, name in enumerate(BUYS)},
            }
        )

    def __repr__(self) -> str:
        return f"<Regret: {self.turns:.6f} turns, {self.gap:.6f} more than perfect play>"

    def _repr_markdown_(self) -> str:
        lines = [f"{self.turns:.6f} turns, which is {self.gap:.6f} more than perfect play.", ""]
        if self.mistakes:
            lines += ["| Deck | Draw pile | Coins | Buys | Better | Visits a game | Turns lost a visit |"]
            lines += ["|:--|:--|--:|:--|:--|--:|--:|"]
        lines += [
            f"| {m.deck} | {m.draw_pile or 'empty'} | {m.coins} | {m.bought} | {m.best} "
            f"| {m.visits:.2g} | {m.cost:.4f} |"
            for m in self.mistakes
        ]
        return "\n".join(lines)


def regret(values: Values, first: Holding, strategy: Strategy | str, worst: int) -> Regret:
    """Follow the strategy from the starting deck `first`, and price what it does."""
    chain = start(strategy, first.needed, STARTING_DECK, tolerance=None)
    seen, turns, finished = [], 0.0, 0.0
    for _, chances in play(chain):
        turns, finished = turns + chain.turn * chances.sum(), finished + chances.sum()
        if len(chain.decks):
            seen.append(_next_decisions(chain, values, first))
    rows = _pooled(Decisions(*map(np.concatenate, zip(*seen, strict=True))))
    lost = _price(rows, values, first.needed)
    losses = rows.visits * lost[:, -1]
    ranked = np.argsort(-losses.round(14), kind="stable")[:worst]
    mistakes = tuple(_mistake(rows, lost, row) for row in ranked if lost[row, -1] > 0)
    mean = float(turns / finished)
    gap = mean - float(values[first][0, 0, 0, 0])
    return Regret(mean, gap, mistakes, gap - float(losses.sum()), rows, lost)


def _next_decisions(chain: Chain, values: Values, first: Holding) -> Decisions:
    """The positions in the next turn's Buy phase that the solved tables cover."""
    outcomes, _ = chain.outcomes(chain.buyer.coins)
    group, label = distinct(outcomes)
    copper, silver, gold, *junk, _ = chain.decks.T
    covered = (sum(junk) == first.junk) & (copper <= values.caps.copper)
    covered &= (silver + gold <= values.caps.silver_and_gold) & (chain.chances >= RAREST)
    group, label = group[covered[group]], label[covered[group]]
    piles, _ = chain.deal(outcomes, Routes(np.arange(len(group) + 1), group, label), allowance=0.0)
    by_kind = unpack(piles.packed, chain.buyer.kinds.shape[1])
    visits = piles.per_order * orderings(by_kind)
    common = visits >= RAREST
    route, by_kind = np.repeat(np.arange(len(group)), np.diff(piles.start))[common], by_kind[common]
    rest = np.column_stack([by_kind[:, :3], by_kind[:, 3:].sum(axis=1)])
    coins, bought = np.divmod(label[route], len(GAINS))
    return Decisions(pack(chain.decks)[group[route]], pack(rest), coins, bought, visits[common])


def _pooled(packed: Decisions) -> Decisions:
    """Equal rows merged, sorted by deck, and unpacked."""
    keys = (packed.bought, packed.coins, packed.piles, packed.decks)
    order = np.lexsort(keys)
    first = np.flatnonzero(np.any([np.diff(key[order], prepend=-1) != 0 for key in keys], axis=0))
    bought, coins, piles, decks = (key[order[first]] for key in keys)
    visits = np.add.reduceat(packed.visits[order], first)
    return Decisions(unpack(decks, len(CARDS)), unpack(piles, 4), coins, bought, visits)


def _price(rows: Decisions, values: Values, provinces: int) -> Floats:
    after = np.full((len(rows.coins), len(BUYS) + 1), np.inf)
    starts = np.flatnonzero(np.diff(pack(rows.decks), prepend=-1))
    for block in np.split(np.arange(len(after)), starts[1:]):
        owned, piles = rows.decks[block[0]], rows.piles[block]
        deck = Holding(*by_value(owned), provinces - int(owned[PROVINCE]))
        for column, buy in enumerate(BUYS):
            allowed = (rows.coins[block] >= COSTS[column]) & values.caps.allow(deck, buy)
            if allowed.any():
                after[block[allowed], column] = values.after(deck, buy)[tuple(piles[allowed].T)]
        for bought in np.unique(rows.bought[block]):
            chosen = rows.bought[block] == bought
            after[block[chosen], -1] = values.after(deck, NAMES[bought].item())[tuple(piles[chosen].T)]
    cost = after[:, -1] - after[:, :-1].min(axis=1)  # negative if a buy outside BUYS beats them all
    return np.column_stack([turns_lost(after[:, :-1]), np.where(abs(cost) < SAME, 0, cost)])


def _best(lost: Floats) -> Ints:
    return PREFERENCE[lost[..., PREFERENCE].argmin(axis=-1)]


def _mistake(rows: Decisions, lost: Floats, row: int) -> Mistake:
    deck = deck_of(rows.decks[row])
    copper, silver, gold, junk = rows.piles[row].tolist()
    estates = min(junk, deck["Estate"])
    pile = Deck(
        {"Copper": copper, "Silver": silver, "Gold": gold, "Estate": estates, "Province": junk - estates}
    )
    choice = NAMES[rows.bought[row]].item(), BUYS[_best(lost[row])]
    return Mistake(deck, pile, int(rows.coins[row]), *choice, float(rows.visits[row]), float(lost[row, -1]))
