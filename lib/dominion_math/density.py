"""Money density: a deck's coins divided by its cards, in exact fractions from the card data.

A card's coins are those that a play always gives at once: 2 for Silver and Militia, 0 for Baron. A cantrip
draws its own replacement, so it adds its coins but does not count as a card. No other draw earns credit:
Laboratory is just a cantrip, while Smithy (no Action) and Warehouse (discards all it draws) count as cards.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from dominion_math.cards import Card, card_or_type
from dominion_math.cards.unknown import read_all
from dominion_math.decks import Deck, DeckLike
from dominion_math.steps.terms import Event, Zone
from dominion_math.support.checks import fold

__all__ = ["Comparison", "change", "compare", "of"]

_VERB = re.compile(r"(?<![\w'’-])(trash|gain|buy)(?![\w'’-]):?", re.I)


def of(deck: DeckLike) -> Fraction:
    """The deck's coins for each card, where cantrips do not count as cards.

    The deck is taken as listed, so list the Coppers that came with a Cache. A deck that is empty, or all
    cantrips, has no density and raises ValueError.

    >>> [dm.density.of(f"7 Copper, 3 Estate, {card}") for card in ("Silver", "Peddler", "Smithy")]
    [Fraction(9, 11), Fraction(4, 5), Fraction(7, 11)]
    """
    return _density(Deck(deck), "the deck")


def change(bundle: DeckLike) -> tuple[int, int]:
    """The coins and the cards that a bundle adds to any deck. Bundles are written as for `compare`.

    >>> [dm.density.change(bundle) for bundle in ("Cache", "Grand Market", "Silver, trash 2 Coppers")]
    [(5, 3), (2, 0), (0, -1)]
    """
    gained, trashed = _moves(bundle)
    return gained.money - trashed.money, _stops(gained) - _stops(trashed)


def compare(deck: DeckLike, *bundles: DeckLike) -> "Comparison":
    """The density that each of two or more bundles would leave the deck with.

    A bundle is cards to gain, such as "2 Silver", or "nothing". Cards after the word "trash" leave the deck
    instead, up to the next "gain" or "buy". A card brings any named cards that always come when it is gained
    or trashed: Cache brings two Coppers.

    >>> dm.density.compare("7 Copper, 3 Estate", "Gold", "Cache", "trash Estate, gain Silver")
    Cache                      12/13  0.9231
    Gold                       10/11  0.9091
    trash Estate, gain Silver   9/10  0.9000
    """
    if len(bundles) < 2:
        raise ValueError("give at least two bundles, as in compare(deck, 'Gold', '2 Silver')")
    start, *read = read_all((Deck, deck), *((_named_moves, bundle) for bundle in bundles))
    return Comparison({name: start + gained - trashed for name, gained, trashed in read})


def _named_moves(given: DeckLike) -> tuple[str, Deck, Deck]:
    bundle = given if isinstance(given, str) else Deck(given)
    return " ".join(str(bundle).split()) or "nothing", *_moves(bundle)


class Comparison(Mapping[str, Fraction]):
    """The result of `compare`: the density after each bundle, densest first, under the bundle's own text."""

    def __init__(self, decks: Mapping[str, Deck]) -> None:
        densities = {name: _density(deck, f"after {name!r}, the deck") for name, deck in decks.items()}
        self._densities = dict(sorted(densities.items(), key=lambda item: -item[1]))
        self._decks = dict(decks)

    @property
    def best(self) -> tuple[str, ...]:
        """The densest bundle, with any that tie with it."""
        return tuple(name for name, density in self.items() if density == max(self.values()))

    @property
    def decks(self) -> dict[str, Deck]:
        """The deck after each bundle."""
        return {name: self._decks[name] for name in self}

    def __getitem__(self, bundle: str) -> Fraction:
        return self._densities[bundle]

    def __iter__(self) -> Iterator[str]:
        return iter(self._densities)

    def __len__(self) -> int:
        return len(self._densities)

    def __repr__(self) -> str:
        left, right = max(map(len, self)), max(len(str(density)) for density in self.values())
        return "\n".join(f"{name:<{left}}  {d!s:>{right}}  {float(d):.4f}" for name, d in self.items())


def _moves(bundle: DeckLike) -> tuple[Deck, Deck]:
    """The cards that a bundle gains, with all that they bring, and those that it trashes."""
    gained = trashed = Deck()
    if isinstance(bundle, str):
        words = ["gain", *_VERB.split(bundle)]
        for i, (verb, text) in enumerate(zip(words[::2], words[1::2], strict=True)):
            if i and not fold(text):
                raise ValueError(f"{verb} what? Write a bundle as 'Silver, trash 2 Copper'")
            cards = Deck("" if fold(text) == "nothing" else text)
            if fold(verb) == "trash":
                trashed += cards
            else:
                gained += cards
    else:
        gained = Deck(bundle)
    return _with_gifts(gained + _named_gains(trashed, Event.TRASH)), trashed


def _with_gifts(gained: Deck, givers: frozenset[Card] = frozenset()) -> Deck:
    """These cards and those that gaining them brings. A card that brings itself does so only once."""
    total = gained
    for one in sorted(set(gained) - givers):
        total += _with_gifts(_named_gains(Deck({one: gained[one]}), Event.GAIN), givers | {one})
    return total


def _named_gains(cards: Deck, occasion: Event) -> Deck:
    """What these cards always gain on an occasion. Gains that are chosen or conditional are left out."""
    gains = Deck()
    for one, n in cards.items():
        for f in (step.footprint for step in one.on(occasion)):
            if f.gains and f.source == Zone.SUPPLY and f.up_to is None and len(f.which.only) == 1:
                named = card_or_type(f.which.only[0])
                gains += {named: n} if isinstance(named, Card) else ""
    return gains


def _replaces_itself(one: Card) -> bool:
    return "Cantrip" in one.labels and one.draws > one.traits.discards


def _stops(deck: Deck) -> int:
    """The number of cards that count."""
    return sum(n for one, n in deck.items() if not _replaces_itself(one))


def _density(deck: Deck, subject: str) -> Fraction:
    if not _stops(deck):
        cause = "is all cantrips, which do not count as cards" if deck else "is empty"
        raise ValueError(f"{subject} {cause}, so it has no money density")
    return Fraction(deck.money, _stops(deck))
