"""The compiled inner loop of the forward chain: deal every hand from every draw pile.

All orders of a shuffled pile are equally likely. So keep, for each pile, the chance of one particular
order; dealing a hand then multiplies that by the number of orders of the hand, whatever the pile.

The piles of a new group are summed in a grid, with an axis for each kind of card but one, whose count the
size of the pile implies. Each axis has a margin of five that is never read. A hand that a pile does not
hold lands there, or implies a negative count, and so the innermost loop tests nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dominion_math.money.hands import BITS, CHOOSE, GUARDS, HAND, Floats, Ints
from dominion_math.support.compiled import inlined, kernel

IMPOSSIBLE = -1
Cells = NDArray[np.int32]


class Piles(NamedTuple):
    """Draw piles in groups. Group `g` has the rows from `start[g]` to `start[g + 1]`."""

    start: Ints
    chances: Floats  # of each group
    packed: Ints
    per_order: Floats  # the chance of each pile, divided by its number of orders


class Outcomes(NamedTuple):
    """What each hand leads to, for each group of piles."""

    hands: Ints  # packed
    label: NDArray[np.int16]  # by group and hand: hands with one label have one outcome, or are IMPOSSIBLE
    reshuffled: Ints  # by group: the packed deck if the draw pile runs out during the deal, otherwise 0


class Routes(NamedTuple):
    """The outcomes that make up each new group: those in the rows from `start[g]` to `start[g + 1]`."""

    start: Ints
    group: Ints
    label: Ints


class Grid(NamedTuple):
    """Where the piles of one new group are summed. Those met so far lie between `low` and `high`."""

    total: Floats
    strides: Ints  # by kind, and 0 for the implied one
    origin: int  # the cell of the empty pile
    low: Ints
    high: Ints


@inlined
def _count(packed: int, kind: int) -> int:
    return (packed >> BITS * kind) & 255


@inlined
def _fits(part: int, whole: int) -> bool:
    return ((whole | GUARDS) - part) & GUARDS == GUARDS


@inlined
def _orders(packed: int, kinds: int, choose: Floats) -> float:
    ways, size = 1.0, 0
    for kind in range(kinds):
        size += _count(packed, kind)
        ways *= choose[size, _count(packed, kind)]
    return ways


@inlined
def _offset(packed: int, strides: Ints) -> int:
    offset = 0
    for kind in range(len(strides)):
        offset += strides[kind] * _count(packed, kind)
    return offset


@inlined
def _size(packed: int) -> int:
    return packed % (2**BITS - 1)  # the sum of its digits


@inlined
def _after_reshuffle(piles: Piles, group: int, hand: int, deck: int, kinds: int, choose: Floats) -> float:
    """The chance of one order of the pile that is left when `hand` is drawn across a reshuffle."""
    chance = 0.0
    for row in range(piles.start[group], piles.start[group + 1]):
        kept = piles.packed[row]
        if _fits(kept, hand):
            fresh = _orders(hand - kept, kinds, choose) / _orders(deck - kept, kinds, choose)
            chance += piles.per_order[row] * _orders(kept, kinds, choose) * fresh
    return chance


@inlined
def _add_hands(
    total: Floats, cells: Cells, per_order: Floats, shifts: Ints, ways: Floats, count: int
) -> None:
    """Deal `count` hands from every pile, four at a time, which is far quicker than one by one."""
    for spare in range(count, count + 3):
        shifts[spare], ways[spare] = 0, 0.0
    for h in range(0, count, 4):
        a, b, c, d = shifts[h], shifts[h + 1], shifts[h + 2], shifts[h + 3]
        wa, wb, wc, wd = ways[h], ways[h + 1], ways[h + 2], ways[h + 3]
        for row in range(np.uint64(len(cells))):
            cell, chance = cells[row], per_order[row]
            total[np.uint64(cell - a)] += wa * chance
            total[np.uint64(cell - b)] += wb * chance
            total[np.uint64(cell - c)] += wc * chance
            total[np.uint64(cell - d)] += wd * chance


@inlined
def _collect(grid: Grid, implied: int, size: int, found: Ints, per_order: Floats) -> int:
    """Move the grid's piles of `size` cards to `found` and `per_order`, and count them."""
    total, strides, low, high = grid.total, grid.strides, grid.low, grid.high
    inner = int(implied == 0)
    step = (1 << BITS * inner) - (1 << BITS * implied)
    count, corner = 0, 0
    for kind in range(len(strides)):
        corner += (low[kind] << BITS * kind) * (kind != implied)
    while True:
        cell, rest = grid.origin + _offset(corner, strides), size - _size(corner)
        pile = corner + (rest << BITS * implied)
        for i in range(high[inner] - low[inner] + 1):
            at = np.uint64(cell + i)
            chance, total[at] = total[at], 0.0
            if chance > 0 and i <= rest:
                found[count], per_order[count] = pile + i * step, chance
                count += 1
        for kind in range(inner + 1, len(strides) + 1):  # move the corner on, like an odometer
            if kind == len(strides):
                return count
            if kind != implied:
                if _count(corner, kind) < high[kind]:
                    corner += 1 << BITS * kind
                    break
                corner -= (high[kind] - low[kind]) << BITS * kind


def _bounds(piles: Piles, strides: Ints, origin: int) -> tuple[Cells, Ints, Ints]:
    """Each pile's cell, and the least and most of each kind in each group's piles."""
    cells = np.empty(len(piles.packed), dtype=np.int32)
    least, most = np.zeros((2, len(piles.chances), len(strides)), dtype=np.int64)
    _fill_bounds(piles, strides, origin, cells, least, most)
    return cells, least, most


@kernel
def _fill_bounds(piles: Piles, strides: Ints, origin: int, cells: Cells, least: Ints, most: Ints) -> None:
    for group in range(len(piles.chances)):
        rows = slice(piles.start[group], piles.start[group + 1])
        packed, cell = piles.packed[rows], cells[rows]
        cell[:] = origin
        for kind in range(len(strides)):
            low, high, stride = 255, 0, strides[kind]
            for row in range(len(packed)):
                count = _count(packed[row], kind)
                low, high = min(low, count), max(high, count)
                cell[row] += stride * count
            least[group, kind], most[group, kind] = low, high


@kernel
def _deal(
    piles: Piles, outcomes: Outcomes, routes: Routes, grid: Grid, cells: Cells, least: Ints, most: Ints,
    choose: Floats, allowance: float, out: Piles,
) -> float:  # fmt: skip
    hands, kinds, implied = outcomes.hands, len(grid.strides), int(grid.strides.argmin())
    floor = 8 * allowance / len(cells)
    all_ways = np.array([_orders(hand, kinds, choose) for hand in hands])
    all_shifts = np.array([_offset(hand, grid.strides) for hand in hands])
    picked, shifts = np.empty((2, len(hands) + 4), dtype=np.int64)
    ways = np.empty(len(hands) + 4)
    found, per_order = np.empty(len(grid.total), dtype=np.int64), np.empty(len(grid.total))
    rows, dropped, size = 0, 0.0, 0
    for target in range(len(routes.start) - 1):
        grid.low[:], grid.high[:] = 255, 0
        for route in range(routes.start[target], routes.start[target + 1]):
            group, label = routes.group[route], routes.label[route]
            deck, first, last = outcomes.reshuffled[group], piles.start[group], piles.start[group + 1]
            ceiling, count = 0, 0
            for kind in range(kinds):
                low = _count(deck, kind) if deck else least[group, kind]
                high = _count(deck, kind) if deck else most[group, kind]
                grid.low[kind] = min(grid.low[kind], max(low - HAND, 0))
                grid.high[kind] = max(grid.high[kind], high)
                ceiling += high << BITS * kind
            for h in range(len(hands)):
                picked[count] = h
                count += (outcomes.label[group, h] == label) & _fits(hands[h], ceiling)
            for i in range(count):
                shifts[i], ways[i] = all_shifts[picked[i]], all_ways[picked[i]]
            size = max(_size(deck or piles.packed[first]) - HAND, 0)
            if deck:
                whole = grid.origin + _offset(deck, grid.strides)
                for i in range(count):
                    chance = _after_reshuffle(piles, group, hands[picked[i]], deck, kinds, choose)
                    grid.total[whole - shifts[i]] += chance
            else:
                _add_hands(grid.total, cells[first:last], piles.per_order[first:last], shifts, ways, count)
        count = _collect(grid, implied, size, found, per_order)
        if rows + count > len(out.packed):
            return -1.0
        kept = 0.0
        for i in range(count):
            chance = per_order[i] * _orders(found[i], kinds, choose)
            if chance < floor and dropped + chance <= allowance:
                dropped += chance
            else:
                out.packed[rows], out.per_order[rows] = found[i], per_order[i]
                kept += chance
                rows += 1
        out.start[target + 1], out.chances[target] = rows, kept
    return dropped


def deal(
    piles: Piles, outcomes: Outcomes, routes: Routes, most: Ints, allowance: float, limit: int
) -> tuple[Piles, float]:
    """The piles after the deal, and the chance dropped with the rarest ones, which is at most `allowance`.

    No deck has more than `most[kind]` of a kind. Raises OverflowError if there are over `limit` piles.
    """
    implied = most.argmax()
    extent = most + 1 + HAND
    extent[implied] = 1
    strides = extent.cumprod() // extent
    strides[implied] = 0
    cells, origin, groups = int(extent.prod()), HAND * int(strides.sum()), len(routes.start) - 1
    if cells > limit:
        raise OverflowError
    grid = Grid(np.zeros(cells), strides, origin, np.empty_like(most), np.empty_like(most))
    room = min(limit, cells * groups)  # memory is taken up only as rows are written
    out = Piles(np.zeros_like(routes.start), np.zeros(groups), np.empty(room, dtype=np.int64), np.empty(room))
    dropped = _deal(piles, outcomes, routes, grid, *_bounds(piles, strides, origin), CHOOSE, allowance, out)
    if dropped < 0:
        raise OverflowError
    return out._replace(packed=out.packed[: out.start[-1]], per_order=out.per_order[: out.start[-1]]), dropped
