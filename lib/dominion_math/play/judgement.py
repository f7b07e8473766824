"""How the default choices value a card: in the deck for good, and in hand right now.

The scale is about ten to a coin. book/default-play.md states these rules for readers.
"""

from dominion_math.engine.machine import bit, has
from dominion_math.engine.measures import buying, enders_left, standing
from dominion_math.engine.piles import count_in
from dominion_math.engine.state import NONE, Record
from dominion_math.play.buying import wanted_buy, wanted_gain
from dominion_math.steps.terms import Zone
from dominion_math.support.compiled import compiled, inlined

DEAD = 9  # a card that is worth no more than this in hand does nothing this turn
FUEL = 24  # a card that another in hand turns to profit
LEAST_MONEY = 5  # Coppers are trashed only while the deck keeps this much
LATE = 4  # Provinces left


@inlined
def late(g: Record) -> bool:
    """Alone, the end is near when two Provinces are still needed."""
    if g.players == 1:
        return 0 < g.goal <= g.seats[0].own.owned[g.province] + 2
    return enders_left(g) <= LATE


@compiled
def worth(g: Record, seat: int, kind: int) -> int:
    """What owning a card is worth. Points count for more as the end nears."""
    if not has(g.sets.victory, kind):
        return g.traits[kind].worth
    score = standing(g, seat, g.cards[kind].points)
    counts = late(g) and (g.players > 1 or kind == g.province)
    return g.traits[kind].worth + (13 * score if counts else 5 * (score - 1))


@compiled
def average(g: Record, seat: int) -> int:
    """What a card drawn at random from all that the player owns is worth."""
    own, total = g.seats[seat].own, 0
    for kind in range(g.kinds):
        total += own.owned[kind] * max(g.traits[kind].worth, 0)
    return total // max(own.cards, 1)


@compiled
def spare_actions(g: Record, seat: int) -> int:
    """The Actions left over if every Action in hand were played; negative if terminals collide."""
    hand = g.seats[seat].piles[Zone.HAND]
    spare = g.turn.actions if seat == g.turn.seat else 1
    for i in range(hand.size):
        kind = hand.cards[i]
        if has(g.sets.actions & ~g.roles.multipliers, kind) and not has(g.traits[kind].fuel, kind):
            spare += g.traits[kind].actions - 1
    return spare


@compiled
def use(g: Record, seat: int, kind: int) -> int:
    """What a card in hand is worth to the turn that the hand is for."""
    hand, card = g.seats[seat].piles[Zone.HAND], g.cards[kind]
    if has(g.sets.actions, kind) and not has(g.sets.treasures, kind):
        idle = seat == g.turn.seat and (g.turn.actions == 0 or buying(g))
        surplus = has(g.roles.terminals & ~g.traits[kind].fuel, kind) and spare_actions(g, seat) < 0
        lonely = has(g.roles.multipliers, kind) and count_in(hand, g.sets.actions & ~g.roles.multipliers) == 0
        return min(1 + card.cost, DEAD) if idle or surplus or lonely else max(g.traits[kind].worth, 1)
    if (seat != g.turn.seat or g.turn.actions) and count_in(hand, bit(kind)) == 1:
        for i in range(hand.size):
            if has(g.traits[hand.cards[i]].fuel, kind):
                return max(g.traits[kind].worth, FUEL)
    return g.traits[kind].worth


@compiled
def spending(g: Record, seat: int) -> int:
    """The coins that the player will have once the Treasures in hand are played."""
    hand = g.seats[seat].piles[Zone.HAND]
    own = g.seats[seat].own
    coins = own.coffers - own.debt + (g.turn.coins if seat == g.turn.seat else 0)
    for i in range(hand.size):
        coins += g.cards[hand.cards[i]].coins * has(g.sets.treasures, hand.cards[i])
    return coins


@compiled
def lost_buy(g: Record, seat: int, coins: int, fewer: int) -> int:
    """The card that the player would buy with `coins` but not with `fewer`; or NONE."""
    kind = wanted_buy(g, seat, coins)
    return NONE if kind == NONE or g.cards[kind].cost - g.turn.kinds[kind].cheaper <= fewer else kind


@compiled
def junk(g: Record, seat: int, kind: int, zone: int) -> bool:
    """Whether the player is better off trashing this card for nothing."""
    card = g.cards[kind]
    if g.traits[kind].worth < 0:
        return True
    if card.cost > 2 or has(g.sets.actions, kind) or card.coins > 1 or card.fixed_points > 1:
        return False
    if (late(g) and g.players > 1) or wanted_gain(g, seat, bit(kind), NONE) != NONE:
        return False
    if not card.coins:
        return True
    if g.seats[seat].own.money - card.coins < LEAST_MONEY:
        return False
    coins = spending(g, seat)
    missed = lost_buy(g, seat, coins, coins - card.coins) if zone == Zone.HAND else NONE
    return missed == NONE or g.cards[missed].cost < 6
