"""Carrying out a card's steps. A stack of frames says whose card is being resolved, and how far."""

from dominion_math.compiled import compiled, inlined
from dominion_math.effects import MOST, Chooser, Count, Counter, Time, Zone
from dominion_math.engine.limits import counted, halt
from dominion_math.engine.machine import bit, has, lowest, pop
from dominion_math.engine.measures import gainable, measure
from dominion_math.engine.piles import add, count_in, keep_in_play, kinds_in, note, pour, put, remove, want
from dominion_math.engine.state import (
    MOST_BONUS,
    MOST_CARDS,
    MOST_LATER,
    MOST_STEPS,
    NONE,
    Event,
    Limit,
    Op,
    Phase,
    Record,
    Stop,
)
from dominion_math.engine.transfers import account, gain, move, receive, release, restock, set_off


@inlined
def ask(g: Record, stop: Stop, chooser: int, options: int, optional: bool) -> Stop:
    g.turn.chooser, g.turn.options, g.turn.optional = chooser, options, optional
    return stop


@inlined
def _next(g: Record, frame: Record) -> None:
    frame.pc += 1
    frame.begun, frame.todo, frame.among = False, 0, 0
    release(g)


@compiled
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
            _end(g, frame)
        elif step.op == Op.PLUS:
            _plus(g, frame.seat, step.counter, measure(g, frame, step.amount))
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
    player, op = g.seats[frame.seat], step.op
    if op == Op.MOVE:
        return _move(g, frame, step)
    if op == Op.GAIN:
        return _gain(g, frame, step)
    if op == Op.EITHER:
        return ask(g, Stop.EITHER, frame.seat, step.among, False)
    if op == Op.PLAY:
        options = kinds_in(player.piles[step.source]) & step.among
        if options:
            return ask(g, Stop.REPLAY, frame.seat, options, True)
        frame.pc += 1
    elif op == Op.JUMP_IF or op == Op.JUMP_UNLESS:
        positive = measure(g, frame, step.amount) > 0
        frame.pc = step.jump if positive == (op == Op.JUMP_IF) else frame.pc + 1
    elif op == Op.OTHERS:
        _others(g, frame, step)
    elif op == Op.LATER:
        _later(g, frame, step)
    else:
        _simple(g, frame, step)
        frame.pc += 1
    return Stop.RUNNING


@compiled
def answer(g: Record, stop: Stop, choice: int) -> None:
    """Resolve a choice that a step asked for."""
    frame = g.frames[g.turn.depth - 1]
    step = g.code[frame.pc]
    if stop == Stop.EITHER:
        frame.pc = g.code[frame.pc + 1 + choice].jump
    elif stop == Stop.GAIN:
        _take_gain(g, frame, step, choice)
    elif choice == NONE:
        _next(g, frame)
    elif stop == Stop.MOVE:
        _move_one(g, frame, step, choice)
    else:
        frame.pc += 1
        play(g, frame.seat, choice, step.source, step.amount.plus)


@compiled
def play(g: Record, seat: int, kind: int, source: int, times: int) -> None:
    """Put a card in play and start on its steps. Cards still revealed are discarded, out of its reach."""
    remove(g.seats[seat], source, kind)
    revealed = g.seats[seat].piles[Zone.REVEALED]
    while revealed.size:
        move(g, seat, revealed.cards[0], Zone.REVEALED, Zone.DISCARD)
    add(g.seats[seat].piles[Zone.PLAY], kind)
    note(g, Event.PLAY, seat, kind, source, Zone.PLAY)
    frame = set_off(g, g.cards[kind].steps, seat, kind)
    frame.here, frame.repeats, frame.multiplied = True, times - 1, times > 1
    release(g)


@inlined
def _end(g: Record, frame: Record) -> None:
    if frame.repeats:
        frame.repeats -= 1
        frame.pc, frame.moved, frame.that = frame.start, 0, NONE
        if frame.multiplied:
            note(g, Event.PLAY, frame.seat, frame.kind, Zone.PLAY, Zone.PLAY)
        return
    g.turn.depth -= 1
    player = g.seats[frame.seat]
    if player.piles[Zone.REVEALED].size and _last(g, frame):
        pour(player.piles[Zone.REVEALED], 0, player.piles[Zone.DISCARD])


@compiled
def _last(g: Record, frame: Record) -> bool:
    """No frame left on the stack belongs to this one's player, so nothing will move their revealed cards."""
    mine = 0
    for depth in range(g.turn.depth):
        mine += g.frames[depth].seat == frame.seat
    return mine == 0


@inlined
def _plus(g: Record, seat: int, counter: int, n: int) -> None:
    t, own = g.turn, g.seats[seat].own
    if counter == Counter.POINTS:
        own.tokens = counted(g, own.tokens + n)
    elif counter == Counter.COFFERS:
        own.coffers = counted(g, own.coffers + n)
    elif seat != t.seat:
        return
    elif counter == Counter.ACTIONS:
        t.actions = counted(g, t.actions + n)
    elif counter == Counter.BUYS:
        t.buys = counted(g, t.buys + n)
    else:
        t.coins = counted(g, t.coins + n)


@inlined
def _take(g: Record, frame: Record, step: Record) -> None:
    pile = g.seats[frame.seat].piles[step.to]
    if frame.begun:
        frame.moved = pile.size - frame.todo
        frame.that = pile.cards[pile.size - 1] if frame.moved == 1 else NONE
        _next(g, frame)
    else:
        want(g, frame.seat, min(measure(g, frame, step.amount), MOST_CARDS), step.to)
        frame.begun, frame.todo, frame.moved, frame.that = True, pile.size, 0, NONE


@compiled
def _move(g: Record, frame: Record, step: Record) -> Stop:
    pile = g.seats[frame.seat].piles[step.source]
    if not frame.begun:
        frame.among = step.among & (bit(frame.that) if step.that else -1)
        every = step.amount.count == Count.NOTHING and step.amount.plus == MOST
        frame.todo = MOST_CARDS if every else min(measure(g, frame, step.amount), MOST_CARDS)
        frame.begun, frame.moved, frame.that = True, 0, NONE
    options = kinds_in(pile) & frame.among
    if step.source == Zone.PLAY:
        options &= bit(frame.kind) if frame.here else 0
    if not options or not frame.todo:
        _next(g, frame)
        return Stop.RUNNING
    first, rest = pop(options)
    if step.optional or (rest and (step.to == Zone.DECK or frame.todo < count_in(pile, options))):
        chooser = (
            g.turn.seat
            if step.by == Chooser.ATTACKER
            else (frame.seat + (step.by == Chooser.LEFT)) % g.players
        )
        return ask(g, Stop.MOVE, chooser, options, step.optional)
    _move_one(g, frame, step, first)
    return Stop.RUNNING


@compiled
def _move_one(g: Record, frame: Record, step: Record, kind: int) -> None:
    move(g, frame.seat, kind, step.source, step.to)
    frame.todo -= 1
    frame.moved += 1
    frame.that = kind
    if step.source == Zone.PLAY:
        frame.here = False


@compiled
def _gain(g: Record, frame: Record, step: Record) -> Stop:
    if step.source == Zone.TRASH:
        if has(step.among, frame.that) and g.turn.kinds[frame.that].trashed:
            return ask(g, Stop.GAIN, g.turn.seat, bit(frame.that), True)
        options = 0
    else:
        options = gainable(g, step.among, measure(g, frame, step.amount))
    if options & (options - 1):
        return ask(g, Stop.GAIN, frame.seat, options, False)
    _take_gain(g, frame, step, lowest(options) if options else NONE)
    return Stop.RUNNING


@compiled
def _take_gain(g: Record, frame: Record, step: Record, kind: int) -> None:
    frame.moved, frame.that = kind != NONE, kind
    if kind != NONE and step.source == Zone.TRASH:
        g.turn.kinds[kind].trashed -= 1
        receive(g, g.turn.seat, kind, Zone.TRASH, step.to)
    elif kind != NONE:
        gain(g, frame.seat, kind, step.to)
    _next(g, frame)


@compiled
def _others(g: Record, frame: Record, step: Record) -> None:
    """Start the next opponent on the steps that follow, with their reactions to an attack on top."""
    frame.todo += 1
    if frame.todo == g.players:
        frame.pc, frame.todo = step.jump, 0
        return
    seat = (frame.seat + frame.todo) % g.players
    set_off(g, frame.pc + 1, seat, frame.kind).attacked = step.attack
    hand = g.seats[seat].piles[Zone.HAND]
    reactions = kinds_in(hand) & g.sets.reactions if step.attack and g.sets.reactions else 0
    while reactions:
        kind, reactions = pop(reactions)
        set_off(g, g.cards[kind].on_attack, seat, kind).repeats = count_in(hand, bit(kind)) - 1
    release(g)


@compiled
def _later(g: Record, frame: Record, step: Record) -> None:
    """Put the steps that follow on the agenda. A Duration stays in play, and so does what multiplied it."""
    player = g.seats[frame.seat]
    if player.later.size == MOST_LATER:
        halt(g, Limit.LATER)
        return
    entry = player.later.entries[player.later.size]
    player.later.size += 1
    entry.pc, entry.time, entry.kind, entry.here = frame.pc + 1, step.time, frame.kind, frame.here
    entry.due = player.own.turns + (step.time == Time.NEXT_TURN)
    frame.pc = step.jump
    if step.time == Time.NEXT_TURN and frame.here:
        for below in range(1 + frame.multiplied):
            staying = g.frames[g.turn.depth - 1 - below]
            if staying.here and not staying.kept:
                staying.kept = True
                keep_in_play(player, staying.kind)


@compiled
def recall(g: Record, time: int) -> bool:
    """Start on the first thing that the player's agenda has for this time, if there is any."""
    player = g.seats[g.turn.seat]
    entries = player.later.entries
    for i in range(player.later.size):
        if entries[i].time == time and entries[i].due <= player.own.turns:
            note(g, Event.LATER, g.turn.seat, entries[i].kind, time, Zone.PLAY)
            set_off(g, entries[i].pc, g.turn.seat, entries[i].kind).here = entries[i].here
            release(g)
            player.later.size -= 1
            for j in range(i, player.later.size):
                entries[j] = entries[j + 1]
            return True
    return False


@compiled
def _simple(g: Record, frame: Record, step: Record) -> None:
    """The steps that never stop."""
    t, player = g.turn, g.seats[frame.seat]
    if step.op == Op.FORGET:
        frame.moved, frame.that = 0, NONE
    elif step.op == Op.CHEAPER:
        t.modified = True
        for kind in range(g.kinds):
            t.kinds[kind].cheaper = min(t.kinds[kind].cheaper + step.amount.plus * has(step.among, kind), 99)
    elif step.op == Op.BONUS and step.kind != NONE and frame.seat == t.seat:
        t.modified, extra = True, t.kinds[step.kind]
        if extra.first + extra.bonus + step.amount.plus > MOST_BONUS:
            halt(g, Limit.BONUS)
        extra.first += step.amount.plus * step.first
        extra.bonus += step.amount.plus * (not step.first)
    elif step.op == Op.DISCARD_DECK:
        note(g, Event.MOVE, frame.seat, NONE, Zone.DECK, Zone.DISCARD)
        pour(player.piles[Zone.DECK], 0, player.piles[Zone.DISCARD])
        player.own.known = 0
    elif step.op == Op.EXCHANGE:
        if frame.here and t.kinds[step.kind].left and count_in(player.piles[Zone.PLAY], bit(frame.kind)):
            frame.here = False
            move(g, frame.seat, frame.kind, Zone.PLAY, Zone.SUPPLY)
            restock(g, step.kind, -1)
            account(g, frame.seat, step.kind, 1)
            put(player, Zone.DISCARD, step.kind)
            note(g, Event.MOVE, frame.seat, step.kind, Zone.SUPPLY, Zone.DISCARD)
    elif step.op == Op.BLOCK:
        note(g, Event.BLOCK, frame.seat, frame.kind, Zone.HAND, Zone.HAND)
        for depth in range(t.depth - 1, -1, -1):
            if g.frames[depth].attacked:
                g.frames[depth].pc = 0  # the code begins with an END
                break
