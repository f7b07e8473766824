"""What default play knows about the cards of a game, all worked out from their traits and footprints."""

from dominion_math.cards import Card
from dominion_math.cards.traits import Traits
from dominion_math.engine.assembler import Assembler
from dominion_math.engine.state import Record
from dominion_math.play.state import Aim
from dominion_math.steps.control import Either, When
from dominion_math.steps.primitives import Op
from dominion_math.steps.terms import MOST, Count, Counter, Pick, Zone


def write(g: Record, rules: Assembler) -> None:
    """Fill in the roles, the hints and the traits."""
    bars = {one.barred_by for one in rules.kinds}
    roles, mask = g["roles"], rules.mask
    roles["multipliers"] = mask(lambda one: one.traits.plays > 1)
    roles["terminals"] = mask(lambda one: "Terminal" in one.labels) & ~roles["multipliers"]
    roles["fillers"], roles["leavers"] = (
        mask(lambda one: one.traits.fills),
        mask(lambda one: one.traits.leaves_play),
    )
    roles["sifters"] = mask(lambda one: (one.traits.theirs if "Attack" in one.types else one.traits).sifts)
    roles["attacks"], roles["bars"] = rules.typed("Attack"), mask(lambda one: one.name in bars)
    for pc in range(rules.end):
        _hint(g, rules, pc)
    for kind, one in enumerate(rules.kinds):
        entry = g["traits"][kind]
        entry["draws"], entry["actions"] = one.traits.reach, one.traits.gives(Counter.ACTIONS)
        entry["worth"] = _worth(one)
        _pivot(g, entry, one, int(g["cards"][kind]["steps"]))


def _worth(one: Card) -> int:
    """About ten for each coin that a card is as good as. Copper is 12, Smithy 28, Gold 32."""
    if "Ruins" in one.types:
        return -5
    if "Treasure" in one.types and "Action" not in one.types:
        return 10 * (one.coins + 2 * one.traits.gives(Counter.POTIONS)) + 2 + 4 * (len(one.steps) - 1)
    if "Action" in one.types:
        cost = min(one.cost + one.debt + 2 * one.potion, 6) if one.in_supply else 6
        return (
            5 * cost
            + 5
            + one.draws
            + 4 * ("Attack" in one.types)
            + len(one.steps) // 3
            + 10 * one.coins * ("Treasure" in one.types)
        )
    return 10 * min(one.points.fixed or 0, 0)


def _hint(g: Record, rules: Assembler, pc: int) -> None:
    step, op, hints = rules.listing[pc], g["code"][pc]["op"], g["hints"]
    if op == Op.EITHER and isinstance(step, Either):
        for hint, option in zip(hints[pc + 1 :], map(Traits, step.options), strict=False):
            hint["actions"] = option.gives(Counter.ACTIONS)
            hint["appeal"] = 13 * option.draws + 10 * option.gives(Counter.COINS) + len(option.steps)
    elif op == Op.MOVE and step and g["code"][pc + 1]["op"] == Op.JUMP_UNLESS:
        following = rules.listing[pc + 1]
        if isinstance(following, When) and following.test.count == Count.MOVED and following.steps:
            limit = following.steps[0].footprint.up_to
            hints[pc]["appeal"] = Traits(following.steps).gives(Counter.COINS)
            if limit and limit.count == Count.COST:
                hints[pc]["aim"] = Aim.UPGRADE
            elif step.footprint.which.only:
                hints[pc]["aim"] = Aim.REWARD


def _pivot(g: Record, entry: Record, one: Card, pc: int) -> None:
    while _is_preamble(g["code"][pc]):
        pc += 1
    step, rewarded = g["code"][pc], g["hints"][pc]["aim"] == Aim.REWARD
    from_hand = step["op"] == Op.MOVE and step["source"] == Zone.HAND
    if from_hand and rewarded:
        entry["fuel"] = step["which"]["among"]
    chosen_gain = step["op"] == Op.GAIN and step["amount"]["plus"] < MOST
    if "Terminal" in one.labels and (chosen_gain or (from_hand and (step["to"] == Zone.TRASH or rewarded))):
        entry["pivot"] = pc


def _is_preamble(step: Record) -> bool:
    """A bonus, or a card trashing itself, on the way to its first choice."""
    itself = step["op"] == Op.MOVE and step["pick"] == Pick.THIS
    tests_move = step["op"] == Op.JUMP_UNLESS and step["amount"]["count"] == Count.MOVED
    return bool(itself or step["op"] == Op.PLUS or tests_move)
