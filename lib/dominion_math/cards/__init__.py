"""The cards: those that come with the book, and those a reader defines."""

import re
from collections.abc import Iterable

from dominion_math import effects as fx
from dominion_math.cards import base, expansions
from dominion_math.cards.kind import DERIVED_TYPES, PRINTED_TYPES, TYPES, Card, make
from dominion_math.cards.unknown import CardNames, read_all
from dominion_math.checks import fold
from dominion_math.effects import Amount, Count, Steps

SETS = {
    "Basic": (*base.BASIC, *expansions.PLATINUM_AND_COLONY),
    "Base": tuple(base.SECOND_EDITION),
    "Base, first edition": tuple(base.FIRST_EDITION),
    "Expansions": tuple(expansions.KINGDOM),
    "Extras": tuple(expansions.EXTRAS),
}
BUILT_IN = tuple(one for cards in SETS.values() for one in cards)
BASIC = tuple(base.BASIC)
COPPER, SILVER, GOLD, ESTATE, DUCHY, PROVINCE, CURSE = BASIC
PLATINUM, COLONY = expansions.PLATINUM_AND_COLONY

_CARDS = CardNames("card", {one.name: one for one in BUILT_IN})
_SUBJECTS: CardNames[Card | str] = CardNames(
    "card or type", {**dict(_CARDS.items()), **{name: name for name, _ in TYPES.items() if name != "Curse"}}
)
_LATIN = "platina"  # a plural that a reader may take for a card of their own
_NAME = re.compile(r"[^\W\d_][\w'’ -]{0,39}")
_RESERVED = re.compile(
    r"\b(if|and)\b|\bx ?\d|^(buy|gain|play|trash|discard|topdeck|set aside|never|option|kingdom|nothing)\b",
    re.I,
)


def card(name: str | Card) -> Card:
    """The card with this name, however it is typed.

    >>> dm.card("council rooms").cost
    5
    """
    return name if isinstance(name, Card) else _CARDS[name]


def is_card(name: str) -> bool:
    """Whether `card` knows this name."""
    return name in _CARDS


def card_or_type(name: str) -> Card | str:
    """A card, or the proper name of a type."""
    return _SUBJECTS[name]


def all_cards() -> tuple[Card, ...]:
    """Every card known now, the reader's included."""
    return tuple(one for _, one in _CARDS.items())


def define_card(
    name: str,
    cost: int,
    types: str | Iterable[str] = "Action",
    steps: Steps = (),
    *,
    points: int | Amount = 0,
    on_gain: Steps = (),
    on_trash: Steps = (),
    on_attack: Steps = (),
    overpay: Steps = (),
    discount: int | Amount = 0,
    pile: int | None = None,
) -> Card:
    """Make a card from `dm.steps`, and let decks and strategies name it. A second definition replaces it.

    `steps` happen when it is played; `on_gain` and `on_trash` when it is gained or trashed; `on_attack` when
    it is in hand as an opponent attacks; `overpay` when it is bought, with all the coins left over. It scores
    `points`, and in its buyer's Buy phase it costs `discount` less. `pile` replaces the usual pile size.

    >>> from dominion_math.steps import draw, buys
    >>> dm.define_card("Foundry", 5, "Action", [draw(3), buys(1)])
    Foundry
    >>> dm.card("foundries").draws
    3
    """
    name = " ".join(name.split()) if isinstance(name, str) else name
    if not isinstance(name, str) or not _NAME.fullmatch(name) or _RESERVED.search(name):
        raise ValueError(
            f"{name!r} cannot name a card: use up to 40 letters, digits, spaces, hyphens and apostrophes, "
            "starting with a letter, and none of the words that decks and strategies are written with"
        )
    if name in TYPES or (name in _CARDS and _CARDS[name] in BUILT_IN and fold(name) != _LATIN):
        raise ValueError(f"{name!r} already names a card or a type; choose another name")
    words = (
        " ".join(map(str, types))
        if isinstance(types, Iterable) and not isinstance(types, str)
        else str(types)
    )
    new = make(
        name,
        cost,
        re.sub(r"\W+", " ", words),
        steps,
        points=points,
        on_gain=on_gain,
        on_trash=on_trash,
        on_attack=on_attack,
        overpay=overpay,
        discount=discount,
        pile=pile,
    )
    _check(new)
    _CARDS[name] = _SUBJECTS[name] = new
    return new


def _check(new: Card) -> None:
    if not new.types or set(new.types) & set(DERIVED_TYPES):
        raise ValueError(f"a card's types are among {', '.join(PRINTED_TYPES)}")
    if new.steps and not {"Action", "Treasure"} & set(new.types):
        raise ValueError(f"{new.name} has steps, so it must be an Action or a Treasure")
    read_all(*((card_or_type, word) for word in new.mentions() if fold(word) != fold(new.name)))
    if any(
        isinstance(step, fx.Block) for step in fx.walk(new.steps + new.on_gain + new.on_trash + new.overpay)
    ):
        raise ValueError("block() works only among the on_attack steps")
    for step in new.every_step():
        _check_step(new, step)


def _check_step(new: Card, step: fx.Step) -> None:
    """Refuse what the engine would carry out differently from how it reads."""
    if isinstance(step, fx.Bonus | fx.Exchange) and fold(step.card) != fold(new.name):
        named = card(step.card)
        if isinstance(step, fx.Exchange) and "Ruins" in named.types:
            raise ValueError("a card cannot be exchanged for Ruins, which come from a shuffled pile")
    if isinstance(step, fx.Play):
        targets = [one for one in (*all_cards(), new) if one.matches(step.which)]
        if not any("Action" in one.types for one in targets):
            raise ValueError("play() can play only Actions")
    if isinstance(step, fx.Later | fx.Others):
        for inner in fx.walk(step.steps):
            counts = {part.count for part in vars(inner).values() if isinstance(part, Amount)}
            if counts & {Count.MOVED, Count.COST, Count.THAT, Count.OVERPAID} and not isinstance(
                inner, fx.Dig
            ):
                raise ValueError("steps taken later, or by others, cannot see what was moved or paid before")
            if isinstance(inner, fx.Take | fx.Dig | fx.Move | fx.Gain):
                break
