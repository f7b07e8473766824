"""More steps for `declare`: those that take cards out of play or the trash, or turn the phases back.

They mix freely with the steps of `dm.steps`. Lurker is

>>> from dominion_math.steps import actions
>>> from dominion_math.loops.steps import either, gain_from_trash, trash_from_supply
>>> lurker = [actions(1), either(trash_from_supply("Action"), gain_from_trash("Action"))]
"""

from collections.abc import Iterable
from typing import Any

from dominion_math.checks import Names, whole
from dominion_math.effects import MOST, Amount, Either, When, Which, Zone, amount
from dominion_math.loops.effects import (
    Borrow,
    IntoHand,
    Lift,
    Reopen,
    Retrieve,
    Step,
    ToMat,
    TrashSupply,
    flat,
)

__all__ = [
    "back_to_action_phase", "either", "gain_from_trash", "into_hand", "play_from_supply", "play_from_trash",
    "take_from_play", "to_mat", "trash_from_supply", "when",
]  # fmt: skip

Cards = str | Iterable[str]


def _which(only: Cards = (), but: Cards = ()) -> Which:
    if not isinstance(only, Iterable) or not isinstance(but, Iterable):
        raise ValueError("only= and but= take the names of cards or types")
    return Which(*((names,) if isinstance(names, str) else tuple(names) for names in (only, but)))


def _zone(name: str, *allowed: Zone) -> Zone:
    return Names("destination", {zone.name.lower(): zone for zone in allowed})[name]


def back_to_action_phase() -> Step:
    """If it is your Buy phase, return to your Action phase."""
    return Reopen()


def into_hand() -> Step:
    """Among a card's `on_gain` or `on_trash` steps: put the card into your hand."""
    return IntoHand()


def to_mat() -> Step:
    """Put this card on your Tavern mat, from where its `on_call` steps can be called."""
    return ToMat()


def gain_from_trash(
    only: Cards = (), *, least: int = 0, most: int | None = None, to: str = "discard"
) -> Step:
    """Gain a card from the trash, costing from `least` to `most`, to "discard", "hand" or "deck"."""
    costs = (whole(least, "least", 0, MOST), whole(MOST if most is None else most, "most", 0, MOST))
    place = _zone(to, Zone.DISCARD, Zone.HAND, Zone.DECK)
    return Retrieve(_which(only), None if costs == (0, MOST) else costs, place)


def trash_from_supply(only: Cards = ()) -> Step:
    """Trash a card from the Supply."""
    return TrashSupply(_which(only))


def play_from_supply(up_to: int, *, but: Cards = "Command") -> Step:
    """Play a Supply Action costing `up_to` so much, leaving it there."""
    return Borrow(Zone.SUPPLY, _which(but=but), whole(up_to, "up_to", 0, MOST))


def play_from_trash(*, but: Cards = "Duration") -> Step:
    """Turn a face-up Action in the trash face down for the turn, and play it, leaving it there."""
    return Borrow(Zone.TRASH, _which(but=but), None)


def take_from_play(to: str, only: Cards = (), *, but: Cards = (), up_to: int | None = None) -> Step:
    """Move all your cards in play, or `up_to` so many, to "deck", "discard", "hand" or "trash"."""
    most = None if up_to is None else whole(up_to, "up_to", 1, MOST)
    return Lift(_which(only, but), _zone(to, Zone.DECK, Zone.DISCARD, Zone.HAND, Zone.TRASH), most)


def either(*options: Any) -> Step:
    """As `dm.steps.either`, but the options may hold the steps of this module."""
    whole(len(options), "the number of options", 2, 20)
    return Either(tuple(flat(option) for option in options))


def when(test: Amount, *then: Any, otherwise: Any = ()) -> Step:
    """As `dm.steps.when`, but the branches may hold the steps of this module."""
    return When(amount(test), flat(then), flat(otherwise))
