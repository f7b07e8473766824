"""The Supply: which piles a game has, and how many cards are in each."""

from collections.abc import Iterable, Iterator

from dominion_math.cards import (
    BASIC,
    BUILT_IN,
    COLONY,
    COPPER,
    CURSE,
    GOLD,
    PLATINUM,
    PROVINCE,
    SILVER,
    Card,
    all_cards,
    card,
    card_or_type,
)  # fmt: skip
from dominion_math.cards.kind import LAST_YEAR
from dominion_math.steps.terms import Zone
from dominion_math.support.checks import fold, whole

MOST_PLAYERS = 6

_MIXED = [one for one in BUILT_IN if one.mixed]


def pile_size(name: Card | str, players: int = 2) -> int:
    """The cards in a pile once the starting decks are dealt. One player alone uses the piles for two.

    >>> pile_size("Copper", 2), pile_size("Province", 5), pile_size("Gardens", 3), pile_size("Curse", 4)
    (46, 15, 12, 30)
    """
    one, players = card(name), whole(players, "the number of players", 1, MOST_PLAYERS)
    boxes = 2 if players > 4 else 1  # five or six players pool the Treasures of two sets
    if one.pile is not None:
        return one.pile
    if one.landscape:
        return 1
    if one == CURSE or one.shuffled:
        return 10 * max(players - 1, 1)
    if one == PROVINCE and players > 4:
        return 3 * players
    if "Victory" in one.types:
        return 8 if players <= 2 else 12
    return {COPPER: 60 * boxes - 7 * players, SILVER: 40 * boxes, GOLD: 30 * boxes}.get(one, 10)


def piles_to_end(players: int) -> int:
    """The number of empty piles that ends the game."""
    return 4 if players > 4 else 3


def piles(named: Iterable[Card], rules: int = LAST_YEAR) -> tuple[Card, ...]:
    """The basic cards, then in alphabetical order those named and all that they bring with them.

    >>> piles([card("Hermit"), card("Colony")])[7:]
    (Colony, Hermit, Madman, Platinum)
    """
    found = {one.name: one for one in BASIC}
    waiting = list(named)
    while waiting:
        one = waiting.pop(0)
        if one.name not in found:
            found[one.name] = one
            waiting += _brought_by(one.worded(rules))
    return (*BASIC, *sorted(set(found.values()) - set(BASIC)))


def _brought_by(one: Card) -> Iterator[Card]:
    if one in (PLATINUM, COLONY):
        yield from (PLATINUM, COLONY)
    yield from map(card, one.mixed + one.trash_starts + ("Potion",) * one.potion)
    yield from (pile for pile in _MIXED if one.name in pile.mixed and not pile.shuffled and one in BUILT_IN)
    for f in one.footprints:
        named = f.which.only if f.gains and f.up_to is None and f.source == Zone.SUPPLY else ()
        for name in (name for name in (*named, f.takes) if name and fold(name) != fold(one.name)):
            if isinstance(subject := card_or_type(name), Card):
                yield subject
            elif subject in ("Prize", "Ruins"):
                yield from (other for other in all_cards() if subject in other.types)
