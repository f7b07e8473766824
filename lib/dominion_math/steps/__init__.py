"""The steps that cards are made of.

A card is a short list of steps, and the engine interprets them. Moneylender is

>>> s = dm.steps
>>> moneylender = [s.trash(up_to=1, only="Copper"), s.when(s.MOVED, s.coins(3))]

Steps that move cards leave two facts for the next step: `MOVED`, how many cards they moved, and "that card",
the last one chosen or the only one taken, which `COST` and `that(...)` refer to.
`only=` and `but=` take names of cards or types, and `only=` also takes a set made by `cards(...)`.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from typing import Any, TypeVar

from dominion_math.steps import control, primitives
from dominion_math.steps.step import Step, Steps, flat
from dominion_math.steps.terms import (
    MOST,
    Amount,
    Chooser,
    Count,
    Counter,
    Event,
    Like,
    Number,
    Pick,
    Span,
    Which,
    Whose,
    Zone,
    amount,
)  # fmt: skip
from dominion_math.support.checks import Names, whole

__all__ = [
    "ACTIONS",
    "BUYING",
    "COST",
    "EMPTY_PILES",
    "GAINED_BUYING",
    "MOVED",
    "OVERPAID",
    "TOKENS",
    "TRASHED",
    "actions",
    "after_buying",
    "attack",
    "back_to_action_phase",
    "block",
    "bonus",
    "buys",
    "call",
    "cards",
    "cheaper",
    "choose",
    "coffers",
    "coins",
    "debt",
    "different",
    "dig",
    "discard",
    "discard_deck",
    "draw",
    "either",
    "exchange",
    "gain",
    "in_hand",
    "in_play",
    "in_trash",
    "move",
    "next_turn",
    "on",
    "on_mat",
    "others",
    "others_hold",
    "owned",
    "pass_left",
    "play",
    "points",
    "potions",
    "repeat",
    "reveal",
    "that",
    "tokens",
    "topdeck",
    "trash",
    "unless",
    "when",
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
TRASHED = Amount(Count.TRASHED)
"""How many cards this play has trashed so far, opponents' included."""
BUYING = Amount(Count.BUYING)
"""1 in your Buy phase, otherwise 0."""
TOKENS = Amount(Count.TOKENS)
"""The `tokens` that you have for this card."""

Cards = str | Iterable[str] | Which
E = TypeVar("E", bound=IntEnum)

_SOURCES = {
    "play": (Zone.PLAY, Pick.THIS),
    "this": (Zone.UNKNOWN, Pick.THIS),
    "it": (Zone.UNKNOWN, Pick.IT),
    "in play": (Zone.PLAY, Pick.ANY),
    **{zone.name.lower(): (zone, Pick.ANY) for zone in Zone if zone != Zone.PLAY},
}


def _one_of(name: str, role: str, choices: Iterable[E]) -> E:
    return Names(role, {choice.name.lower().replace("_", " "): choice for choice in choices})[name]


def _source(name: str, allowed: str) -> tuple[Zone, Pick]:
    source = Names("zone", _SOURCES)[name]
    if source not in [_SOURCES[word] for word in allowed.split(", ")]:
        raise ValueError(f"the source must be one of {allowed}; not {name!r}")
    return source


def _names(names: object) -> tuple[str, ...]:
    return tuple(map(str, names if isinstance(names, Iterable) and not isinstance(names, str) else [names]))


def cards(
    only: Cards = (), but: Cards = (), *, least: int = 0, most: int | None = None, like: str = "any"
) -> Which:
    """A set of cards, by name or type, and by a cost in coins from `least` to `most`.

    `like` narrows it to copies of "that" card or the "chosen" one, to the pile "marked" with this card's
    token, to the piles of the "supply", or to its "empty" ones.
    """
    if isinstance(only, Which):
        return replace(only, but=only.but + _names(but))
    costs = whole(least, "least", 0, MOST), whole(MOST if most is None else most, "most", 0, MOST)
    return Which(
        _names(only), _names(but), None if costs == (0, MOST) else costs, _one_of(like, "likeness", Like)
    )


def that(only: Cards) -> Amount:
    """1 if the card moved last has this name or type, otherwise 0."""
    return Amount(Count.THAT, cards(only))


def in_hand(only: Cards = ()) -> Amount:
    """The number of cards in hand."""
    return Amount(Count.IN_HAND, cards(only))


def in_play(only: Cards = ()) -> Amount:
    """The number of cards in play."""
    return Amount(Count.IN_PLAY, cards(only))


def on_mat(only: Cards = ()) -> Amount:
    """The number of cards on your Tavern mat."""
    return Amount(Count.ON_MAT, cards(only))


def in_trash(only: Cards = ()) -> Amount:
    """The number of cards in the trash."""
    return Amount(Count.IN_TRASH, cards(only))


def different(count: Amount) -> Amount:
    """A number of cards, with each name counted once: `different(in_play())`."""
    return replace(amount(count), distinct=True)


def owned(only: Cards = ()) -> Amount:
    """The number of cards owned, wherever they are."""
    return Amount(Count.OWNED, cards(only))


def others_hold(only: Cards) -> Amount:
    """The number of other players with such a card in hand. They always show it."""
    return Amount(Count.OTHERS_HOLD, cards(only))


def actions(n: Number) -> Step:
    """+n Actions."""
    return primitives.Plus(Counter.ACTIONS, amount(n))


def buys(n: Number) -> Step:
    """+n Buys."""
    return primitives.Plus(Counter.BUYS, amount(n))


def coins(n: Number) -> Step:
    """+n coins."""
    return primitives.Plus(Counter.COINS, amount(n))


def points(n: Number) -> Step:
    """+n victory point tokens."""
    return primitives.Plus(Counter.POINTS, amount(n))


def coffers(n: Number) -> Step:
    """+n coin tokens, which keep until a buy needs them."""
    return primitives.Plus(Counter.COFFERS, amount(n))


def potions(n: Number) -> Step:
    """+n Potions, to spend this turn."""
    return primitives.Plus(Counter.POTIONS, amount(n))


def debt(n: Number) -> Step:
    """+n Debt, which must be paid off before your next buy."""
    return primitives.Plus(Counter.DEBT, amount(n))


def tokens(n: Number) -> Step:
    """+n tokens that you keep for this card, and that `TOKENS` counts."""
    return primitives.Plus(Counter.TOKENS, amount(n))


def draw(n: Number) -> Step:
    """+n Cards. To draw up to five, use `draw(5 - in_hand())`."""
    return primitives.Take(amount(n), Zone.HAND)


def reveal(n: Number) -> Step:
    """Take the top n cards into the zone "revealed". Later steps should move them on."""
    return primitives.Take(amount(n), Zone.REVEALED)


def dig(until: Amount, *each: Steps, to: str = "revealed") -> Step:
    """Take cards one by one until the amount is positive: `dig(that("Treasure"))`."""
    return control.Dig(flat(each), amount(until), _one_of(to, "destination", [Zone.HAND, Zone.REVEALED]))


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

    Zones are "hand", "discard", "revealed", "deck" (its top), "aside" (until next turn), "mat", "trash" and
    "supply". The source "play" is this card itself, if it is still in play, and "in play" is any card there.
    In a trigger, "this" is the card with the trigger, and "it" the card that the event is about.
    `that=True` allows only the card moved last. The choice is made `by` "self", the "attacker", or the
    player to the "left".
    """
    if n is not None and up_to is not None:
        raise ValueError("give a number of cards or up_to, not both")
    start, pick = _source(source, "hand, discard, revealed, play, in play, mat, supply, this, it")
    ends = (zone for zone in Zone if zone < Zone.THEIRS and zone != start and (pick or zone != Zone.PLAY))
    number = next(x for x in (n, up_to, 1 if pick else MOST) if x is not None)
    which = replace(cards(only, but), like=Like.THAT) if that else cards(only, but)
    end, chooser = _one_of(to, "destination", ends), _one_of(by, "chooser", Chooser)
    return primitives.Move(start, end, amount(number), up_to is not None, which, pick, chooser)


def trash(n: Number | None = None, *, source: str = "hand", **limits: Any) -> Step:
    """Trash cards. The other arguments are those of `move`."""
    return move(source, "trash", n, **limits)


def discard(n: Number | None = None, *, source: str = "hand", **limits: Any) -> Step:
    """Discard cards. The other arguments are those of `move`."""
    return move(source, "discard", n, **limits)


def topdeck(n: Number | None = None, *, source: str = "hand", **limits: Any) -> Step:
    """Put cards on top of the deck. The other arguments are those of `move`."""
    return move(source, "deck", n, **limits)


def gain(
    only: Cards = (),
    *,
    up_to: Number | None = None,
    exactly: Number | None = None,
    to: str = "discard",
    source: str = "supply",
    stolen: bool = False,
) -> Step:
    """Gain a named card, or one costing `up_to` or `exactly` so much, to "discard", "hand" or "deck".

    It comes from the "supply" or the "trash". Within an attack, `stolen=True` lets the attacker take the
    card just trashed.
    """
    start = Zone.TRASH if stolen else _source(source, "supply, trash")[0]
    which = replace(cards(only), like=Like.THAT) if stolen else cards(only)
    limits = [amount(n) for n in (up_to, exactly) if n is not None]
    if len(limits) > 1 or (start == Zone.SUPPLY and which == Which() and not limits):
        raise ValueError("say what to gain: a card, or one cost to go up_to or to meet exactly")
    end = _one_of(to, "destination", [Zone.DISCARD, Zone.HAND, Zone.DECK])
    by = Chooser.ATTACKER if stolen else Chooser.SELF
    return primitives.Gain(start, end, which, next(iter(limits), None), exactly is not None, by)


def exchange(card: str, source: str = "play") -> Step:
    """Return this card from "play" to its pile, or else "it", and put the named one in the discard pile."""
    return primitives.Exchange(str(card), *_source(source, "play, it"))


def play(
    only: Cards = (), *, times: int = 1, source: str = "hand", treasure: bool = False, becomes: bool = False
) -> Step:
    """You may play an Action, or else a `treasure`, from "hand" or "revealed", without using an Action.

    If you do, any other revealed cards are discarded first. From the "supply" or the "trash" you must play
    one, which stays there; or this card `becomes` it, until it leaves play. The source "it" is a replay.
    """
    start, pick = _source(source, "supply" if becomes else "hand, revealed, supply, trash, it")
    return primitives.Play(start, cards(only), whole(times, "times", 1, 10), pick, treasure, becomes)


def choose(only: Cards = (), *, source: str = "unknown", mark: bool = False) -> Step:
    """Name a card, or point to one in "hand" or the "supply". It is then `cards(like="chosen")`.

    With `mark`, your one token for this card moves to its pile, which is then `cards(like="marked")`.
    """
    return primitives.Choose(_source(source, "hand, supply, unknown")[0], cards(only), mark)


def when(test: Amount, *then: Steps, otherwise: Steps = ()) -> Step:
    """Take some steps if the amount is positive, and others if it is 0."""
    return control.When(flat(then), amount(test), flat(otherwise))


def unless(test: Amount, *then: Steps) -> Step:
    """Take some steps if the amount is 0."""
    return when(test, otherwise=then)


def either(*options: Steps) -> Step:
    """Choose one of several lists of steps. An empty list makes the others optional."""
    whole(len(options), "the number of options", 2, 20)
    return control.Either(tuple(flat(option) for option in options))


def repeat(n: Number, *steps: Steps) -> Step:
    """Take these steps n times."""
    return control.Repeat(flat(steps), amount(n))


def others(*steps: Steps) -> Step:
    """Each other player takes these steps, unless this card is an Attack and they blocked it."""
    return control.Others(flat(steps))


def attack(*steps: Steps) -> Step:
    """The same as `others`. It is the type Attack that lets players react, as the card is played."""
    return others(*steps)


def on(
    event: str,
    *steps: Steps,
    only: Cards = (),
    during: str = "turn",
    whose: str = "mine",
    optional: bool = False,
    once: bool = False,
) -> Step:
    """A trigger: take these steps each time that an event happens, or just `once`.

    The events "play", "played", "buy", "would gain", "gain", "trash" and "discard" are about a card, which is
    "it" and "that card" to the steps, and `only` limits. The others are "shuffle", "turn start", "buy phase
    start", "buy phase end", "cleanup" and "turn end". They are "mine", or those of "others" or "anyone".

    Playing the card starts a trigger that holds `during` this "turn", "until next turn" or for the "game".
    These need no play: "this" (the event is about this card), "in hand", "in play", "on mat" and "always".
    """
    occasion, span = _one_of(event, "event", Event), _one_of(during, "lifetime", Span)
    if occasion >= Event.SHUFFLE and (span == Span.THIS or cards(only) != Which()):
        raise ValueError(f"the event {event!r} is not about a card")
    if once and span < Span.TURN:
        raise ValueError("only a trigger that a play starts can happen just once")
    return control.On(
        flat(steps), occasion, cards(only), _one_of(whose, "player", Whose), span, optional, once
    )


def next_turn(*steps: Steps) -> Step:
    """Take these steps at the start of your next turn. The card stays in play until then."""
    return on("turn start", steps, during="until next turn", once=True)


def after_buying(*steps: Steps) -> Step:
    """Take these steps at the end of this turn's Buy phase, or of each if there are several."""
    return on("buy phase end", steps)


def call(event: str, *steps: Steps, only: Cards = ()) -> Step:
    """At this event you may move this card from your Tavern mat into play, and take these steps."""
    return on(event, move("this", "play"), steps, only=only, during="on mat", optional=True)


def cheaper(n: int, only: Cards = (), *, during: str = "turn") -> Step:
    """Cards cost n coins less: this "turn", while this is "in play", or "always"."""
    span = _one_of(during, "lifetime", [Span.TURN, Span.IN_PLAY, Span.ALWAYS])
    if cards(only).costs:
        raise ValueError("a cost reduction cannot depend on costs")
    return primitives.Cheaper(amount(whole(n, "a cost reduction", 1, MOST)), cards(only), span)


def bonus(card: str, n: int, *, first: bool = False) -> Step:
    """This turn, each play of a Treasure, or only the `first`, gives n more coins."""
    return primitives.Bonus(str(card), amount(whole(n, "a bonus", 1, MOST)), first)


def discard_deck() -> Step:
    """Put the draw pile into the discard pile."""
    return primitives.DISCARD_DECK


def pass_left() -> Step:
    """Each player with a card in hand passes one to the next such player, all at once."""
    return primitives.PASS_LEFT


def back_to_action_phase() -> Step:
    """If it is your Buy phase, end it and return to your Action phase."""
    return primitives.REOPEN


def block() -> Step:
    """Among the `on_attack` steps: be unaffected by the attack. On "would gain": do not gain the card."""
    return primitives.BLOCK
