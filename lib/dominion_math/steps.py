"""The steps that cards are made of.

A card is a short list of steps, and the engine interprets them. Moneylender is

>>> s = dm.steps
>>> moneylender = [s.trash(up_to=1, only="Copper"), s.when(s.MOVED, s.coins(3))]

Steps that move cards leave two facts for the next step: `MOVED`, how many cards they moved, and "that card",
the last one chosen or the only one taken, which `COST` and `that(...)` refer to.
`only=` and `but=` take names of cards or types.
"""

from collections.abc import Iterable
from typing import Any

from dominion_math.checks import Names, whole
from dominion_math.effects import (
    MOST,
    Amount,
    Block,
    Bonus,
    Cheaper,
    Chooser,
    Count,
    Counter,
    Dig,
    DiscardDeck,
    Either,
    Exchange,
    Gain,
    Later,
    Move,
    Number,
    Others,
    Play,
    Plus,
    Step,
    Steps,
    Take,
    Time,
    When,
    Which,
    Zone,
    amount,
    flat,
)  # fmt: skip

__all__ = [
    "ACTIONS", "COST", "EMPTY_PILES", "GAINED_BUYING", "MOVED", "OVERPAID",
    "actions", "after_buying", "attack", "block", "bonus", "buys", "cheaper", "coffers", "coins", "dig",
    "discard", "discard_deck", "draw", "either", "exchange", "gain", "in_hand", "in_play", "move",
    "next_turn", "others", "others_hold", "owned", "play", "points", "reveal", "that", "topdeck", "trash",
    "unless", "when",
]  # fmt: skip

MOVED = Amount(Count.MOVED)
"""How many cards the last step moved."""
COST = Amount(Count.COST)
"""The cost of the card moved last."""
EMPTY_PILES = Amount(Count.EMPTY_PILES)
"""Empty Supply piles."""
ACTIONS = Amount(Count.ACTIONS)
"""Actions not yet used."""
GAINED_BUYING = Amount(Count.GAINED_BUYING)
"""Cards gained in this Buy phase."""
OVERPAID = Amount(Count.OVERPAID)
"""In a card's `overpay` steps: the coins paid above its cost."""

Cards = str | Iterable[str]

_ZONES = Names("zone", {zone.name.lower(): zone for zone in Zone})
_CHOOSERS = Names("chooser", {chooser.name.lower(): chooser for chooser in Chooser})


def _which(only: Cards = (), but: Cards = ()) -> Which:
    groups = (
        names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
        for names in (only, but)
    )
    return Which(*(tuple(map(str, names)) for names in groups))


def _zone(name: str, role: str, *allowed: Zone) -> Zone:
    zone = _ZONES[name]
    if zone not in allowed:
        raise ValueError(f"{role} must be one of {', '.join(z.name.lower() for z in allowed)}; not {name!r}")
    return zone


def that(only: Cards) -> Amount:
    """1 if the card moved last has this name or type, otherwise 0."""
    return Amount(Count.THAT, _which(only))


def in_hand(only: Cards = ()) -> Amount:
    """The number of cards in hand."""
    return Amount(Count.IN_HAND, _which(only))


def in_play(only: Cards = ()) -> Amount:
    """The number of cards in play."""
    return Amount(Count.IN_PLAY, _which(only))


def owned(only: Cards = ()) -> Amount:
    """The number of cards owned, wherever they are."""
    return Amount(Count.OWNED, _which(only))


def others_hold(only: Cards) -> Amount:
    """The number of other players with such a card in hand. They always show it."""
    return Amount(Count.OTHERS_HOLD, _which(only))


def actions(n: Number) -> Step:
    """+n Actions."""
    return Plus(Counter.ACTIONS, amount(n))


def buys(n: Number) -> Step:
    """+n Buys."""
    return Plus(Counter.BUYS, amount(n))


def coins(n: Number) -> Step:
    """+n coins."""
    return Plus(Counter.COINS, amount(n))


def points(n: Number) -> Step:
    """+n victory point tokens."""
    return Plus(Counter.POINTS, amount(n))


def coffers(n: Number) -> Step:
    """+n coin tokens, which keep until a buy needs them."""
    return Plus(Counter.COFFERS, amount(n))


def draw(n: Number) -> Step:
    """+n Cards. To draw up to five, use `draw(5 - in_hand())`."""
    return Take(amount(n), Zone.HAND)


def reveal(n: Number) -> Step:
    """Take the top n cards into the zone "revealed". Later steps should move them on."""
    return Take(amount(n), Zone.REVEALED)


def dig(until: Amount, *each: Steps, to: str = "revealed") -> Step:
    """Take cards one by one until the amount is positive: `dig(that("Treasure"))`."""
    return Dig(amount(until), _zone(to, "to", Zone.HAND, Zone.REVEALED), flat(each))


def move(
    source: str,
    to: str,
    n: Number | None = None,
    *,
    up_to: Number | None = None,
    only: Cards = (),
    but: Cards = (),
    that: bool = False,
    by: str = "self",
) -> Step:
    """Move `n` chosen cards, or `up_to` that many, or with neither number all that qualify.

    Zones are "hand", "discard", "revealed", "deck" (its top), "aside" (until next turn), "trash" and
    "supply". The source "play" is this card itself. `that=True` allows only the card moved last.
    The choice is made `by` "self", the "attacker", or the player to the "left".
    """
    if n is not None and up_to is not None:
        raise ValueError("give a number of cards or up_to, not both")
    start = _zone(source, "the source", Zone.HAND, Zone.DISCARD, Zone.REVEALED, Zone.PLAY)
    end = _zone(to, "the destination", *(zone for zone in Zone if zone not in (start, Zone.PLAY)))
    number = next(x for x in (n, up_to, 1 if start == Zone.PLAY else MOST) if x is not None)
    return Move(start, end, amount(number), up_to is not None, _which(only, but), that, _CHOOSERS[by])


def trash(n: Number | None = None, *, source: str = "hand", **limits: Any) -> Step:
    """Trash cards. The other arguments are those of `move`."""
    return move(source, "trash", n, **limits)


def discard(n: Number | None = None, *, source: str = "hand", **limits: Any) -> Step:
    """Discard cards. The other arguments are those of `move`."""
    return move(source, "discard", n, **limits)


def topdeck(n: Number | None = None, *, source: str = "hand", **limits: Any) -> Step:
    """Put cards on top of the deck. The other arguments are those of `move`."""
    return move(source, "deck", n, **limits)


def gain(only: Cards = (), *, up_to: Number | None = None, to: str = "discard", stolen: bool = False) -> Step:
    """Gain a named card, or a Supply card costing `up_to` so much, to "discard", "hand" or "deck".

    Within an attack, `stolen=True` lets the attacker take the card just trashed.
    """
    if not only and up_to is None and not stolen:
        raise ValueError("say what to gain: a card, or a cost to go up_to")
    limit = None if up_to is None else amount(up_to)
    return Gain(_which(only), limit, _zone(to, "to", Zone.DISCARD, Zone.HAND, Zone.DECK), stolen)


def exchange(card: str) -> Step:
    """Return this card to its pile, and put the named one in the discard pile."""
    return Exchange(str(card))


def play(only: Cards = (), *, times: int = 1, source: str = "hand") -> Step:
    """You may play an Action from "hand" or "revealed", without using an Action.

    If you do, any other revealed cards are discarded first.
    """
    start = _zone(source, "the source", Zone.HAND, Zone.REVEALED)
    return Play(start, _which(only), whole(times, "times", 1, 10))


def when(test: Amount, *then: Steps, otherwise: Steps = ()) -> Step:
    """Take some steps if the amount is positive, and others if it is 0."""
    return When(amount(test), flat(then), flat(otherwise))


def unless(test: Amount, *then: Steps) -> Step:
    """Take some steps if the amount is 0."""
    return when(test, otherwise=then)


def either(*options: Steps) -> Step:
    """Choose one of several lists of steps. An empty list makes the others optional."""
    whole(len(options), "the number of options", 2, 20)
    return Either(tuple(flat(option) for option in options))


def others(*steps: Steps) -> Step:
    """Each other player takes these steps."""
    return Others(flat(steps), attack=False)


def attack(*steps: Steps) -> Step:
    """Each other player may react, and unless that blocks it, takes these steps."""
    return Others(flat(steps), attack=True)


def next_turn(*steps: Steps) -> Step:
    """Take these steps at the start of your next turn. The card stays in play until then."""
    return Later(Time.NEXT_TURN, flat(steps))


def after_buying(*steps: Steps) -> Step:
    """Take these steps at the end of this turn's Buy phase."""
    return Later(Time.AFTER_BUYING, flat(steps))


def cheaper(n: int, only: Cards = ()) -> Step:
    """This turn, cards cost n coins less."""
    return Cheaper(whole(n, "a cost reduction", 1, MOST), _which(only))


def bonus(card: str, n: int, *, first: bool = False) -> Step:
    """This turn, each play of a Treasure, or only the `first`, gives n more coins."""
    return Bonus(str(card), whole(n, "a bonus", 1, MOST), first)


def discard_deck() -> Step:
    """Put the draw pile into the discard pile."""
    return DiscardDeck()


def block() -> Step:
    """In a card's `on_attack` steps: be unaffected by the attack."""
    return Block()
