"""What a strategy's own rules say about a choice other than a buy, and what they leave to default play."""

from dominion_math.engine.machine import bit, has
from dominion_math.engine.state import NONE, Record
from dominion_math.play.conditions import holds
from dominion_math.steps.terms import Chooser, Zone
from dominion_math.strategy.rules import Verb
from dominion_math.support.compiled import compiled, inlined, outlined


@inlined
def ruled(g: Record, seat: int, verb: int, options: int, source: int) -> tuple[int, int]:
    """The first option that a rule for this verb asks for, and the options left to the default."""
    plan = g.plans[g.seats[seat].plan]
    return _ruled(g, seat, verb, options, source) if options & plan.named[verb] else (NONE, options)


@outlined
def _ruled(g: Record, seat: int, verb: int, options: int, source: int) -> tuple[int, int]:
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
def ruled_move(
    g: Record, seat: int, step: Record, options: int, optional: bool, source: int
) -> tuple[int, int]:
    """Like `ruled`, with the verb for a move. If it is forced and the rules refuse all, all are left."""
    if step.by != Chooser.SELF or step.to == Zone.HAND:
        return NONE, options
    verb = Verb.DISCARD
    if step.to >= Zone.TRASH:
        verb = Verb.TRASH
    elif step.to == Zone.DECK:
        verb = Verb.TOPDECK
    elif step.to >= Zone.PLAY:
        verb = Verb.SET_ASIDE
    kind, rest = ruled(g, seat, verb, options, source)
    return kind, rest if rest or optional else options


@outlined
def ruled_options(g: Record, seat: int, pc: int, source: int) -> int:
    """Which options of the EITHER instruction at this address the rules leave open."""
    plan, every = g.plans[g.seats[seat].plan], bit(g.code[pc].times) - 1
    rest, face = every, g.cards[source].face
    for i in range(plan.first[Verb.CHOOSE], plan.first[Verb.CHOOSE + 1]):
        rule, meant = plan.rules[i], 0
        for option in range(g.code[pc].times if rule.kind == face else 0):
            fits = g.effects[pc + 1 + option].topics & rule.topics == rule.topics
            meant |= bit(option) * (fits and (rule.number == 0 or rule.number == option + 1))
        if meant and holds(g, seat, rule, source):
            return meant & rest if meant & rest else meant
        rest &= ~meant
    return rest if rest else every
