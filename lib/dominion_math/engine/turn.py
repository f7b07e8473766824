"""The phases of a turn, and the two calls that drive a game: `advance` and `choose`."""

from dominion_math.compiled import compiled, inlined
from dominion_math.effects import Time, Zone
from dominion_math.engine.interpreter import answer, ask, play, recall, run
from dominion_math.engine.limits import counted
from dominion_math.engine.machine import bit, has, index
from dominion_math.engine.measures import barred_coins, cost, ended
from dominion_math.engine.piles import card_due, count_in, kinds_in, note, pour, want
from dominion_math.engine.state import HAND_SIZE, NONE, Event, Phase, Record, Stop
from dominion_math.engine.transfers import gain, move, release, set_off


@inlined
def advance(g: Record) -> Stop:
    """Play on until chance or a player must decide something, or a turn or the game has ended."""
    t = g.turn
    while True:
        if t.wanted and card_due(g):
            return Stop.DRAW
        if t.mixing != NONE:
            return Stop.MIX
        if t.depth:
            stop = run(g)
            if stop != Stop.RUNNING:
                return stop
            continue
        if t.phase == Phase.END:
            t.phase = Phase.BETWEEN
            return Stop.TURN_END
        seat = int(t.seat)  # held in a register: the record is slow to read again after a write
        if t.phase == Phase.BETWEEN:
            if ended(g):
                return Stop.OVER
            seat = seat + 1 if seat + 1 < g.players else 0
            _begin(g, seat)
        player = g.seats[index(seat)]
        if t.phase == Phase.START:
            if player.later.size and recall(g, Time.NEXT_TURN):
                continue
            t.phase = Phase.ACTION
        if t.phase == Phase.ACTION:
            options = (
                kinds_in(player.piles[Zone.HAND]) & g.sets.actions if player.own.actions and t.actions else 0
            )
            if options:
                return ask(g, Stop.PLAY, t.seat, options, True)
            _end_actions(g, player)
        if t.phase == Phase.TREASURE:
            _play_plain_treasures(g, player)
            others = g.sets.treasures & ~g.sets.plain
            options = kinds_in(player.piles[Zone.HAND]) & others if others else 0
            if options:
                return ask(g, Stop.PLAY, t.seat, options, True)
            _end_treasures(g)
        if t.phase == Phase.BUY:
            if t.buys:
                return Stop.BUY
            t.phase = Phase.CLEANUP
        if t.phase == Phase.CLEANUP:
            if player.later.size and recall(g, Time.AFTER_BUYING):
                continue
            pour(player.piles[Zone.HAND], 0, player.piles[Zone.DISCARD])
            pour(player.piles[Zone.PLAY], player.own.lasting, player.piles[Zone.DISCARD])
            want(g, seat, HAND_SIZE, Zone.HAND)
            t.phase = Phase.END
            if card_due(g):
                return Stop.DRAW
        elif t.phase == Phase.DEAL:
            _deal(g)
        elif t.phase == Phase.STUCK:
            return Stop.OVER


@inlined
def choose(g: Record, stop: Stop, choice: int) -> None:
    """Resolve a choice. A buy must pass `can_buy`; any other choice must be among `turn.options`."""
    if stop == Stop.BUY:
        buy(g, choice)
    else:
        _choose(g, stop, choice)


@compiled
def _choose(g: Record, stop: Stop, choice: int) -> None:
    t = g.turn
    if stop != Stop.PLAY:
        answer(g, stop, choice)
    elif choice != NONE:
        t.actions -= t.phase == Phase.ACTION
        if t.phase == Phase.TREASURE:
            t.coins = counted(g, t.coins + _bonus(g, choice))
        play(g, t.seat, choice, Zone.HAND, 1)
    elif t.phase == Phase.ACTION:
        _end_actions(g, g.seats[t.seat])
    else:
        _end_treasures(g)


@compiled
def _deal(g: Record) -> None:
    for seat in range(g.players):
        if g.seats[seat].own.undealt:
            g.seats[seat].own.undealt = False
            want(g, seat, HAND_SIZE, Zone.HAND)
            return
    g.turn.phase = Phase.BETWEEN


@inlined
def _begin(g: Record, seat: int) -> None:
    t, player = g.turn, g.seats[seat]
    t.seat, t.phase = seat, Phase.START
    t.actions, t.buys, t.coins, t.gained_buying = 1, 1, 0, 0
    g.steps = 0
    player.own.turns += 1
    player.own.lasting = 0
    if t.modified or g.logging or player.piles[Zone.ASIDE].size:
        _prepare(g)


@compiled
def _prepare(g: Record) -> None:
    """The parts of starting a turn that are seldom needed."""
    t = g.turn
    hand = g.seats[t.seat].piles[Zone.HAND]
    for i in range(hand.size):
        note(g, Event.HAND, t.seat, hand.cards[i], Zone.HAND, Zone.HAND)
    t.modified = False
    for kind in range(g.kinds):
        t.kinds[kind].cheaper = t.kinds[kind].bonus = t.kinds[kind].first = 0
    aside = g.seats[t.seat].piles[Zone.ASIDE]
    while aside.size:
        move(g, t.seat, aside.cards[0], Zone.ASIDE, Zone.HAND)


@inlined
def _end_actions(g: Record, player: Record) -> None:
    piles = player.piles
    g.turn.drew_deck = piles[Zone.DECK].size + piles[Zone.DISCARD].size == 0
    g.turn.phase = Phase.TREASURE


@inlined
def _end_treasures(g: Record) -> None:
    g.turn.budget = g.turn.coins
    g.turn.phase = Phase.BUY


@inlined
def _play_plain_treasures(g: Record, player: Record) -> None:
    """Play every Treasure that only gives coins."""
    hand, area = player.piles[Zone.HAND], player.piles[Zone.PLAY]
    before, plains = area.size, g.sets.plain
    kept, played, coins = 0, int(before), 0
    for i in range(hand.size):  # without a branch: each card is written to both piles, and counted in one
        kind = hand.cards[i]
        value = g.plain_coins[kind]
        plain = plains >> kind & 1
        hand.cards[index(kept)] = area.cards[index(played)] = kind
        kept += 1 - plain
        played += plain
        coins += value
    hand.size, area.size = kept, played
    g.turn.coins += coins
    if g.turn.modified or g.logging:
        _notice_treasures(g, area, before)


@compiled
def _notice_treasures(g: Record, area: Record, first: int) -> None:
    for i in range(first, area.size):
        note(g, Event.PLAY, g.turn.seat, area.cards[i], Zone.HAND, Zone.PLAY)
        g.turn.coins += _bonus(g, area.cards[i])


@inlined
def _bonus(g: Record, kind: int) -> int:
    """The extra coins for playing this Treasure now. Those for its first play are used up."""
    extra = g.turn.kinds[kind]
    coins = extra.bonus + extra.first
    extra.first = 0
    return coins


@inlined
def buy(g: Record, kind: int) -> None:
    """Resolve a BUY stop. Coffers are spent only when the coins fall short."""
    t = g.turn
    if kind == NONE:
        t.phase = Phase.CLEANUP
        return
    seat = t.seat
    t.buys -= 1
    if g.logging:
        note(g, Event.BUY, t.seat, kind, Zone.SUPPLY, Zone.DISCARD)
    if has(g.sets.priced, kind):
        _pay_special(g, kind)
    else:
        t.coins -= max(g.cards[kind].cost - t.kinds[kind].cheaper, 0)
    if t.coins < 0:
        g.seats[t.seat].own.coffers += t.coins
        t.coins = 0
    gain(g, seat, kind, Zone.DISCARD)
    if t.waiting:
        release(g)


@compiled
def _pay_special(g: Record, kind: int) -> None:
    t, card = g.turn, g.cards[kind]
    t.coins -= cost(g, kind) + barred_coins(g, kind)
    if card.barred_by != NONE:
        for _ in range(count_in(g.seats[t.seat].piles[Zone.PLAY], bit(card.barred_by))):
            move(g, t.seat, card.barred_by, Zone.PLAY, Zone.HAND)
    if card.overpay and t.coins > 0:
        set_off(g, card.overpay, t.seat, kind).paid = t.coins
        t.coins = 0
