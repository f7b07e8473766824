"""What each buy costs in one position."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from dominion_math.decks import DeckLike
from dominion_math.money.buyer import CARDS, MOST_CARDS, PROVINCE, counts, deck_of
from dominion_math.money.hands import HAND, Floats, Ints, hands_of
from dominion_math.money.values import BUYS, Holding
from dominion_math.support.checks import Names, whole

MOST_JUNK = 25
SAME = 1e-9  # buys this close, in turns, are tied
PREFERENCE = np.array([BUYS.index(buy) for buy in ("Province", "Gold", "Silver", "nothing", "Copper")])


class Advice(Mapping[str, float]):
    """The affordable buys, best first: `advice[buy]` is the expected number of turns that it loses.

    `turns` is the expected number still to play after this one, with the `best` buy.
    """

    def __init__(self, turns_after: Floats) -> None:
        self.turns = min(turns_after.tolist())
        lost = turns_lost(turns_after).tolist()
        ranked = sorted(PREFERENCE.tolist(), key=lost.__getitem__)
        self._lost = {BUYS[buy]: lost[buy] for buy in ranked if lost[buy] < np.inf}

    @property
    def best(self) -> str:
        """The best buy. Among equals it is the dearest, and nothing rather than a Copper."""
        return next(iter(self))

    def __getitem__(self, buy: str) -> float:
        return self._lost[buy if buy in self._lost else _proper(buy)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._lost)

    def __len__(self) -> int:
        return len(self._lost)

    def __repr__(self) -> str:
        return f"<Advice, in turns lost: {', '.join(f'{buy} {lost:.4f}' for buy, lost in self.items())}>"

    def _repr_markdown_(self) -> str:
        rows = [f"| {buy} | {self.turns + lost:.4f} | {lost:.4f} |" for buy, lost in self.items()]
        return "\n".join(["| Buy | Turns still to play | Turns lost |", "|:--|--:|--:|", *rows])


_BUYS = Names("buy", {buy: buy for buy in BUYS})


def _proper(buy: object) -> str:
    return _BUYS[str(buy)] if str(buy) in _BUYS else str(buy)


def turns_lost(turns_after: Floats) -> Floats:
    """How much worse than the best each buy (last axis) is, with rounding noise removed."""
    lost = turns_after - turns_after.min(axis=-1, keepdims=True)
    return np.where(lost < SAME, 0, lost)


def by_value(cards: Ints) -> tuple[int, int, int, int]:
    """The numbers of Coppers, Silvers, Golds and other cards."""
    copper, silver, gold, *junk = cards.tolist()
    return copper, silver, gold, sum(junk)


_remembered = lru_cache(maxsize=20_000)(counts)  # a simulation asks about the same piles again and again


def _read(cards: DeckLike, name: str) -> Ints:
    return _remembered(cards, name) if isinstance(cards, str) else counts(cards, name)


@lru_cache(maxsize=20_000)
def _coins_from(cards: tuple[int, ...], size: int) -> list[int]:
    """What a hand of `size` of these cards can be worth."""
    hands = hands_of(size, len(cards))
    return np.unique(hands[(hands <= cards).all(axis=1)] @ [1, 2, 3, 0]).tolist()


def position(
    deck: DeckLike, draw_pile: DeckLike, coins: int, provinces: int
) -> tuple[Holding, tuple[int, int, int, int], int]:
    """A position in the Buy phase as the tables index it, or a message saying why it cannot arise."""
    owned, pile = _read(deck, "the deck"), _read(draw_pile, "the draw pile")
    size = min(whole(owned.sum().item(), "the number of cards in the deck", 1, MOST_CARDS), HAND)
    coins, rest = whole(coins, "coins", 0, 3 * HAND), owned - pile
    if rest.min() < 0:
        card = rest.argmin()
        raise ValueError(
            f"the draw pile is not part of the deck: it has {pile[card]} {CARDS[card]}, and the deck has "
            f"{owned[card]}. The deck is every card you own, the draw pile included"
        )
    if owned[PROVINCE] >= provinces:
        raise ValueError(f"the race to {provinces} is over: the deck already has {owned[PROVINCE]} Province")
    whole(by_value(owned)[-1], "the number of Victory cards and Curses in the deck", 0, MOST_JUNK)
    if rest.sum() < size:
        raise ValueError(
            f"the draw pile is too large: it leaves {rest.sum()} of the deck's {owned.sum()} cards for a "
            f"hand of {size}. Give the draw pile as it is after this turn's hand was drawn"
        )
    if coins not in (possible := _coins_from(by_value(rest), size)):
        raise ValueError(
            f"no hand makes {coins} coins here: a hand from the cards outside the draw pile "
            f"({deck_of(rest)}) makes {' or '.join(map(str, possible))}"
        )
    return Holding(*by_value(owned), provinces - int(owned[PROVINCE])), by_value(pile), coins
