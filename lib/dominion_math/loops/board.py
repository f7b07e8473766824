"""A board: the cards in one game, under one year's rules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dominion_math.cards import BASIC
from dominion_math.checks import Names, whole
from dominion_math.effects import Cheaper, Exchange, Gain, Which
from dominion_math.loops import catalogue
from dominion_math.loops.effects import FerryToken, IntoHand, TrashSupply, Wording, walk
from dominion_math.supply import pile_size

ACTIONS, TREASURES = Which(("Action",)), Which(("Treasure",))


class Board:
    """The named cards, the basic piles, and whatever they bring along.

    >>> board = Board("cavalry, Ferry, Way of the Horse", 2021)
    >>> board.named, "Horse" in board.cards, board.least_cost["Cavalry"]
    (('Cavalry', 'Ferry', 'Way of the Horse'), True, 2)
    """

    def __init__(self, cards: object, rules: object, piles: object = None) -> None:
        self.year = catalogue.year(rules)
        self.known = catalogue.in_force(self.year)
        named = catalogue.read(cards, self.known)
        for one in named:
            self.known[one.name] = one
        if clash := [one for one in named if self.known[one.name] != one]:
            raise ValueError(f"two different cards are called {clash[0]}")
        self.named = tuple(sorted({one.name for one in named}))
        self.all = self._with_companions([*named, *(self.known[one.name] for one in BASIC)])
        self.ways = [one for one in self.all.values() if "Way" in one.types]
        self.events = [one for one in self.all.values() if "Event" in one.types]
        self.cards = {
            name: one
            for name, one in self.all.items()
            if not one.mixed and one not in self.ways + self.events
        }
        self.mixed = {name for one in self.all.values() for name in one.mixed}
        self.supply = tuple(name for name, one in self.cards.items() if one.in_supply or name in self.mixed)
        self.trash_starts = tuple(sorted(name for one in self.all.values() for name in one.trash_starts))
        self.reactions = {name: one.reaction for name, one in self.cards.items() if one.reaction}
        printed = self.cards | {one.name: one for one in BASIC}  # `pile_size` knows these as plain cards
        self.piles = {name: pile_size(one) for name, one in printed.items()} | self._resized(piles)
        self._matching: dict[Which, frozenset[str]] = {}
        self.least_cost = {name: self._least_cost(one) for name, one in self.cards.items()}

    def steps(self, kind: Any) -> list[Any]:
        """Every step of this kind, on any card."""
        return [step for one in self.all.values() for step in one.every_step() if isinstance(step, kind)]

    def among(self, names: Iterable[str], *limits: Which) -> tuple[str, ...]:
        """Those of the names that pass every limit."""
        chosen = tuple(names)
        for which in limits:
            if which not in self._matching:
                self._matching[which] = frozenset(n for n, one in self.cards.items() if one.matches(which))
            allowed = self._matching[which]
            chosen = tuple(name for name in chosen if name in allowed)
        return chosen

    def plain_cost(self, name: str) -> bool:
        """Whether the card costs coins alone. One that does not is never "up to" a number of coins."""
        return not (self.cards[name].debt or self.cards[name].potion)

    def within(self, names: Iterable[str], most: float) -> tuple[str, ...]:
        """The cards that could, with every reduction on the board, cost up to `most` coins."""
        return tuple(name for name in names if self.plain_cost(name) and self.least_cost[name] <= most)

    def own_pile(self, name: str) -> bool:
        """Whether the card has a pile to itself, unlike a Ruins, a Prize or a Zombie."""
        return not {"Ruins", "Prize", "Zombie"} & set(self.cards[name].types)

    def returns_to_pile(self, name: str) -> bool:
        """Whether the card surely has a pile to go back to. Played as a Horse, a Zombie stays in play."""
        return not {"Prize", "Zombie"} & set(self.all[name].types)

    def plunderable(self, name: str) -> bool:
        """Whether an earlier turn could have left the card in the trash. A Fortress never stays there."""
        stays = not any(isinstance(step, IntoHand) for step in walk(self.cards[name].on_trash))
        reached = any(self.among([name], step.which) for step in self.steps(TrashSupply))
        return stays and reached and name in self.supply

    def _least_cost(self, one: Wording) -> int:
        if one.discount.fixed != 0 or any(one.matches(step.which) for step in self.steps(Cheaper)):
            return 0
        return max(0, one.cost - 2 * bool("Action" in one.types and self.steps(FerryToken)))

    def _with_companions(self, waiting: list[Wording]) -> dict[str, Wording]:
        found: dict[str, Wording] = {}
        while waiting:
            one = waiting.pop()
            if one.name not in found:
                found[one.name] = one
                waiting += (self.known[name] for name in self._companions(one))
        return dict(sorted(found.items()))

    def _companions(self, one: Wording) -> Iterator[str]:
        yield from one.mixed + one.trash_starts
        if one.name in ("Platinum", "Colony"):
            yield from ("Platinum", "Colony")
        for step in one.every_step():
            if isinstance(step, Exchange):
                yield step.card
            elif isinstance(step, Gain) and step.up_to is None:
                for word in step.which.only:
                    if word in self.known:
                        yield word
                    elif word in Names("type", {"Prize": None}):
                        yield from (name for name, other in self.known.items() if "Prize" in other.types)

    def _resized(self, piles: object) -> dict[str, int]:
        if not isinstance(piles, Mapping | None):
            raise ValueError(f"piles maps cards to sizes, as in {{'Village': 5}}, not {piles!r}")
        on_board = Names("card on this board", {name: name for name in self.cards})
        return {
            on_board[str(name)]: whole(n, f"the size of the {name} pile", 1, 99)
            for name, n in (piles or {}).items()
        }
