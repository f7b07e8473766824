"""Cards changing owner, and the effects that this sets off."""

from dominion_math.compiled import compiled, inlined
from dominion_math.effects import Zone
from dominion_math.engine.limits import halt
from dominion_math.engine.machine import has
from dominion_math.engine.measures import buying
from dominion_math.engine.piles import note, put, remove
from dominion_math.engine.state import MOST_FRAMES, NONE, Event, Limit, Record


@compiled
def set_off(g: Record, pc: int, seat: int, kind: int) -> Record:
    """A frame to run a card's code for a player. It starts at `release`, ahead of those set off before it."""
    t = g.turn
    if t.depth + t.waiting == MOST_FRAMES - 1:
        halt(g, Limit.FRAMES)
        return g.frames[MOST_FRAMES - 1]
    frame = g.frames[t.depth + t.waiting]
    t.waiting += 1
    frame.pc = frame.start = pc
    frame.seat, frame.kind, frame.that = seat, kind, NONE
    frame.among = frame.todo = frame.moved = frame.paid = frame.repeats = 0
    frame.begun = frame.here = frame.kept = frame.multiplied = frame.attacked = False
    return frame


@inlined
def release(g: Record) -> None:
    g.turn.depth += g.turn.waiting
    g.turn.waiting = 0


@inlined
def account(g: Record, seat: int, kind: int, n: int) -> None:
    """Count n more of a card as this player's."""
    own, card = g.seats[seat].own, g.cards[kind]
    own.cards += n
    own.actions += n * card.action
    own.money += n * card.coins
    own.fixed_points += n * card.fixed_points
    own.owned[kind] += n


@inlined
def restock(g: Record, kind: int, n: int) -> None:
    pile = g.turn.kinds[kind]
    before = pile.left
    pile.left = before + n
    if (before == 0 or before + n == 0) and has(g.sets.supply, kind):
        g.turn.empty -= n


@inlined
def receive(g: Record, seat: int, kind: int, source: int, to: int) -> None:
    """The second half of a gain: the card arrives."""
    g.turn.gained_buying += seat == g.turn.seat and buying(g)
    account(g, seat, kind, 1)
    put(g.seats[seat], to, kind)
    if g.logging:
        note(g, Event.GAIN, seat, kind, source, to)
    if g.cards[kind].on_gain:
        set_off(g, g.cards[kind].on_gain, seat, kind)


@inlined
def gain(g: Record, seat: int, kind: int, to: int) -> None:
    """Gain a card from a pile that has one."""
    restock(g, kind, -1)
    if g.cards[kind].mixed:
        g.turn.mixing, g.turn.taker, g.turn.into = kind, seat, to
    else:
        receive(g, seat, kind, Zone.SUPPLY, to)


@compiled
def unmix(g: Record, kind: int) -> None:
    """Resolve a MIX stop. Each kind in the shuffled pile comes in proportion to its `left`."""
    g.turn.mixing = NONE
    restock(g, kind, -1)
    receive(g, g.turn.taker, kind, Zone.SUPPLY, g.turn.into)
    release(g)


@compiled
def move(g: Record, seat: int, kind: int, source: int, to: int) -> None:
    """Move one of a player's cards to another of their piles, to the trash, or back to its own pile."""
    remove(g.seats[seat], source, kind)
    note(g, Event.MOVE, seat, kind, source, to)
    if to == Zone.TRASH:
        account(g, seat, kind, -1)
        g.turn.kinds[kind].trashed += 1
        if g.cards[kind].on_trash:
            set_off(g, g.cards[kind].on_trash, seat, kind)
    elif to == Zone.SUPPLY:
        account(g, seat, kind, -1)
        restock(g, kind, 1)
    else:
        put(g.seats[seat], to, kind)
