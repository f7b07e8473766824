"""Which card to play next. Whatever keeps the turn going comes first; the rest is settled by foresight."""

from enum import IntEnum, auto

from dominion_math.engine.machine import bit, has, lowest, pop
from dominion_math.engine.piles import count_in
from dominion_math.engine.state import NONE, Phase, Record
from dominion_math.play.buying import holds_back
from dominion_math.play.foresight import ENDLESS, foresee, fork
from dominion_math.play.ruling import ruled
from dominion_math.play.sketches import adjust, present
from dominion_math.steps.terms import Zone
from dominion_math.strategy.rules import Verb
from dominion_math.support.compiled import compiled, inlined, outlined


class Rank(IntEnum):
    """The order of play, from last to first. Within a rank, the larger draw and then the worth decide."""

    TERMINAL = 0
    FILLER = auto()  # draws up to a hand size
    LATE_SIFTER = auto()  # with Actions to spare, Cellar waits for a larger hand
    DRAW = auto()  # a terminal, with Actions to spare
    SIFTER = auto()
    FREE = auto()  # gives an Action
    THRONE = auto()
    VILLAGE = auto()
    EARLY_THRONE = auto()  # with only villages to play


@inlined
def next_play(g: Record, seat: int, options: int) -> int:
    """The answer to a PLAY stop."""
    asked, rest = ruled(g, seat, Verb.PLAY, options, NONE)
    if g.turn.phase != Phase.ACTION:
        best = _treasure(g, seat, rest)
    elif rest & (rest - 1) == 0 and rest & g.roles.harmless & ~g.roles.multipliers:
        best = lowest(rest)
    else:
        best = _action(g, seat, rest)
    free = best != NONE and not has(g.roles.terminals, best)
    return best if asked == NONE or (free and has(g.roles.terminals, asked)) else asked


@outlined
def _treasure(g: Record, seat: int, options: int) -> int:
    """Crown, then plain Treasures, then the rest. Last comes one that bars a buy, if it comes at all."""
    barring = options & g.roles.bars & ~g.seats[seat].at_once
    options ^= barring
    for group in (options & g.roles.multipliers, options & g.sets.plain, options):
        if group:
            return lowest(group)
    while barring:
        kind, barring = pop(barring)
        if not holds_back(g, seat, kind):
            return kind
    return NONE


@inlined
def _rank(g: Record, seat: int, kind: int, options: int) -> int:
    traits, piles, spare = g.traits[kind], g.seats[seat].piles, g.turn.actions > 1
    if has(g.roles.multipliers, kind):
        return (
            Rank.THRONE.value
            if options & ~g.roles.multipliers & ~g.roles.villages
            else Rank.EARLY_THRONE.value
        )
    if traits.actions > 1:
        return Rank.VILLAGE.value
    if traits.actions and has(g.roles.sifters, kind):
        return Rank.LATE_SIFTER.value if spare and traits.draws < 2 else Rank.SIFTER.value
    if traits.actions:
        return Rank.FREE.value
    if spare and traits.draws and piles[Zone.DECK].size + piles[Zone.DISCARD].size:
        return Rank.FILLER.value if has(g.roles.fillers, kind) else Rank.DRAW.value
    return Rank.TERMINAL.value


@outlined
def _action(g: Record, seat: int, options: int) -> int:
    hand = g.seats[seat].piles[Zone.HAND]
    while options:
        best, top, rest = NONE, -1.0, options
        while rest:
            kind, rest = pop(rest)
            place = _rank(g, seat, kind, options) * 1000 + g.traits[kind].order
            if place > top:
                best, top = kind, place
        if top < 1000 and count_in(hand, options) > g.turn.actions:  # not every terminal can be played
            return _best(g, seat, options, Zone.HAND, 1, True)
        if has(g.roles.multipliers, best):
            targets = g.turn.options & ~g.roles.multipliers & ~g.plans[g.seats[seat].plan].unplayed
            worthwhile = targets & g.roles.harmless or _best(g, seat, targets, Zone.HAND, 2, False) != NONE
        else:
            worthwhile = has(g.roles.harmless, best) or _best(g, seat, bit(best), Zone.HAND, 1, True) != NONE
        if worthwhile:
            return best
        options ^= bit(best)
    return NONE


@outlined
def next_target(g: Record, frame: Record, options: int, optional: bool) -> int:
    """The answer to a REPLAY stop. A Throne Room takes another if there are two more Actions to play."""
    seat, step = frame.seat, g.code[frame.pc]
    asked, rest = ruled(g, seat, Verb.PLAY, options, frame.kind)
    thrones = rest & g.roles.multipliers
    if asked != NONE:
        return asked
    if thrones and count_in(g.seats[seat].piles[Zone.HAND], g.sets.actions & ~g.roles.multipliers) > 1:
        return lowest(thrones)
    rest = rest ^ thrones if rest ^ thrones else thrones
    if rest & (rest - 1) == 0 and rest & g.roles.harmless:
        return lowest(rest)
    best = _best(g, seat, rest, step.source, step.times, False)
    return best if best != NONE or optional else lowest(rest if rest else options)


@compiled
def _best(g: Record, seat: int, options: int, source: int, times: int, paid: bool) -> int:
    """The card whose play leads to most; or NONE, if each does more harm than leaving it."""
    now, best, top = present(g, seat), NONE, -ENDLESS
    every = options
    while options:
        kind, options = pop(options)
        s = fork(g, now)
        adjust(s, source, kind, -1)
        s.kind = s.it = kind
        s.pc = s.start = g.cards[kind].steps
        s.actions, s.repeats, s.gone = s.actions - paid, times - 1, source >= Zone.TRASH
        value = foresee(g, ENDLESS) + g.traits[kind].worth / 1000
        if value > top and not has(g.roles.harmless, kind):
            fork(g, now).barred = every if now.actions <= 1 else bit(kind)
            value = value if value > foresee(g, ENDLESS) + 0.01 else -ENDLESS
        if value > top:
            best, top = kind, value
    return best
