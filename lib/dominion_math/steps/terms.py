"""The nouns of the card language: places, counters, events, sets of cards and amounts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any

from dominion_math.support.checks import whole

MOST = 999  # the largest number on a card; as a limit on a move it means "any number"


class Zone(IntEnum):
    """Where a card can be. Those before TRASH are a player's own."""

    DECK = 0  # the draw pile; a card moved here goes on top
    HAND = auto()
    DISCARD = auto()
    PLAY = auto()
    REVEALED = auto()  # taken from the deck, and not yet sent anywhere
    ASIDE = auto()  # returns to hand at the start of its owner's next turn
    MAT = auto()  # the Tavern mat
    TRASH = auto()
    SUPPLY = auto()  # the card's own pile
    THEIRS = auto()  # the next player's hand
    UNKNOWN = auto()  # as a source: wherever the card is expected to be


class Pick(IntEnum):
    """Which piece of cardboard a step is about."""

    ANY = 0
    THIS = auto()  # the card that the step is printed on
    IT = auto()  # the card that an event is about; outside a trigger, this one


class Counter(IntEnum):
    ACTIONS = 0
    BUYS = auto()
    COINS = auto()
    POTIONS = auto()
    POINTS = auto()
    COFFERS = auto()
    DEBT = auto()
    TOKENS = auto()  # those that a player keeps for this card
    PHASES = auto()  # left in the turn


class Count(IntEnum):
    """What an amount is read from. Those before IN_HAND are remembered by the card being resolved."""

    NOTHING = 0
    MOVED = auto()
    COST = auto()
    THAT = auto()
    OVERPAID = auto()
    TRASHED = auto()
    IN_HAND = auto()
    IN_PLAY = auto()
    ON_MAT = auto()
    IN_TRASH = auto()
    OWNED = auto()
    OTHERS_HOLD = auto()
    EMPTY_PILES = auto()
    ACTIONS = auto()
    GAINED_BUYING = auto()
    BUYING = auto()
    TOKENS = auto()


class Like(IntEnum):
    """A limit on a set of cards that depends on the position."""

    ANY = 0
    THAT = auto()  # copies of the card moved last
    CHOSEN = auto()
    MARKED = auto()  # from the pile with this card's token
    SUPPLY = auto()  # from a Supply pile
    EMPTY = auto()  # from an empty one


class Chooser(IntEnum):
    SELF = 0
    ATTACKER = auto()  # the player whose turn it is
    LEFT = auto()  # the next player, who chooses against the owner


class Event(IntEnum):
    """What a trigger can wait for. Those before SHUFFLE are about a card."""

    PLAY = 0  # before the card does anything
    PLAYED = auto()
    BUY = auto()
    WOULD_GAIN = auto()
    GAIN = auto()
    TRASH = auto()
    DISCARD = auto()  # other than in clean-up
    SHUFFLE = auto()
    TURN_START = auto()
    BUY_PHASE_START = auto()
    BUY_PHASE_END = auto()
    CLEANUP = auto()
    TURN_END = auto()


class Whose(IntEnum):
    MINE = 0
    OTHERS = auto()
    ANYONE = auto()


class Span(IntEnum):
    """While what a trigger or a cost reduction holds. Those before TURN hold without being played."""

    IN_HAND = Zone.HAND.value
    IN_PLAY = Zone.PLAY.value
    ON_MAT = Zone.MAT.value
    THIS = auto()  # the event is about this very card
    ALWAYS = auto()
    TURN = auto()
    UNTIL_NEXT_TURN = auto()
    GAME = auto()


_LIKE = [
    "",
    " like that one",
    " like the chosen one",
    " from the pile with your token",
    " from the Supply",
    " from an empty pile",
]
_COUNTS = {
    Count.MOVED: "cards just moved",
    Count.COST: "its cost",
    Count.THAT: "1 if it is {}",
    Count.OVERPAID: "coins overpaid",
    Count.TRASHED: "cards that this trashed",
    Count.IN_HAND: "{} in hand",
    Count.IN_PLAY: "{} in play",
    Count.ON_MAT: "{} on the mat",
    Count.IN_TRASH: "{} in the trash",
    Count.OWNED: "{} owned",
    Count.OTHERS_HOLD: "opponents holding {}",
    Count.EMPTY_PILES: "empty piles",
    Count.ACTIONS: "unused Actions",
    Count.GAINED_BUYING: "cards gained while buying",
    Count.BUYING: "1 in your Buy phase",
    Count.TOKENS: "your tokens for this card",
}


@dataclass(frozen=True)
class Which:
    """The cards that have one of the names or types in `only` (any, if it is empty) and none in `but`.

    With `costs`, a card's present cost must lie between those two numbers of coins.
    """

    only: tuple[str, ...] = ()
    but: tuple[str, ...] = ()
    costs: tuple[int, int] | None = None
    like: Like = Like.ANY

    def words(self, plural: bool = False) -> str:
        noun = " or ".join(self.only)
        text = f"{noun} cards".strip() if plural else noun or "card"
        text += f" other than {' or '.join(self.but)}" * bool(self.but) + _LIKE[self.like]
        if self.costs:
            least, most = self.costs
            text += f" costing {least} or more" if most == MOST else f" costing {least} to {most}"
        return text


@dataclass(frozen=True)
class Amount:
    """(count × times) // per × scale + plus, or 0 if negative. Build one by arithmetic: `COST + 2`."""

    count: Count = Count.NOTHING
    which: Which = Which()
    times: int = 1
    per: int = 1
    plus: int = 0
    scale: int = 1
    distinct: bool = False  # count names, not cards

    def __add__(self, n: int) -> Amount:
        return replace(self, plus=self.plus + whole(n, "a number on a card", -MOST, MOST))

    __radd__ = __add__

    def __sub__(self, n: int) -> Amount:
        return self + -n

    def __rsub__(self, n: int) -> Amount:
        return self * -1 + n

    def __mul__(self, n: int) -> Amount:
        field = "times" if self.per == 1 else "scale"
        product: dict[str, Any] = {field: whole(getattr(self, field) * n, "a number on a card", -MOST, MOST)}
        return replace(self, plus=0, **product) + self.plus * n

    __rmul__ = __mul__

    def __floordiv__(self, n: int) -> Amount:
        if self.plus or self.scale != 1:
            raise ValueError("divide an amount only once, and before adding to it")
        return replace(self, per=whole(self.per * n, "a divisor", 1, MOST))

    @property
    def fixed(self) -> int | None:
        """The amount, if it is the same every time."""
        return self.plus if self.count == Count.NOTHING else None

    @property
    def remembered(self) -> bool:
        """Whether it asks about earlier steps of its card."""
        return Count.NOTHING < self.count < Count.IN_HAND

    def __str__(self) -> str:
        if self.fixed is not None:
            return str(self.fixed)
        text = _COUNTS[self.count].format(self.which.words(plural=self.count != Count.THAT))
        text = "differently named " * self.distinct + text
        text = text if abs(self.times) == 1 else f"{abs(self.times)} × {text}"
        text = text if self.per == 1 else f"{text} ÷ {self.per}, rounded down"
        text = text if abs(self.scale) == 1 else f"{text}, times {abs(self.scale)}"
        if self.times * self.scale < 0:
            return f"({self.plus} − {text})"
        return f"({text} {'+' if self.plus > 0 else '−'} {abs(self.plus)})" if self.plus else f"({text})"

    def as_test(self) -> str:
        """In words, that it is positive."""
        if (self.times, self.per) != (1, 1) or self.fixed is not None:
            return f"{self} > 0"
        noun = self.which.words() + " card" * bool(self.which.only)
        plain = {
            Count.MOVED: "you did",
            Count.BUYING: "it is your Buy phase",
            Count.THAT: f"that is {'an' if noun[0] in 'AEIOU' else 'a'} {noun}",
        }
        if self.count in plain and not self.plus:
            return plain[self.count]
        return f"{str(replace(self, plus=0))[1:-1]} > {-self.plus}"


Number = int | Amount
ONE, ALL, EVERY = Amount(plus=1), Amount(plus=MOST), Which()


def amount(n: Number, least: int = 0) -> Amount:
    return n if isinstance(n, Amount) else Amount(plus=whole(n, "a number on a card", least, MOST))
