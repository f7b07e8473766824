"""The Treasure-only race, solved: the best buy in every position."""

from itertools import pairwise

import numpy as np

from dominion_math.decks import DeckLike
from dominion_math.money.advice import Advice, position
from dominion_math.money.buyer import MOST_PROVINCES
from dominion_math.money.hands import Floats
from dominion_math.money.optimist import lower_bound
from dominion_math.money.regrets import Regret, regret
from dominion_math.money.values import BUYS, COSTS, MOST_VALUES, Caps, Holding, Values, residual
from dominion_math.strategy import Strategy
from dominion_math.support.checks import whole

STABLE = 1e-4  # advice for a poor deck is accepted when wider caps move it by less than this, in turns


class Solution:
    """Perfect play in the race to `provinces` Provinces, which takes `expected_turns` turns on average."""

    def __init__(self, provinces: int, caps: Caps) -> None:
        self.provinces = provinces
        self._first = Holding(copper=7, silver=0, gold=0, junk=3, needed=provinces)
        self._values = Values(caps)
        self._others: dict[Caps, Values] = {}  # tables for decks that need other caps
        self.expected_turns = float(self._values[self._first][0, 0, 0, 0])
        self._upper = self.expected_turns / (1 - residual(self._values.solved.values()))

    @property
    def bounds(self) -> tuple[float, float]:
        """(lower, upper) on the least mean of any strategy, with no cap assumed, and rounding allowed for.

        The strategy may buy any of the seven basic cards, from piles as in the box or larger, and may use
        all that it has seen. The lower bound is computed when first asked for, which takes longer than
        `solve` did. The upper comes from this solution, so low caps make it loose.

        >>> [round(bound, 6) for bound in dm.money.solve(1).bounds]
        [8.720689, 8.720689]
        """
        return lower_bound(self._first, _free_purchases(self.provinces)), self._upper

    def __repr__(self) -> str:
        goal = f"{self.provinces} Province{'s' * (self.provinces > 1)}"
        return f"<Solution: {goal} in {self.expected_turns:.6f} turns>"

    def advise(self, deck: DeckLike, draw_pile: DeckLike, coins: int) -> Advice:
        """Rank the buys that `coins` can afford by the turns they lose, if play is perfect afterwards.

        `deck` is every card owned, and `draw_pile` what is left to draw now that this turn's hand is out.
        Any deck of the basic cards will do; one far from the usual game is solved afresh, which takes time.

        >>> advice = dm.money.solve(1).advise("7 Copper, 3 Estate", draw_pile="3 Copper, 2 Estate", coins=4)
        >>> advice.best, list(advice)
        ('Silver', ['Silver', 'nothing', 'Copper'])
        """
        holding, pile, coins = position(deck, draw_pile, coins, self.provinces)
        caps = _default_caps(self.provinces).with_room_for(holding)
        if holding.copper >= 7 and holding.junk + holding.needed <= self._first.junk + self.provinces:
            return Advice(self._turns_after(caps, holding, pile, coins))
        # A deck poorer than the usual one may need more room: widen the caps until they stop mattering.
        answers = (self._turns_after(caps.widened(steps), holding, pile, coins) for steps in range(-1, 4))
        for narrow, wide in pairwise(answers):
            if np.allclose(narrow, wide, rtol=0, atol=STABLE):
                return Advice(wide)
        raise ValueError("this deck is too poor to solve: it needs more Treasures than the tables can hold")

    def regret(self, strategy: Strategy | str, worst: int = 5) -> Regret:
        """A strategy's gap to perfect play, and the `worst` positions: those that add most to the gap.

        >>> dm.money.solve(2).regret("Province; Gold; Silver if owned(Silver) < 2").mistakes[0].best
        'Silver'
        """
        return regret(self._values, self._first, strategy, whole(worst, "worst", 0, 10_000))

    def _turns_after(self, caps: Caps, deck: Holding, pile: tuple[int, ...], coins: int) -> Floats:
        if sum(values.size for values in self._others.values()) > MOST_VALUES // 2:
            self._others = {caps: self._others[caps]} if caps in self._others else {}
        values = self._values if caps == self._values.caps else self._others.setdefault(caps, Values(caps))
        allowed = [coins >= cost and caps.allow(deck, buy) for buy, cost in zip(BUYS, COSTS, strict=True)]
        return np.array(
            [values[deck.after(buy)][pile] if ok else np.inf for buy, ok in zip(BUYS, allowed, strict=True)]
        )


def solve(
    provinces: int = 4, *, most_coppers: int | None = None, most_silvers_and_golds: int | None = None
) -> Solution:
    """Solve the race to `provinces` Provinces for a lone player who knows what is in the draw pile.

    Each turn buys nothing, a Copper, a Silver, a Gold or a Province. To keep the tables small the player may
    own `most_coppers` (9), and `most_silvers_and_golds` together (14, plus 2 for each Province). The result's
    `bounds` show how little the caps cost.

    >>> dm.money.solve(1)
    <Solution: 1 Province in 8.720689 turns>
    """
    provinces = whole(provinces, "provinces", 1, MOST_PROVINCES)
    coppers, others = _default_caps(provinces)
    if most_coppers is not None:
        coppers = whole(most_coppers, "most_coppers", 7, 60)
    if most_silvers_and_golds is not None:
        others = whole(most_silvers_and_golds, "most_silvers_and_golds", 8, 70)
    return Solution(provinces, Caps(coppers, others))


def _default_caps(provinces: int) -> Caps:
    return Caps(copper=9, silver_and_gold=14 + 2 * provinces)


def _free_purchases(provinces: int) -> int:
    return max(22, 14 + 2 * provinces)
