"""What a shuffle deals, by counting alone. No card is played; for cards that draw, see `odds`."""

from fractions import Fraction
from math import comb

from dominion_math.support.checks import Names, whole

__all__ = ["collision"]

MOST_CARDS = 10_000

_WHOLE_SHUFFLE = Names("value of per", {"hand": False, "shuffle": True})


def collision(cards: int, copies: int = 2, per: str = "shuffle", *, hand: int = 5) -> Fraction:
    """The chance that at least two of `copies` marked cards, in a deck of `cards`, share a hand.

    With per="hand" that is one given hand. With per="shuffle" it is any of the full hands that one shuffle
    deals; the cards left over at the bottom count for nothing. A hand has `hand` cards, and a deck smaller
    than that is one hand.

    >>> dm.shuffles.collision(14, 2, per="hand"), dm.shuffles.collision(14, 2, per="shuffle")
    (Fraction(10, 91), Fraction(20, 91))
    """
    cards = whole(cards, "the number of cards", 1, MOST_CARDS)
    copies = whole(copies, "the number of copies", 0, cards)
    size = min(whole(hand, "the size of a hand", 1, MOST_CARDS), cards)
    hands = cards // size if _WHOLE_SHUFFLE[per] else 1
    rest = cards - hands * size
    apart = sum(  # j of the hands get one copy each, and the other copies are in none of them
        comb(hands, j) * size**j * comb(rest, copies - j)
        for j in range(max(copies - rest, 0), min(hands, copies) + 1)
    )
    return 1 - Fraction(apart, comb(cards, copies))
