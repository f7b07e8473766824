"""The one record that holds a game: its rules, its strategies and its position.

A *kind* is a card's number in this game, and a set of kinds is a bit mask.
"""

from enum import IntEnum, auto
from typing import Any

import numpy as np

from dominion_math.strategy import MOST_RULES
from dominion_math.strategy.expression import MOST_DEPTH
from dominion_math.strategy.rules import Verb
from dominion_math.supply import MOST_PLAYERS

Record = Any  # a numpy record of one of the types below

MOST_KINDS = 62
NONE = 63  # no card: a pass, or nothing moved
MOST_CARDS = 1_500  # in the whole game
BLOCK = 32  # piles are copied in blocks of this many cards, so each has this much room to spare
MOST_CODE = 1_024  # instructions, for all the cards in a game
MOST_TESTS = 4_096  # instructions, for all the conditions in a game
MOST_FRAMES = 96
MOST_LATER = 128
MOST_COUNT = 100_000_000  # Actions, Buys, coins, point tokens or Coffers; a sum of a few still fits 32 bits
MOST_BONUS = 65_000  # extra coins for one play of a Treasure
MOST_STEPS = 100_000  # in one turn; a turn that needs more leaves the game unfinished
MOST_EVENTS = 8_192  # logged in one turn
HAND_SIZE = 5


class Phase(IntEnum):
    START = 0
    ACTION = auto()
    TREASURE = auto()
    BUY = auto()
    CLEANUP = auto()
    END = auto()
    BETWEEN = auto()
    DEAL = auto()
    STUCK = auto()  # a limit has been passed


class Limit(IntEnum):
    """Which of the MOST_ limits a game has passed."""

    NONE = 0
    STEPS = auto()
    FRAMES = auto()
    LATER = auto()
    COUNT = auto()
    BONUS = auto()
    EVENTS = auto()


class Stop(IntEnum):
    """Why the engine has stopped."""

    RUNNING = 0
    DRAW = auto()  # chance: a card from the unknown part of a draw pile
    MIX = auto()  # chance: a card from a shuffled Supply pile
    TURN_END = auto()
    OVER = auto()
    BUY = auto()  # from here on, choices: a kind, or NONE to pass
    PLAY = auto()  # in the Action phase, or a Treasure that does more than give coins
    MOVE = auto()
    GAIN = auto()
    REPLAY = auto()  # what a card such as Throne Room plays
    EITHER = auto()  # the number of an option


class Op(IntEnum):
    """An instruction. Most are a step of `effects`; its tests and loops become jumps."""

    END = 0
    PLUS = auto()
    TAKE = auto()
    MOVE = auto()
    GAIN = auto()
    EXCHANGE = auto()
    PLAY = auto()
    JUMP_IF = auto()
    JUMP_UNLESS = auto()
    FORGET = auto()
    EITHER = auto()
    OPTION = auto()
    OTHERS = auto()
    LATER = auto()
    CHEAPER = auto()
    BONUS = auto()
    DISCARD_DECK = auto()
    BLOCK = auto()


class Aim(IntEnum):
    """What follows a move. The default choices read this; the rules do not."""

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


class Event(IntEnum):
    HAND = 0  # a card in hand as the turn begins
    SHUFFLE = auto()
    PLAY = auto()
    BUY = auto()
    GAIN = auto()
    MOVE = auto()
    BLOCK = auto()
    LATER = auto()


def _record(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


MASK, KIND, SMALL, INDEX, INT, FLAG = np.int64, np.uint8, np.uint8, np.uint16, np.int32, np.bool_
PER_KIND = NONE + 1

# The rules: written once by `setup`.

AMOUNT = _record(among=MASK, count=SMALL, times=INT, per=INT, plus=INT)
INSTRUCTION = _record(
    op=SMALL,
    counter=SMALL,
    source=SMALL,
    to=SMALL,
    by=SMALL,
    time=SMALL,
    aim=SMALL,
    optional=FLAG,
    that=FLAG,  # only the card moved last
    attack=FLAG,
    first=FLAG,
    kind=KIND,
    jump=INDEX,
    among=MASK,
    amount=AMOUNT,
    appeal=INT,  # of an option, or the coins that a move earns, for the default choices
)
CARD = _record(
    cost=INT,
    action=INT,  # 1 for an Action card
    coins=INT,
    fixed_points=INT,
    steps=INDEX,  # where the code for each occasion starts; 0 for none
    on_gain=INDEX,
    on_trash=INDEX,
    on_attack=INDEX,
    overpay=INDEX,
    barred_by=KIND,
    mixed=MASK,
    points=AMOUNT,
    discount=AMOUNT,
    draws=INT,  # from here on, traits for the default choices
    actions=INT,
    worth=INT,
    pivot=INDEX,  # the choice without which the card is not worth playing
    fuel=MASK,  # the cards it wants in hand
)
SETS = _record(
    actions=MASK,
    treasures=MASK,
    victory=MASK,
    supply=MASK,
    enders=MASK,  # the piles that end the game by themselves
    reactions=MASK,
    counted=MASK,  # worth points that depend on the deck
    priced=MASK,  # with a discount, a bar or overpaying
    plain=MASK,  # Treasures that only give coins
    terminals=MASK,
    multipliers=MASK,
    fillers=MASK,  # draw up to a hand size
    sifters=MASK,  # discard from hand
    attacks=MASK,
)
TEST = _record(op=SMALL, operand=SMALL, jump=INDEX, among=MASK, value=np.float64)
RULE = _record(
    kind=KIND,
    least_price=SMALL,  # unless costs are reduced
    nested=FLAG,  # its condition uses resolving()
    on_left=FLAG,  # the commonest condition is a range, for `left` or else for `owned` of one card
    watched=KIND,
    low=INDEX,
    span=INDEX,
    test=INDEX,  # where any other condition's code starts; 0 for none
)
PLAN = _record(
    first=(INDEX, len(Verb) + 1),  # the rules for verb v are rules[first[v]:first[v + 1]]
    avoid_losing_buy=FLAG,
    penultimate_province=FLAG,
    named=(MASK, len(Verb)),
    never=MASK,  # the cards that it will not gain if it can help it
    rules=(RULE, MOST_RULES),
)

# The position: what `snapshot` saves. Arrays come last in each record, so that a prefix holds all in use.

PILE = _record(size=INDEX, cards=(KIND, MOST_CARDS + 2 * BLOCK))
TALLY = _record(
    turns=INT,  # begun so far
    tokens=INT,
    coffers=INT,
    money=INT,
    cards=INT,
    actions=INT,  # Action cards
    fixed_points=INT,
    known=INDEX,  # so many cards on top of the draw pile are in a known order
    lasting=INDEX,  # so many cards at the bottom of the play area stay through clean-up
    undealt=FLAG,
    owned=(np.int16, PER_KIND),
)
AGENDA = _record(
    size=INDEX, entries=(_record(due=INDEX, pc=INDEX, time=SMALL, kind=KIND, here=FLAG), MOST_LATER)
)
PLAYER = _record(plan=SMALL, own=TALLY, piles=(PILE, 6), later=AGENDA)  # piles by Zone
FRAME = _record(
    among=MASK,  # what the step under way may move
    todo=INT,  # its progress
    moved=INT,
    paid=INT,
    pc=INDEX,
    start=INDEX,
    repeats=INDEX,
    seat=SMALL,
    kind=KIND,
    that=KIND,
    begun=FLAG,  # the step under way
    here=FLAG,  # this card is still in play
    kept=FLAG,  # and will stay there through clean-up
    multiplied=FLAG,  # the frame below plays this card more than once
    attacked=FLAG,
)
TURN = _record(
    options=MASK,  # of the choice being asked
    actions=INT,
    buys=INT,
    coins=INT,
    budget=INT,  # the coins in hand as buying began
    gained_buying=INT,
    wanted=INDEX,  # cards still to be taken from a deck
    taker=SMALL,
    into=SMALL,
    mixing=KIND,  # the shuffled pile that the taker is gaining from, or NONE
    seat=SMALL,
    phase=SMALL,
    depth=SMALL,
    waiting=SMALL,  # frames set off by the step under way, which start when it ends
    chooser=SMALL,
    optional=FLAG,
    drew_deck=FLAG,
    modified=FLAG,  # some cost or bonus below is not zero
    empty=SMALL,
    kinds=(
        _record(left=np.int16, trashed=np.int16, cheaper=np.int16, bonus=np.uint16, first=np.uint16),
        PER_KIND,
    ),
)

GAME = _record(
    players=SMALL,
    kinds=SMALL,
    piles_to_end=SMALL,
    province=KIND,
    goal=INT,  # alone: the Provinces that end the game, or 0 to play on
    logging=FLAG,
    limit=SMALL,  # why the phase is STUCK
    steps=INT,
    random=np.uint64,
    sets=SETS,
    turn=TURN,
    frames=(FRAME, MOST_FRAMES),
    seats=(PLAYER, MOST_PLAYERS),
    cards=(CARD, PER_KIND),
    plain_coins=(INT, PER_KIND),  # 0 for any other card
    code=(INSTRUCTION, MOST_CODE),
    plans=(PLAN, MOST_PLAYERS),
    tests=(TEST, MOST_TESTS),
    stack=(np.float64, MOST_DEPTH + 1),
    logged=INDEX,
    events=(_record(event=SMALL, phase=SMALL, seat=SMALL, kind=KIND, source=SMALL, to=SMALL), MOST_EVENTS),
)
