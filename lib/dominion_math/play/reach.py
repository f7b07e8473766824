"""A generous bound on what the rest of a turn can do, which spares a search when no win is in reach."""

from collections import Counter as Tally
from collections.abc import Iterable

from dominion_math.cards import Card
from dominion_math.cards.traits import Traits
from dominion_math.engine.assembler import Assembler
from dominion_math.engine.machine import bit, has, pop
from dominion_math.engine.measures import cost, ended, points, standing
from dominion_math.engine.state import MOST_COUNT, NONE, Phase, Record
from dominion_math.play.trail import REACH
from dominion_math.steps.control import On, Others, Repeat
from dominion_math.steps.step import Step
from dominion_math.steps.terms import ALL, Counter, Pick, Span, Zone
from dominion_math.support.compiled import compiled, inlined

LOTS = 20  # stands for an amount that varies
USES = 4  # of each trigger, Event or Way in one turn

_KEPT = (Zone.DECK, Zone.HAND, Zone.DISCARD)
_ADDS = {Counter.BUYS: "gains", Counter.COINS: "coins", Counter.COFFERS: "coins", Counter.POINTS: "points"}


def write(g: Record, rules: Assembler) -> None:
    """Fill in what the search knows about each card."""
    search, sets, mask, kinds = g["search"], g["sets"], rules.mask, rules.kinds
    spare, bars = Tally[str](), {one.barred_by for one in kinds}
    for kind, one in enumerate(kinds):
        search["cards"][kind] = tuple(_reach(one.steps, kinds)[name] for name in REACH.names or ())
        adding = (
            pc for pc in rules.addresses[kind] if _reach(filter(None, [rules.listing[pc]]), kinds, True)
        )
        search["spent"][kind] = max(adding, default=-1) + 1
        lasting = [step for step in one.every_step() if isinstance(step, On) and not step.opens_turn]
        spare += _reach([*lasting, *one.steps * one.landscape], kinds)
        search["scoring"] |= g["cards"][kind]["points"]["which"]["among"] * (one.points.fixed is None)
    search["spare"] = tuple(spare[name] * USES for name in REACH.names or ())
    search["blank"] = next(k for k, one in enumerate(kinds) if one.in_supply and one.points.plus < 0)
    search["safe"] = mask(lambda one: all(map(_is_safe, one.steps)) and one.name not in bars)
    search["early"] = search["safe"] & (sets["plain"] | mask(lambda one: one.traits.gives(Counter.ACTIONS)))
    search["fussy"] = mask(lambda one: one.traits.plays or one.traits.thins or one.traits.discards)
    search["loud"] = sets["events"] | mask(lambda one: one.debt or any(map(_about_itself, one.standing)))
    search["loud"] |= sum(map(int, g["cards"]["members"]))
    search["scoring"] |= sets["counted"] | mask(lambda one: one.points.plus > 0)


def _is_safe(step: Step) -> bool:
    """It only adds, draws or sifts; or it has the opponents draw, or shed cards that they keep."""
    f = step.footprint
    if isinstance(step, Others):
        return all(Zone.HAND in (p.source, p.to) and p.to in _KEPT for p in Traits(step.steps).own)
    sifts = f.optional and f.amount == ALL and (f.source, f.to) == (Zone.HAND, Zone.DISCARD)
    draws = (f.source, f.to) == (Zone.DECK, Zone.HAND)
    return sifts or draws or (Traits([step]).simple and f.source is None and f.adds != Counter.DEBT)


def _about_itself(step: Step) -> bool:
    return isinstance(step, On) and step.span == Span.THIS


def _reach(steps: Iterable[Step], kinds: list[Card], nested: bool = False) -> Tally[str]:
    """The fields of a REACH. A card that is borrowed, or gained where it can be played, adds its own."""
    total = Tally[str]()
    for step in steps:
        f, inner = step.footprint, _reach(step.inner, kinds, nested)
        n = LOTS if f.amount.fixed is None or (f.boosts and not f.once) else min(f.amount.plus, LOTS)
        if isinstance(step, Others):
            inner = Tally(gifts=inner["gains"], coins=inner["coins"] * USES, points=inner["gains"])
        total += {name: x * (LOTS if isinstance(step, Repeat) else 1) for name, x in inner.items()}
        total += {_ADDS[f.adds]: n} if f.adds in _ADDS else {}
        total += Tally(saves=f.saves, replays=f.plays - (f.pick != Pick.IT))
        total += Tally(draws=f.amount.plus * (f.source == Zone.DECK), points=n * (f.to == Zone.TRASH))
        limit = f.up_to.fixed if f.up_to and f.up_to.fixed is not None else MOST_COUNT
        found = [one for one in kinds if one.matches(f.which)] if f.gains or f.plays or f.source else []
        if f.gains or f.takes or (f.source == Zone.SUPPLY and f.to is not None):
            total += Tally(gains=n, coins=n * min(limit, max((one.cost for one in found), default=0)))
        if not nested and (f.to in (Zone.HAND, Zone.DECK) if f.gains else f.plays and f.to is None):
            most = Tally[str]()
            for one in found:
                most |= _reach(one.steps * (one.cost <= limit), kinds, True)
            total += most - Tally(draws=most["draws"] * f.gains)
    return total


@inlined
def fewest_gains(g: Record) -> int:
    """A quick number, no larger than the gains that would end the game."""
    if g.players == 1:
        return g.goal - g.seats[0].own.owned[g.province] if g.goal else MOST_COUNT
    least, enders = g.piles_to_end - int(g.turn.empty), g.sets.enders
    while enders:
        kind, enders = pop(enders)
        least = min(least, g.turn.kinds[kind].left)
    return least


@compiled
def _add(total: Record, card: Record, n: int) -> None:
    total.gains += n * card.gains
    total.gifts += n * card.gifts
    total.coins += n * card.coins
    total.saves += n * card.saves
    total.points += n * card.points
    total.draws += n * card.draws
    total.replays = max(total.replays, card.replays)


@compiled
def _add_up(g: Record) -> None:
    """Total the cards being resolved, those in hand, and those that are sure to be drawn."""
    t, s, player = g.turn, g.search, g.seats[g.turn.seat]
    s.total = s.spare
    for depth in range(t.depth):
        frame = g.frames[depth]
        if frame.repeats or frame.pc < s.spent[frame.kind]:
            _add(s.total, s.cards[frame.kind], min(frame.repeats + 1, LOTS))
    playable = -1 if t.phase <= Phase.ACTION or s.loud else g.sets.treasures * (t.phase == Phase.TREASURE)
    passed = 0
    for zone in (Zone.HAND, Zone.DECK, Zone.DISCARD):
        pile = player.piles[zone]
        passed += pile.size * (zone != Zone.HAND)
        whole = s.total.draws * (s.total.replays + 1) >= passed
        for i in range(0 if whole else pile.size - player.own.known * (zone == Zone.DECK), pile.size):
            kind = pile.cards[i]
            if has(playable, kind):
                _add(s.total, s.cards[kind], 1)
                s.total.coins += t.kinds[kind].bonus + t.kinds[kind].first
        if not playable:
            break


@compiled
def worth_buying(g: Record, on_sale: int, outright: bool) -> int:
    """The cards that could help to end the game with a win or a share of it; none if it is out of reach."""
    t, s, own = g.turn, g.search, g.seats[g.turn.seat].own
    _add_up(g)
    times = s.total.replays + 1
    gains = t.buys + times * (s.total.gains + s.total.gifts * (g.players - 1))
    coins = t.coins + own.coffers + times * (s.total.coins + s.total.saves * gains)
    if gains < fewest_gains(g):
        return 0
    if g.players == 1:
        return (s.scoring | s.loud) * (fewest_gains(g) * cost(g, g.province) <= coins)
    low, rest = 0, g.sets.supply & on_sale
    while rest:
        kind, rest = pop(rest)
        left = t.kinds[kind].left
        low |= bit(kind) * (0 < left <= gains and left * _price(g, kind) <= coins)
    if not (low & g.sets.enders or ended(g)):
        if _to_empty(g, low, 0, False) > gains or _to_empty(g, low, 0, True) > coins:
            return 0
        if not g.sets.counted:  # so what is spent on the other piles brings no points
            gains, coins = (
                gains - _to_empty(g, low, s.scoring, False),
                coins - _to_empty(g, low, s.scoring, True),
            )
    most = points(g, t.seat) + times * s.total.points + _most_points(g, on_sale, gains, coins)
    for seat in range(g.players):
        if seat != t.seat and points(g, seat) + (g.seats[seat].own.turns < own.turns + outright) > most:
            return 0
    return ((low | s.scoring) & on_sale) | s.loud | bit(NONE)


@compiled
def _price(g: Record, kind: int) -> int:
    return 0 if g.cards[kind].discount.count else cost(g, kind)


@compiled
def _to_empty(g: Record, piles: int, free: int, in_coins: int) -> int:
    """The fewest cards or coins that would empty enough of these piles, if some count for nothing."""
    total = 0
    for _ in range(g.piles_to_end - int(g.turn.empty)):
        cheapest, least, rest = 0, MOST_COUNT, piles
        while rest:
            kind, rest = pop(rest)
            n = g.turn.kinds[kind].left * (_price(g, kind) if in_coins else 1) * (not has(free, kind))
            if n < least:
                cheapest, least = bit(kind), n
        total, piles = total + least, piles ^ cheapest
    return total


@compiled
def _most_points(g: Record, on_sale: int, gains: int, coins: int) -> int:
    """What gains could add: by the card, or by the coin, and by raising the worth of cards already owned."""
    by_card, by_coin, raised, kinds = 0, 0, 0, g.search.scoring
    while kinds:
        kind, kinds = pop(kinds)
        amount, rise = g.cards[kind].points, 0
        if amount.count:
            each = amount.times * amount.scale
            rise = MOST_COUNT if amount.which.like or each < 0 else (gains // amount.per + 1) * each
            raised += rise * (g.seats[g.turn.seat].own.owned[kind] + has(g.sets.landmarks, kind))
        worth, price = standing(g, g.turn.seat, amount) + rise, _price(g, kind)
        if price <= coins and has(on_sale, kind) and g.turn.kinds[kind].left + g.turn.kinds[kind].trashed:
            by_card = max(by_card, worth * gains)
            by_coin = max(by_coin, worth * coins // price if price else worth * gains + coins * LOTS)
    return raised + min(by_card, by_coin)
