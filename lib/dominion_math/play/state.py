"""The record of a game between bots: the engine's, with their strategies and what default play knows."""

from enum import IntEnum, auto

import numpy as np

from dominion_math.engine import state
from dominion_math.engine.state import FLAG, INDEX, INT, KIND, MASK, MOST_CODE, PER_KIND, SMALL, record
from dominion_math.strategy import MOST_RULES
from dominion_math.strategy.expression import MOST_DEPTH
from dominion_math.strategy.rules import Verb
from dominion_math.supply import MOST_PLAYERS

MOST_TESTS = 4_096  # instructions, for all the conditions in a game
ROOM_FOR_RULES = MOST_RULES + 32  # a rule for a pile of several cards becomes one for each


class Aim(IntEnum):
    """What follows a move."""

    PLAIN = 0
    REWARD = auto()  # moving a named card earns something
    UPGRADE = auto()  # a gain, limited by the moved card's cost


class Test(IntEnum):
    """Instructions of a condition, numbered after `Operator`. They work on an accumulator."""

    LOAD = 32
    PUSH = auto()
    DONE = auto()


class Operand(IntEnum):
    """Where a condition's instruction finds its number, numbered after `Quantity`."""

    CONSTANT = 64
    POP = auto()


TEST = record(op=SMALL, operand=SMALL, jump=INDEX, among=MASK, value=np.float64)
RULE = record(
    kind=KIND,
    pile=KIND,
    least_price=SMALL,  # unless costs are reduced
    nested=FLAG,  # its condition uses resolving()
    on_left=FLAG,  # the commonest condition is a range, for `left` or else for `owned` of one card
    watched=KIND,
    low=INDEX,
    span=INDEX,
    test=INDEX,  # where any other condition's code starts; 0 for none
)
PLAN = record(
    first=(INDEX, len(Verb) + 1),  # the rules for verb v are rules[first[v]:first[v + 1]]
    avoid_losing_buy=FLAG,
    penultimate_province=FLAG,
    named=(MASK, len(Verb)),
    at_once=MASK,  # the Treasures that it always plays first
    never=MASK,  # the cards that it will not gain if it can help it
    rules=(RULE, ROOM_FOR_RULES),
)
HINT = record(  # about an instruction
    aim=SMALL,
    actions=INT,  # that an option gives
    appeal=INT,  # of an option, or the coins that a move earns
)
TRAITS = record(
    draws=INT,
    actions=INT,
    worth=INT,
    pivot=INDEX,  # the choice without which the card is not worth playing
    fuel=MASK,  # the cards it wants in hand
)
ROLES = record(
    terminals=MASK,
    multipliers=MASK,
    fillers=MASK,  # draw up to a hand size
    sifters=MASK,  # discard from hand
    attacks=MASK,
    leavers=MASK,  # may take themselves out of play
    bars=MASK,  # Treasures that stop some card from being bought
)

GAME = record(
    **state.FIELDS,
    saving=FLAG,  # Coffers are being spent, one at a time, to buy the `intent`
    intent=KIND,
    roles=ROLES,
    traits=(TRAITS, PER_KIND),
    plans=(PLAN, MOST_PLAYERS),
    tests=(TEST, MOST_TESTS),
    stack=(np.float64, MOST_DEPTH + 1),
    hints=(HINT, MOST_CODE),
)
