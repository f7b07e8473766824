"""Short names for the steps that loops are made of. Each is a step of `dm.steps`, and mixes with the rest.

Lurker is

>>> from dominion_math.steps import actions
>>> from dominion_math.loops.steps import either, gain_from_trash, trash_from_supply
>>> lurker = [actions(1), either(trash_from_supply("Action"), gain_from_trash("Action"))]
"""

from dominion_math import steps as s
from dominion_math.steps import Cards, back_to_action_phase, either, when
from dominion_math.steps.step import Step

__all__ = [
    "back_to_action_phase", "either", "gain_from_trash", "into_hand", "play_from_supply", "play_from_trash",
    "take_from_play", "to_mat", "trash_from_supply", "when",
]  # fmt: skip


def into_hand() -> Step:
    """Among a card's `on_gain` or `on_trash` steps: put the card into your hand."""
    return s.move("it", "hand")


def to_mat() -> Step:
    """Put this card on your Tavern mat, from where its `on_call` steps can be called."""
    return s.move("play", "mat")


def gain_from_trash(
    only: Cards = (), *, least: int = 0, most: int | None = None, to: str = "discard"
) -> Step:
    """Gain a card from the trash, costing from `least` to `most`, to "discard", "hand" or "deck"."""
    return s.gain(s.cards(only, least=least, most=most), source="trash", to=to)


def trash_from_supply(only: Cards = ()) -> Step:
    """Trash a card from the Supply."""
    return s.trash(1, source="supply", only=only)


def play_from_supply(up_to: int, *, but: Cards = "Command") -> Step:
    """Play a Supply Action costing `up_to` so much, leaving it there."""
    return s.play(s.cards(but=but, most=up_to), source="supply")


def play_from_trash(*, but: Cards = "Duration") -> Step:
    """Turn a face-up Action in the trash face down for the turn, and play it, leaving it there."""
    return s.play(s.cards(but=but), source="trash")


def take_from_play(to: str, only: Cards = (), *, but: Cards = (), up_to: int | None = None) -> Step:
    """Move all your cards in play, or `up_to` so many, to "deck", "discard", "hand" or "trash"."""
    return s.move("in play", to, up_to=up_to, only=only, but=but)
