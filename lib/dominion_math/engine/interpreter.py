"""Carrying out the instructions of a card's steps."""

from dominion_math.engine.drawing import want
from dominion_math.engine.frames import announce, ask, finish, heard, inside, release, seat_after
from dominion_math.engine.limits import counted, halt
from dominion_math.engine.machine import bit, has, lowest, pop
from dominion_math.engine.measures import available, buying, gainable, measure, select
from dominion_math.engine.picking import choose_card, move_one, tracked, within_reach
from dominion_math.engine.piles import count_in, kinds_in, note, pour, put, remove
from dominion_math.engine.plays import become, end, follow, play_for, tell
from dominion_math.engine.state import (
    MOST_BONUS,
    MOST_CARDS,
    MOST_STEPS,
    NONE,
    SPEND,
    Limit,
    Log,
    Phase,
    Record,
    Stop,
)  # fmt: skip
from dominion_math.engine.transfers import account, deliver, gain, move
from dominion_math.engine.triggers import hear, remember, trigger
from dominion_math.steps.primitives import Op
from dominion_math.steps.terms import MOST, Chooser, Count, Counter, Event, Zone
from dominion_math.support.compiled import compiled, inlined, outlined


@outlined
def run(g: Record) -> Stop:
    """Take steps until a choice is needed, cards are wanted, or the stack is empty."""
    t = g.turn
    while t.depth and not t.wanted and t.mixing == NONE:
        g.steps += 1
        if g.steps > MOST_STEPS or t.phase == Phase.STUCK:
            halt(g, Limit.STEPS)
            t.depth = t.waiting = 0
            break
        frame = g.frames[t.depth - 1]
        step = g.code[frame.pc]
        if step.op == Op.END:
            end(g, frame)
        elif step.op == Op.PLUS:
            _plus(g, frame.seat, step, measure(g, frame, step.amount))
            frame.pc += 1
        elif step.op == Op.TAKE:
            _take(g, frame, step)
        else:
            stop = _step(g, frame, step)
            if stop != Stop.RUNNING:
                return stop
    return Stop.RUNNING


@compiled
def _step(g: Record, frame: Record, step: Record) -> Stop:
    op, seat = step.op, frame.seat
    if op == Op.MOVE:
        return _move(g, frame, step)
    if op == Op.HEAR:
        return hear(g, frame)
    if op == Op.GAIN:
        options = gainable(g, seat, step, measure(g, frame, step.amount), frame.that, frame.chosen)
        return _offer(
            g, Stop.GAIN, _chooser(g, frame, step), options, step.optional or _sold_out(step, options)
        )
    if op == Op.PLAY or op == Op.CHOOSE:
        stop = Stop.REPLAY if op == Op.PLAY else Stop.CHOOSE
        return _offer(g, stop, seat, within_reach(g, frame, step), step.optional)
    if op == Op.EITHER:
        return ask(g, Stop.EITHER, seat, bit(step.times) - 1, False)
    if op == Op.PAY:
        return _offer(g, Stop.PAY, seat, bit(SPEND) * (g.turn.coins > 0), True)
    if op == Op.PASS_LEFT:
        return _pass_left(g, frame)
    if op == Op.BEGIN:
        ways = g.sets.ways * has(g.sets.actions, frame.kind)
        if ways or g.stepwise:
            return ask(g, Stop.WAY, seat, ways, True)
        follow(g, frame, NONE)
    elif op == Op.JUMP_IF or op == Op.JUMP_UNLESS:
        positive = measure(g, frame, step.amount) > 0
        frame.pc = step.jump if positive == (op == Op.JUMP_IF) else frame.pc + 1
    elif op == Op.DELIVER:
        deliver(g, frame)
    elif op == Op.OTHERS or op == Op.REPEAT or op == Op.ON:
        _routine(g, frame, step)
    else:
        _simple(g, frame, step)
        finish(g, frame)
    return Stop.RUNNING


@inlined
def _sold_out(step: Record, options: int) -> bool:
    """Whether one of a gain's alternatives has run out. The player may choose that, and gain nothing."""
    rest = step.which.among & ~step.named
    return step.named != 0 and (step.named & ~options != 0 or (rest != 0 and rest & options == 0))


@inlined
def _offer(g: Record, stop: Stop, chooser: int, options: int, optional: bool) -> Stop:
    """Ask, if there is a choice."""
    if (options and (optional or g.stepwise or options & (options - 1))) or (
        g.stepwise and optional and stop == Stop.REPLAY
    ):
        return ask(g, stop, chooser, options, optional)
    g.turn.chooser = chooser
    answer(g, stop, lowest(options) if options else NONE)
    return Stop.RUNNING


@compiled
def answer(g: Record, stop: Stop, choice: int) -> None:
    """Resolve a choice that a step asked for."""
    t = g.turn
    frame = g.frames[t.depth - 1]
    step = g.code[frame.pc]
    if stop == Stop.EITHER:
        frame.pc = g.code[frame.pc + 1 + choice].jump
    elif stop == Stop.TRIGGER:
        trigger(g, frame, t.chooser, choice)
    elif stop == Stop.WAY:
        follow(g, frame, choice)
    elif stop == Stop.GAIN or stop == Stop.CHOOSE:
        frame.moved, frame.that = choice != NONE, choice
        if stop == Stop.CHOOSE:
            choose_card(g, frame, step, choice)
        elif choice != NONE:
            gain(g, t.chooser, choice, step.source, step.to)
        finish(g, frame)
    elif choice == NONE:
        if stop == Stop.REPLAY:
            frame.moved, frame.that = 0, NONE
        finish(g, frame)
    elif stop == Stop.PAY:
        t.coins, frame.paid = t.coins - 1, frame.paid + 1
    elif step.op == Op.PASS_LEFT:
        remove(g.seats[t.chooser], Zone.HAND, choice)
        put(g.seats[t.chooser], Zone.REVEALED, choice)
        frame.among |= bit(t.chooser)
    elif stop == Stop.MOVE:
        move_one(g, frame, step, choice)
    elif step.becomes:
        become(g, frame, choice)
    else:
        play_for(g, frame, step, choice)


@inlined
def _plus(g: Record, seat: int, step: Record, n: int) -> None:
    t, counter = g.turn, step.counter
    if counter > Counter.POTIONS:
        _plus_lasting(g, g.seats[seat], step, n)
    elif seat != t.seat:
        return
    elif counter == Counter.ACTIONS:
        t.actions = counted(g, t.actions + n)
    elif counter == Counter.BUYS:
        t.buys = counted(g, t.buys + n)
    elif counter == Counter.COINS:
        t.coins = counted(g, t.coins + n)
    else:
        t.potions = counted(g, t.potions + n)


@compiled
def _plus_lasting(g: Record, player: Record, step: Record, n: int) -> None:
    own = player.own
    if step.counter == Counter.POINTS:
        own.tokens = counted(g, own.tokens + n)
    elif step.counter == Counter.COFFERS:
        own.coffers = counted(g, own.coffers + n)
    elif step.counter == Counter.DEBT:
        own.debt = counted(g, own.debt + n)
    else:
        player.marks[step.which.mark] = counted(g, player.marks[step.which.mark] + n)


@inlined
def _take(g: Record, frame: Record, step: Record) -> None:
    pile = g.seats[frame.seat].piles[step.to]
    if frame.begun:
        frame.moved = max(pile.size - frame.todo, 0)
        frame.that = pile.cards[pile.size - 1] if frame.moved == 1 else NONE
        finish(g, frame)
    else:
        want(g, frame.seat, min(measure(g, frame, step.amount), MOST_CARDS), step.to)
        frame.begun, frame.todo, frame.moved, frame.that = True, pile.size, 0, NONE


@inlined
def _chooser(g: Record, frame: Record, step: Record) -> int:
    if step.by == Chooser.SELF:
        return frame.seat
    return g.turn.seat if step.by == Chooser.ATTACKER else seat_after(g, frame.seat, 1)


@compiled
def _move(g: Record, frame: Record, step: Record) -> Stop:
    if not frame.begun:
        frame.among = select(g, frame.seat, step.which, frame.that, frame.chosen)
        every = step.amount.count == Count.NOTHING and step.amount.plus == MOST
        frame.todo = MOST_CARDS if every else min(measure(g, frame, step.amount), MOST_CARDS)
        frame.begun, frame.moved, frame.that = True, 0, NONE
    options = within_reach(g, frame, step) if frame.todo else 0
    if options & (options - 1) and not step.optional and step.to != Zone.DECK and step.source < Zone.TRASH:
        every = frame.todo >= count_in(g.seats[frame.seat].piles[step.source], options)
        options = bit(lowest(options)) if every else options
    return _offer(g, Stop.MOVE, _chooser(g, frame, step), options, step.optional)


@compiled
def _pass_left(g: Record, frame: Record) -> Stop:
    """Each seat in turn puts a card by, and `among` notes who has. Then the cards change hands."""
    while frame.todo < g.players:
        seat = seat_after(g, frame.seat, frame.todo)
        frame.todo += 1
        pour(g.seats[seat].piles[Zone.REVEALED], 0, g.seats[seat].piles[Zone.DISCARD])
        if g.seats[seat].piles[Zone.HAND].size:
            return _offer(g, Stop.MOVE, seat, kinds_in(g.seats[seat].piles[Zone.HAND]), False)
    givers = frame.among
    while givers:
        giver, givers = pop(givers)
        taker, pile = lowest(givers if givers else frame.among), g.seats[giver].piles[Zone.REVEALED]
        pile.size -= 1
        kind = pile.cards[pile.size]
        account(g, giver, kind, -1)
        account(g, taker, kind, 1)
        put(g.seats[taker], Zone.HAND, kind)
        note(g, Log.MOVE, giver, kind, Zone.HAND, Zone.THEIRS)
    finish(g, frame)
    return Stop.RUNNING


@compiled
def _routine(g: Record, frame: Record, step: Record) -> None:
    """The instructions that are followed by a routine: for each opponent, several times, or later."""
    if step.op == Op.ON:
        remember(g, frame)
    elif step.op == Op.REPEAT:
        times = measure(g, frame, step.amount)
        if times:
            inside(g, frame, frame.seat).repeats = times - 1
    elif frame.todo + 1 < g.players:
        frame.todo += 1
        seat = seat_after(g, frame.seat, frame.todo)
        if not has(frame.immune, seat):
            inside(g, frame, seat)
            release(g)
        return
    frame.pc = step.jump - 1
    finish(g, frame)


@compiled
def _simple(g: Record, frame: Record, step: Record) -> None:
    """The steps that never stop."""
    t, seat, player = g.turn, frame.seat, g.seats[frame.seat]
    if step.op == Op.ANNOUNCE:
        if heard(g, Event.PLAY, frame.kind):
            tell(g, Event.PLAY, frame, frame.kind)
    elif step.op == Op.FORGET:
        frame.moved, frame.that = 0, NONE
    elif step.op == Op.CHEAPER or step.op == Op.BONUS:
        if g.stepwise:
            remember(g, frame)  # only so that a position can say what was played
        _modify(g, step, select(g, seat, step.which, frame.that, frame.chosen), seat)
    elif step.op == Op.DISCARD_DECK:
        note(g, Log.MOVE, seat, NONE, Zone.DECK, Zone.DISCARD)
        pour(player.piles[Zone.DECK], 0, player.piles[Zone.DISCARD])
        player.own.known = 0
    elif step.op == Op.EXCHANGE:
        given = tracked(g, frame, step) & step.which.among
        if given and available(g, Zone.SUPPLY, bit(step.card)):
            memory = frame.moved, frame.that
            move_one(g, frame, step, lowest(given))
            move(g, seat, step.card, Zone.SUPPLY, Zone.DISCARD)
            frame.moved, frame.that = memory
    elif step.op == Op.BLOCK:
        if not has(g.frames[frame.it].immune, seat):
            note(
                g,
                Log.BLOCK,
                seat,
                frame.kind,
                Zone.HAND,
                Zone.PLAY if g.frames[frame.it].playing else Zone.SUPPLY,
            )
        g.frames[frame.it].immune |= bit(seat)
    elif step.op == Op.REOPEN and seat == t.seat and buying(g):
        note(g, Log.REOPEN, seat, NONE, Zone.PLAY, Zone.PLAY)
        t.budget -= t.coins * (t.phase == Phase.BUY)
        t.phase = Phase.ACTION
        announce(g, Event.BUY_PHASE_END, seat, NONE, Zone.UNKNOWN)


@compiled
def _modify(g: Record, step: Record, among: int, seat: int) -> None:
    """Carry out a CHEAPER or a BONUS instruction."""
    t, n = g.turn, step.amount.plus
    t.modified = True
    if step.op == Op.CHEAPER:
        for kind in range(g.kinds):
            t.kinds[kind].cheaper = min(t.kinds[kind].cheaper + n * has(among, kind), g.cards[kind].cost)
    elif has(g.sets.treasures, step.card) and seat == t.seat:
        extra = t.kinds[step.card]
        if extra.first + extra.bonus + n > MOST_BONUS:
            halt(g, Limit.BONUS)
        extra.first += n * step.once
        extra.bonus += n * (not step.once)
