"""Setting up a game between strategies."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from dominion_math.cards import Card, card
from dominion_math.cards.kind import LAST_YEAR
from dominion_math.engine import setup
from dominion_math.engine.assembler import assembled, kinds_of
from dominion_math.engine.state import FIELDS, Record
from dominion_math.play import effects, reach
from dominion_math.play.plans import PlanAssembler
from dominion_math.play.state import GAME
from dominion_math.positions import Position
from dominion_math.strategy import Strategy


def kinds_for(
    strategies: Iterable[Strategy], others: Iterable[Card], rules: int = LAST_YEAR
) -> tuple[Card, ...]:
    """The cards of a game, in the order of their numbers."""
    named = [
        one for one in (*others, *(one for strategy in strategies for one in strategy.cards)) if not one.guise
    ]
    for one in named:
        if card(one.name) != one:
            raise ValueError(f"{one} has been redefined since this strategy or deck was made; make it again")
    return kinds_of(named, rules)


def new_game(
    kinds: tuple[Card, ...],
    strategies: Sequence[Strategy],
    position: Position,
    goal: int = 0,
    rules: int = LAST_YEAR,
) -> Record:
    """A game about to start from a position, with one strategy a seat. Alone, `goal` Provinces end it."""
    g = setup.copy(_studied(kinds, rules))
    g["goal"] = goal
    seat(g, kinds, rules, strategies)
    setup.set_out(g, assembled(kinds, rules), position)
    return g


def seat(g: Record, kinds: tuple[Card, ...], rules: int, strategies: Sequence[Strategy]) -> None:
    """Write strategies into a record that has none."""
    plans = PlanAssembler(g, assembled(kinds, rules))
    for number, strategy in enumerate(strategies):
        plans.write(number, strategy)


@lru_cache(maxsize=32)
def _studied(kinds: tuple[Card, ...], rules: int) -> Record:
    g, code = np.zeros(1, GAME)[0], assembled(kinds, rules)
    for name in FIELDS:
        g[name] = code.g[name]
    effects.write(g, code)
    reach.write(g, code)
    return g
