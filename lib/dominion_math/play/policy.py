"""Answering a choice for a strategy: by its own rules first, and otherwise by default play.

Each default gives every option a score and takes the highest. An optional choice needs a score above 0.
"""

from dominion_math.engine.machine import bit, has, lowest, pop
from dominion_math.engine.measures import available, buying, cost, gainable, scaled, standing
from dominion_math.engine.piles import count_in, kinds_in
from dominion_math.engine.state import HAND_SIZE, NONE, SPEND, Phase, Record, Stop
from dominion_math.play.buying import held_back, holds_back, next_purchase, wanted_buy, wanted_gain
from dominion_math.play.conditions import holds
from dominion_math.play.judgement import DEAD, average, junk, lost_buy, spending, use, worth
from dominion_math.play.state import Aim
from dominion_math.steps.primitives import Op
from dominion_math.steps.terms import MOST, Chooser, Count, Counter, Event, Pick, Zone
from dominion_math.strategy.rules import Verb
from dominion_math.support.compiled import compiled, inlined, outlined

WORST = -(1 << 30)
REFUSED = 1 << 20  # what a gain loses if the strategy rules it out


@inlined
def decide(g: Record, stop: Stop) -> int:
    """The answer to a choice, for `turn.choose`."""
    if stop == Stop.BUY:
        own = g.seats[g.turn.seat].own
        return (
            next_purchase(g)
            if own.coffers | own.debt | g.saving
            else wanted_buy(g, g.turn.seat, g.turn.coins)
        )
    return _decide(g, stop)


@outlined
def _decide(g: Record, stop: Stop) -> int:
    t = g.turn
    if stop == Stop.PLAY:
        return _play(g, t.chooser, t.options, NONE)
    frame = g.frames[t.depth - 1]
    if stop == Stop.REPLAY:
        choice = _play(g, t.chooser, t.options, frame.kind)
        return lowest(t.options) if choice == NONE and not t.optional else choice
    if stop == Stop.MOVE:
        seat = t.chooser if g.code[frame.pc].op == Op.PASS_LEFT else frame.seat
        return _move(g, seat, frame.pc, t.options, t.optional, frame.kind)
    if stop == Stop.CHOOSE and g.code[frame.pc].source == Zone.HAND:
        return _move(g, frame.seat, frame.pc, t.options, False, frame.kind)
    if stop == Stop.GAIN or stop == Stop.CHOOSE:
        return _gain(g, t.chooser, t.options, t.optional, frame.kind)
    if stop == Stop.WAY:  # a Way is used only if a rule asks for it
        return _ruled(g, t.chooser, Verb.PLAY, t.options, frame.kind)[0]
    if stop == Stop.TRIGGER:
        return _trigger(g, frame)
    return SPEND if stop == Stop.PAY else _either(g, frame)


@compiled
def _ruled(g: Record, seat: int, verb: int, options: int, source: int) -> tuple[int, int]:
    """The first option that a rule for this verb asks for, and the options left to the default."""
    plan = g.plans[g.seats[seat].plan]
    rest = options & ~plan.named[verb]
    for i in range(plan.first[verb], plan.first[verb + 1]):
        rule = plan.rules[i]
        if has(options, rule.kind) and holds(g, seat, rule, source):
            if verb != Verb.PLAY or source == NONE or rule.nested or has(g.sets.ways, rule.kind):
                return int(rule.kind), rest
            rest |= bit(rule.kind)  # the order of play says nothing about what to Throne
    return NONE, rest


@compiled
def _play(g: Record, seat: int, options: int, source: int) -> int:
    ruled, rest = _ruled(g, seat, Verb.PLAY, options, source)
    best, top = NONE, 0
    while rest:
        kind, rest = pop(rest)
        score = _urgency(g, seat, kind) if source == NONE else _appeal_as_target(g, seat, kind)
        if score > top:
            best, top = kind, score
    free = source == NONE and best != NONE and not has(g.roles.terminals, best)
    return best if ruled == NONE or (free and has(g.roles.terminals, ruled)) else ruled


@compiled
def _urgency(g: Record, seat: int, kind: int) -> int:
    """Villages, Throne Rooms, other cards that give an Action, and last the terminals."""
    card, piles = g.cards[kind], g.seats[seat].piles
    if g.turn.phase != Phase.ACTION:  # Crown, then plain Treasures, then the rest
        if has(g.roles.bars, kind) and not has(g.seats[seat].at_once, kind):
            return 1 - holds_back(g, seat, kind)
        return 2 + has(g.sets.plain, kind) + 2 * has(g.roles.multipliers, kind)
    if has(g.roles.multipliers, kind):
        targets = kinds_in(piles[Zone.HAND]) & g.sets.actions & ~g.roles.multipliers
        found = 0
        while targets:
            target, targets = pop(targets)
            if _appeal_as_target(g, seat, target):
                found = max(found, 2 if g.traits[target].actions < 2 else 1)
        return 800 if found == 2 else 1000 * found
    if g.traits[kind].actions > 1:
        return 900 + g.traits[kind].draws
    if g.traits[kind].actions and has(
        g.roles.sifters & ~g.roles.attacks, kind
    ):  # a larger hand has more to sift
        return (600 if g.turn.actions == 1 or g.traits[kind].draws > 1 else 250) + card.cost
    if g.traits[kind].actions:
        return 700 + card.cost
    power = _power(g, seat, kind)
    if power and has(g.roles.sifters & g.roles.attacks, kind):  # after whatever refills the victim's hand
        if g.turn.actions > 1:
            return 2
        return power + 2 + 8 * max(g.seats[(seat + 1) % g.players].piles[Zone.HAND].size - HAND_SIZE, 0)
    if power and g.turn.actions > 1 and piles[Zone.DECK].size + piles[Zone.DISCARD].size:
        if has(g.roles.fillers, kind):
            return 1 if count_in(piles[Zone.HAND], g.roles.terminals & ~g.roles.fillers) == 1 else 200
        return power + 2 + 100 * min(g.traits[kind].draws, 4)
    return power + 2 if power else 0


@compiled
def _power(g: Record, seat: int, kind: int) -> int:
    """What playing a card is worth now, from 1 to 99; or 0 if it is better left in hand."""
    piles = g.seats[seat].piles
    power = max(g.traits[kind].worth, 1)
    if g.traits[kind].draws > piles[Zone.DECK].size + piles[Zone.DISCARD].size and not has(
        g.roles.attacks, kind
    ):
        power = max(power - 8 * (g.traits[kind].draws - piles[Zone.DECK].size - piles[Zone.DISCARD].size), 1)
    if g.traits[kind].pivot:
        step = g.code[g.traits[kind].pivot]
        if step.op == Op.GAIN:
            options = gainable(g, seat, step, standing(g, seat, step.amount), NONE, NONE)
            return power if wanted_gain(g, seat, options, kind) != NONE else 0
        options = kinds_in(piles[Zone.HAND]) & step.which.among
        if count_in(piles[Zone.HAND], bit(kind)) == 1:
            options &= ~bit(kind)
        if _move(g, seat, g.traits[kind].pivot, options, True, kind) == NONE:
            return 0
        if step.amount.plus > 1 and step.to == Zone.TRASH:
            power += 6 * count_in(piles[Zone.HAND], _junk_among(g, seat, options))
        elif has(g.traits[kind].fuel, kind):
            power += 40
    return min(power, 99)


@compiled
def _junk_among(g: Record, seat: int, options: int) -> int:
    found = 0
    while options:
        kind, options = pop(options)
        found |= bit(kind) * junk(g, seat, kind, Zone.HAND)
    return found


@compiled
def _appeal_as_target(g: Record, seat: int, kind: int) -> int:
    """For Throne Room: another if there is enough to double, then Actions if they are short."""
    hand = g.seats[seat].piles[Zone.HAND]
    others = count_in(hand, g.sets.actions & ~g.roles.multipliers)
    if has(g.roles.multipliers, kind):
        return 400 if others > 1 else 1
    power = _power(g, seat, kind)
    if power and g.traits[kind].actions and g.turn.actions == 0 and others > 1:
        return 200 + power
    return power + 5 * g.traits[kind].draws if power else 0


@compiled
def _move(g: Record, seat: int, pc: int, options: int, optional: bool, source: int) -> int:
    step = g.code[pc]
    if step.source == Zone.SUPPLY:  # to be gained from the trash
        return _gain(g, seat, options, optional, source)
    if step.by == Chooser.SELF and step.to != Zone.HAND:
        verb = Verb.DISCARD
        if step.to >= Zone.TRASH:
            verb = Verb.TRASH
        elif step.to == Zone.DECK:
            verb = Verb.TOPDECK
        elif step.to >= Zone.PLAY:
            verb = Verb.SET_ASIDE
        ruled, rest = _ruled(g, seat, verb, options, source)
        if ruled != NONE:
            return ruled
        if rest or optional:
            options = rest
    best, top = NONE, 0 if optional else WORST
    while options:
        kind, options = pop(options)
        score = _move_score(g, seat, pc, kind, optional, source)
        if score > top:
            best, top = kind, score
    return best


@compiled
def _move_score(g: Record, seat: int, pc: int, kind: int, optional: bool, source: int) -> int:
    step, hint, card = g.code[pc], g.hints[pc], g.cards[kind]
    if step.by != Chooser.SELF:  # an opponent takes away the best
        value = use(g, seat, kind) if seat == g.turn.seat else g.traits[kind].worth
        return value - average(g, seat) if optional else value
    if step.pick == Pick.THIS:
        coins = spending(g, seat)
        return int(has(g.sets.enders, lost_buy(g, seat, coins + hint.appeal, coins)) or not hint.appeal)
    if hint.aim == Aim.REWARD:
        return 1000 - g.traits[kind].worth
    if hint.aim == Aim.UPGRADE:
        gain = g.code[pc + 2]
        options = gainable(g, seat, gain, scaled(gain.amount, cost(g, kind)), kind, NONE)
        target = wanted_gain(g, seat, options, source)
        if target in (NONE, kind):
            return (1 if g.traits[kind].worth < 0 else -200) - worth(g, seat, kind)
        gift = max(worth(g, seat, target), 1) - worth(g, seat, kind)
        return 2 * gift + 1 + card.coins if gift > 5 or g.traits[kind].worth <= 0 else gift - 5
    if step.to >= Zone.TRASH:
        return (1000 if junk(g, seat, kind, step.source) else -100) - worth(g, seat, kind)
    if step.to == Zone.HAND:
        return 100 + use(g, seat, kind)
    if step.source == Zone.DISCARD or step.source == Zone.PLAY or step.pick:
        return g.traits[kind].worth - average(g, seat)
    if step.source == Zone.REVEALED and step.to != Zone.ASIDE:  # the best card goes back last, on top
        value = use(g, seat, kind) if has(g.roles.fillers, source) else g.traits[kind].worth
        return max(average(g, seat) - 1, DEAD + 1) - value if step.to == Zone.DISCARD else 1000 - value
    value = use(g, seat, kind)
    if step.to == Zone.DISCARD:
        return max(average(g, seat) - 1, DEAD + 1) - value if optional else -value
    if step.to == Zone.REVEALED:
        return DEAD + 1 - value
    return _saving(g, seat, kind, value)


@compiled
def _saving(g: Record, seat: int, kind: int, value: int) -> int:
    """Keep for the next turn a good card that this turn can do without."""
    card = g.cards[kind]
    if has(g.sets.treasures, kind):
        coins = spending(g, seat)
        spare = lost_buy(g, seat, coins, coins - card.coins) == NONE and g.turn.buys == 1
    else:
        unpaired = has(g.traits[kind].fuel, kind) and count_in(g.seats[seat].piles[Zone.HAND], bit(kind)) == 1
        if unpaired:
            return 100
        spare = value <= DEAD
    return g.traits[kind].worth if spare else -value


@compiled
def _gain(g: Record, seat: int, options: int, optional: bool, source: int) -> int:
    """What the buy rules want; failing that, the card that does least harm."""
    best = wanted_gain(g, seat, options, source)
    if best != NONE:
        return best
    plan = g.plans[g.seats[seat].plan]
    named = plan.named[Verb.BUY]
    top = average(g, seat) + DEAD // 2 if optional else WORST
    while options:
        kind, options = pop(options)
        score = worth(g, seat, kind) - 7 * has(g.roles.terminals & g.sets.supply, kind) - 4 * has(named, kind)
        score -= REFUSED * (has(plan.never, kind) or held_back(g, seat, plan, kind))
        if score > top:
            best, top = kind, score
    return best


@compiled
def _prospect(g: Record, seat: int, pc: int, source: int, it: int) -> int:
    """Above 0 if the routine at this address starts with something that the player wants, and else below."""
    pc += g.code[pc].op == Op.MOVE and g.code[pc].to == Zone.PLAY  # a call is judged by what it is for
    step, piles, options = g.code[pc], g.seats[seat].piles, 0
    if step.op == Op.EXCHANGE or (step.op == Op.BLOCK and g.code[pc + 1].op == Op.GAIN):
        other = step.card if step.op == Op.EXCHANGE else lowest(g.code[pc + 1].which.among | bit(NONE))
        kept = it != NONE and (
            wanted_gain(g, seat, bit(it), NONE) != NONE or (buying(g) and seat == g.turn.seat)
        )
        return -1 if kept or (it != NONE and worth(g, seat, it) >= worth(g, seat, other)) else 1
    if step.op == Op.PLAY and step.pick and it != NONE:
        return 1 if _appeal_as_target(g, seat, it) > 1 and not has(g.roles.leavers, it) else -1
    if step.op == Op.GAIN and (step.source == Zone.TRASH or step.amount.plus < MOST):
        options = gainable(g, seat, step, standing(g, seat, step.amount), NONE, NONE)
        return 30 if options and _gain(g, seat, options, True, source) != NONE else -30
    if step.op == Op.PLUS and step.counter == Counter.COINS and step.amount.count != Count.NOTHING:
        return 10 * standing(g, seat, step.amount) - 25
    if step.op != Op.MOVE:
        return 1
    if step.pick:
        options = bit(source if step.pick == Pick.THIS or it == NONE else it)
    elif step.source == Zone.SUPPLY:
        options = available(g, Zone.SUPPLY, step.which.among)
    else:
        options = kinds_in(piles[step.source]) & step.which.among
    if step.pick == Pick.THIS and step.to == Zone.TRASH and not g.hints[pc].appeal:
        return 0
    return 20 if options and _move(g, seat, pc, options, True, source) != NONE else -20


@compiled
def _trigger(g: Record, frame: Record) -> int:
    """Triggers are taken in the order that they fell due; an optional one only if it is wanted."""
    seat, later = g.turn.chooser, g.seats[g.turn.chooser].later
    for i in range(later.size):
        entry = later.entries[i]
        if entry.depth == g.turn.depth and has(g.turn.options, entry.kind):
            pc = entry.pc + 1
            wanted = not g.code[entry.pc].optional or (frame.event == Event.PLAY and not g.code[pc].pick)
            choices = g.code[pc].times if g.code[pc].op == Op.EITHER else 0
            for option in range(max(choices, 1)):
                start = g.code[pc + 1 + option].jump if choices else pc
                wanted = wanted or _prospect(g, seat, start, entry.kind, frame.kind) > 0
            if wanted:
                return entry.kind
    return NONE


@compiled
def _either(g: Record, frame: Record) -> int:
    t = g.turn
    stranded = t.actions == 0 and count_in(g.seats[t.chooser].piles[Zone.HAND], g.sets.actions) > 0
    best, top, options = NONE, WORST, t.options
    while options:
        number, options = pop(options)
        head = frame.pc + 1 + number
        score = g.hints[head].appeal + (30 if stranded and g.hints[head].actions else 0)
        score += _prospect(g, t.chooser, g.code[head].jump, frame.kind, g.frames[frame.it].kind)
        if score > top:
            best, top = number, score
    return best
