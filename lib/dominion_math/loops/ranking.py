"""Termination functions by linear programming. Nothing here is trusted: `checker` has the last word."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

from dominion_math.loops.checker import breaches
from dominion_math.loops.model import ANY, Model, Move, Weights
from dominion_math.loops.quantities import is_general

Floats = NDArray[np.float64]
TOLERANCE = 1e-7
MANY_MOVES, MANY_LEVELS = 3000, 20


def changes(moves: Sequence[Move], sums: Sequence[Weights]) -> tuple[sparse.csr_array, sparse.csr_array]:
    """What each move does to each sum: the bounded part, and where the rise is unbounded."""
    index = {c: i for i, c in enumerate(sorted({counter for move in moves for counter in move.change}))}

    def matrix(rows: Sequence[Mapping[str, float]], unbounded: bool = False) -> sparse.csr_array:
        cells = [
            (i, index[counter], 1 if unbounded else n)
            for i, row in enumerate(rows)
            for counter, n in row.items()
            if counter in index and (n == ANY) == unbounded
        ]
        i, j, values = np.array(cells, dtype=float).reshape(-1, 3).T
        return sparse.csr_array((values, (i.astype(int), j.astype(int))), shape=(len(rows), len(index)))

    rows, columns = [move.change for move in moves], matrix(sums).T
    return sparse.csr_array(matrix(rows) @ columns), sparse.csr_array(matrix(rows, True) @ columns)


def blocking(moves: Sequence[Move]) -> list[Move]:
    """The moves that are left when every move that some level can rank has been struck out."""
    moves = _without_plain_falls(moves)
    counters = sorted({counter for move in moves for counter in move.change})
    bounded, unbounded = changes(moves, [{counter: 1} for counter in counters])
    left = np.arange(len(moves))
    while len(left):
        ranked = _rankable(bounded[left][:, unbounded[left].sum(axis=0) == 0])
        if not ranked.any():
            break
        left = left[~ranked]
    return [moves[i] for i in left.tolist()]


def _without_plain_falls(moves: Sequence[Move]) -> Sequence[Move]:
    """Strike out the moves that lower a counter which no move raises. That needs no solver."""
    while True:
        raised = {counter for move in moves for counter, n in move.change.items() if n > 0}
        left = [move for move in moves if raised.issuperset(move.change)]
        if len(left) == len(moves):
            return moves
        moves = left


def rank(model: Model) -> list[Weights] | None:
    """A termination function in the plainest terms that will do, if there is one."""
    terms = [*model.quantities, *(c for c in model.counters() if c not in model.quantities)]
    bounded, unbounded = changes(model.moves, [model.expand({term: 1}) for term in terms])
    general = np.array([is_general(term) for term in terms])
    bare = np.array([term not in model.quantities or len(model.quantities[term]) == 1 for term in terms])
    # A term costs a little more than the one before, unevenly so that no two answers tie.
    dearness = 1 + 0.002 * np.sqrt(np.arange(len(terms))) + ~general
    left, levels = np.arange(len(model.moves)), list[Weights]()
    while len(left):
        falls, rises = -bounded[left].minimum(0).sum(axis=0), bounded[left].maximum(0).sum(axis=0)
        helpful = (unbounded[left].sum(axis=0) == 0) & (falls > 0)
        plain = general & (rises == 0)
        hurried = len(left) > MANY_MOVES or len(levels) >= MANY_LEVELS
        for vocabulary in [plain] if hurried else [plain, general, True]:
            usable = np.flatnonzero(helpful & vocabulary)
            d = bounded[left][:, usable]
            # No move rises, the total fall is at least 1, and as little as possible of it cancels out.
            rows, most = sparse.vstack([d, d.sum(axis=0)[None]]), np.r_[np.zeros(len(left)), -1]
            if (weights := _solve(dearness[usable] * falls[usable], rows, most)) is not None:
                break
        if weights is None and hurried:  # plainness is too dear: rank all that can be ranked at once
            usable = np.flatnonzero(helpful & bare)
            d = bounded[left][:, usable]
            ranked = _rankable(d)
            weights = _solve(dearness[usable], d, -ranked.astype(float)) if ranked.any() else None
        if weights is None:
            return None
        levels.append({terms[j]: int(w) for j, w in zip(usable, weights, strict=True) if w})
        ranked = d @ weights < 0
        if not ranked.any():
            return None
        left = left[~ranked]
    return _pruned(model, levels)


def payer_invariant(model: Model) -> Weights | None:
    """A sum that no move raises and that starts as low as possible, among those that count the payers."""
    terms = list(model.start)
    bounded, unbounded = changes(model.moves, [model.expand({term: 1}) for term in terms])
    usable = np.flatnonzero(unbounded.sum(axis=0) == 0)
    counts_payers = -np.array([[terms[j] == model.payers for j in usable]], dtype=float)
    cost = np.array([model.start[terms[j]] + 1e-3 * (1 + math.sqrt(j) / 50) for j in usable])
    weights = _solve(
        cost, sparse.vstack([bounded[:, usable], counts_payers]), np.r_[np.zeros(len(model.moves)), -1]
    )
    return None if weights is None else {terms[j]: int(w) for j, w in zip(usable, weights, strict=True) if w}


def _rankable(d: sparse.csr_array) -> NDArray[np.bool_]:
    """The moves that some level lowers without raising any. One level can lower them all."""
    m, n = d.shape
    # Weights y, and for each move a drop of at most 1: make as many moves drop as possible.
    # No variable is whole: `milp` is the same solver as `linprog`, with less to do before it starts.
    best = milp(
        np.r_[np.zeros(n), -np.ones(m)],
        constraints=LinearConstraint(sparse.hstack([d, sparse.eye_array(m, format="csr")]), ub=0),
        bounds=Bounds(0, np.r_[np.full(n, np.inf), np.ones(m)]),
    ).x
    return np.zeros(m, dtype=bool) if best is None else best[n:] > 0.5


def _solve(cost: Floats, rows: sparse.csr_array, most: Floats) -> Floats | None:
    """The cheapest weights with rows @ weights <= most, scaled to the smallest whole numbers."""
    best = linprog(cost, A_ub=rows, b_ub=most).x if len(cost) else None
    if best is None:
        return None
    best[best < TOLERANCE * best.max()] = 0
    ratios = [Fraction(x).limit_denominator(1000) for x in best / best[best > 0].min()]
    scale = math.lcm(*(ratio.denominator for ratio in ratios))
    return np.array([float(ratio * scale) for ratio in ratios])


def _pruned(model: Model, levels: list[Weights]) -> list[Weights]:
    """The function without the levels that it can do without."""
    for i in reversed(range(len(levels))):
        if not any(breaches(model, shorter := levels[:i] + levels[i + 1 :])):
            levels = shorter
    return levels
