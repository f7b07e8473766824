"""The cards for sale, sorted into the roles that they can play in a deck. Only their steps decide."""

from collections.abc import Callable, Iterator, Sequence

from dominion_math.cards import BASIC, COLONY, PLATINUM, PROVINCE, Card
from dominion_math.cards.traits import topics
from dominion_math.steps.control import Either, On
from dominion_math.steps.terms import Counter

OPENING = 4  # the coins that one of the first two hands always has


class Board:
    """A card may have several roles, or none.

    >>> from dominion_math.decks import Deck
    >>> board = Board(list(Deck("Festival, Gardens, Library, Sentry, Wharf, Workshop")))
    >>> board.villages, board.drawers, board.trashers, board.gainers, board.victory
    ([Festival], [Library, Wharf], [Sentry], [Workshop], [Gardens])
    """

    def __init__(self, kinds: Sequence[Card]) -> None:
        unwanted = {"Curse", "Ruins", "Way", "Landmark"}
        self.for_sale = [
            one for one in kinds if one.in_supply and not (one.mixed or unwanted & set(one.types))
        ]
        self.kingdom = [one for one in self.for_sale if one not in (*BASIC, PLATINUM, COLONY)]
        self.prize = COLONY if COLONY in kinds else PROVINCE  # the Victory card that a rich deck aims for
        self.victory = self._that(lambda one: "Victory" in one.types)
        self.playable = self._that(lambda one: bool(one.steps) and not one.landscape)
        self.villages = self._that(lambda one: one.traits.gives(Counter.ACTIONS) > 1)
        self.drawers = self._that(lambda one: one.traits.net_cards > 1)
        self.attacks = self._that(lambda one: "Attack" in one.types)
        self.buyers = self._that(lambda one: one.traits.gives(Counter.BUYS) > 0)
        self.gainers = self._that(lambda one: one.traits.gains)
        self.trashers = self._that(lambda one: one.traits.thins)
        self.openers = self._that(lambda one: one.cost <= OPENING and one in self.gainers + self.trashers)
        self.stackable = [one for one in self.playable if "Terminal" not in one.labels or one.traits.plays]
        self.choices = list(dict.fromkeys(rule for one in self.kingdom for rule in _choices(one)))

    def _that(self, test: Callable[[Card], bool]) -> list[Card]:
        return list(filter(test, self.kingdom))

    @property
    def spare_terminals(self) -> str:
        """Strategy text for how far the terminals outnumber the villages."""
        return " - ".join(f"owned({name})" for name in ["Terminal", *self.villages])


def _choices(one: Card) -> Iterator[str]:
    """The text of a rule for each of a card's options, and for its reaction if that may be declined."""
    for step in one.every_step():
        if isinstance(step, Either):
            found = [topics(part) for part in step.options]
            for i, topic in enumerate(found, 1):
                yield f"choose {topic if sum(topic in other for other in found) == 1 else i} for {one}"
        elif isinstance(step, On) and step.optional:
            yield f"react with {one}"
