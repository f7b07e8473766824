"""The judge of termination functions. It uses whole numbers only, and nothing from the solver.

A function is a list of levels, compared lexicographically. Each level is a sum of counters, with whole
weights of 0 or more. It proves that a turn ends if every move lowers one level and raises none before it.
"""

from collections.abc import Iterator, Sequence

from dominion_math.loops.model import ANY, Model, Move, Weights


def effect(move: Move, weights: Weights) -> float:
    """The most that a move can add to a weighted sum."""
    terms = [(weights[counter], n) for counter, n in move.change.items() if weights.get(counter)]
    return ANY if any(n == ANY for _, n in terms) else sum(weight * int(n) for weight, n in terms)


def breaches(model: Model, levels: Sequence[Weights]) -> Iterator[tuple[Move, int | None]]:
    """Each move that fails to lower the function, with the level that it raises, if any."""
    sums = [_weights(model, level) for level in levels]
    for move in model.moves:
        changes = ((i, effect(move, weights)) for i, weights in enumerate(sums))
        level, change = next(((i, change) for i, change in changes if change), (None, 0))
        if change >= 0:
            yield move, level


def most_payers(model: Model, invariant: Weights) -> int | None:
    """The bound on payers at work that follows from a sum which no move raises, if one does follow."""
    weights = _weights(model, invariant)
    if not model.payers or not weights.get(model.payers) or not set(invariant) <= set(model.start):
        return None
    if any(effect(move, weights) > 0 for move in model.moves):
        return None
    return sum(weight * model.start[term] for term, weight in invariant.items()) // weights[model.payers]


def _weights(model: Model, level: Weights) -> Weights:
    weights = model.expand(level)
    if not all(type(weight) is int and weight >= 0 for weight in weights.values()):
        raise ValueError("the weights of a termination function are whole numbers, and not negative")
    return weights
