"""Every subset of a pool of cards, sorted into those that terminate, those that loop, and the rest.

Adding a pile takes no move away from the model. So one proof settles all the subsets of a board, and one
loop, replayed on the whole pool, settles its supersets.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from dominion_math.cards.kind import LAST_YEAR
from dominion_math.loops.analysis import EFFORT, analyse, modelled, refined
from dominion_math.loops.board import Board
from dominion_math.loops.results import Analysis, Loop, Worded
from dominion_math.support import progress
from dominion_math.support.checks import whole

MOST_CARDS = 16
Cards = tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Survey(Worded):
    """`minimal` has the analysis of each minimal looping set, and `safe` of each maximal terminating one."""

    minimal: tuple[Analysis, ...]
    safe: tuple[Analysis, ...]
    unknown: tuple[Cards, ...]
    counts: dict[str, int]

    def __str__(self) -> str:
        tally = ", ".join(f"{verdict} {n:,}" for verdict, n in self.counts.items())
        sets = "".join(f"\n- {', '.join(found.cards)}" for found in self.minimal)
        return f"Sets by verdict: {tally}." + f" The minimal looping sets are:\n{sets}" * bool(sets)


def survey(pool: object, rules: int = LAST_YEAR, *, effort: int = EFFORT) -> Survey:
    """The verdict on every subset of a pool of up to 16 cards.

    >>> print(dm.loops.survey("Forum, Highway, Trader, Village", rules=2017))
    Sets by verdict: terminates 14, loops 2, unknown 0. The minimal looping sets are:
    <BLANKLINE>
    - Forum, Highway, Trader
    """
    board = Board(pool, rules)
    whole(len(board.named), "the number of cards in a pool", 0, MOST_CARDS)
    minimal: list[Analysis] = []
    safe: list[Analysis] = []
    unknown: list[Cards] = []
    looping: list[set[str]] = []
    counts = dict.fromkeys(("terminates", "loops", "unknown"), 0)
    for cards in progress.bar(
        _subsets(board.named), total=2 ** len(board.named), label="Surveying", unit=" sets"
    ):
        if any(set(cards) <= set(found.cards) for found in safe):
            verdict = "terminates"
        elif any(set(cards) >= smaller for smaller in looping):
            verdict = "loops"
        else:
            found = analyse([board.known[name] for name in cards], rules, effort=effort)
            verdict = found.verdict
            if found.proof:
                safe.append(_grown(found, board))
            elif not found.loop:
                unknown.append(cards)
            elif not any(set(cards) >= set(smaller.cards) for smaller in minimal):
                minimal.append(found)
            if found.loop and _carries_over(found.loop, board):
                looping.append(set(cards))
        counts[verdict] += 1
    return Survey(tuple(minimal), tuple(safe), tuple(unknown), counts)


def _subsets(names: Cards) -> Iterator[Cards]:
    return (subset for size in range(len(names) + 1) for subset in combinations(names, size))


def _grown(found: Analysis, pool: Board) -> Analysis:
    """The analysis of a largest terminating set that contains this one."""
    cards = [pool.known[name] for name in found.cards]
    for one in (pool.known[name] for name in pool.named if name not in found.cards):
        if not refined(modelled(Board([*cards, one], pool.year))[0])[1]:
            cards.append(one)
    larger = analyse(cards, pool.year, effort=0)
    return larger if larger.proof else found


def _carries_over(loop: Loop, pool: Board) -> bool:
    """Whether a loop survives every extra pile. Only a forced gain, as of a Zombie, could spoil it."""
    try:
        replace(loop, board=pool).replay(1)
    except ValueError:
        return False
    return True
