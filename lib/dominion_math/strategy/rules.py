"""The parts of a strategy: rules and options."""

from dataclasses import dataclass
from enum import IntEnum, auto

from dominion_math.cards import Card
from dominion_math.cards.traits import Topic
from dominion_math.strategy.expression import Expression, Number

NEVER = Number(0)


class Verb(IntEnum):
    """The choice that a rule speaks to. Buy rules also choose among gains."""

    BUY = 0
    PLAY = auto()
    TRASH = auto()
    DISCARD = auto()
    TOPDECK = auto()
    SET_ASIDE = auto()
    CHOOSE = auto()  # among a card's options
    NAME = auto()
    REACT = auto()

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Option(IntEnum):
    AVOID_LOSING_BUY = 0
    PENULTIMATE_PROVINCE = auto()
    TAKE_THE_WIN = auto()

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Rule:
    verb: Verb
    card: Card
    condition: Expression | None = None
    topics: Topic = Topic.ANY  # a `choose` rule means the options that have these,
    number: int = 0  # or the one with this number

    def __str__(self) -> str:
        verb = f"{self.verb} "
        if self.verb == Verb.CHOOSE:
            verb += f"{self.number or self.topics} for "
        if self.condition == NEVER:
            return f"never {verb}{self.card}"
        verb *= self.verb != Verb.BUY
        return f"{verb}{self.card}" + ("" if self.condition is None else f" if {self.condition}")
