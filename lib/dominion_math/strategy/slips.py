"""A warning for strategy text that is valid, but probably not what was meant."""

import traceback
import warnings
from collections.abc import Sequence
from inspect import currentframe
from itertools import takewhile

from dominion_math.cards import COLONY, PROVINCE
from dominion_math.strategy.expression import Operation, Operator, Quantity, Variable, variables
from dominion_math.strategy.rules import NEVER, Rule, Verb

_GAINING = Operation(Operator.NOT, (Variable(Quantity.BUYING),))  # the condition of a plain `gain` rule


def check_shared_condition(rules: Sequence[Rule], line: int) -> None:
    """Warn if the buy rules of one statement share a condition that seems meant for only one of them."""
    if len(rules) > 1 and rules[0].verb == Verb.BUY and not _meant_for_all(rules):
        *others, last = (rule.card.name for rule in rules)
        frames = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(currentframe()))
        depth = len(list(takewhile(lambda module: module.startswith("dominion_math."), frames)))
        warnings.warn(
            f"line {line}: the condition applies to {', '.join(others)} as well as to {last}. "
            "Separate the cards with ';' and write it after each one that it is meant for.",
            stacklevel=depth + 1,  # the reader's own call
        )


def _meant_for_all(rules: Sequence[Rule]) -> bool:
    """The condition counts all the cards; or it counts none, and they are of a type, as Duchy and Estate are.

    Nobody is taken to mean a condition for Province or Colony when it is written after another card.
    """
    cards, condition = [rule.card for rule in rules], rules[0].condition
    subjects = {str(variable.subject) for variable in variables(condition)}
    counted = [bool(subjects & one.labels) for one in cards]
    if condition in (None, NEVER, _GAINING) or all(counted):
        return True
    alike = set.intersection(*(set(one.types) for one in cards))
    return bool(alike) and not any(counted) and {PROVINCE, COLONY}.isdisjoint(cards[:-1])
