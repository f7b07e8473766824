"""The Copper and Estate game: when to stop building and start scoring.

Start with one Copper. In each of n rounds, look at one random card of all those you own; if it is a
Copper, buy a Copper or an Estate. The score is the number of Estates at the end.

The chapter ``markov-estates`` proves what this module relies on: best play is k Coppers and then only
Estates, and both the best k and the mean score have closed forms. Floating-point results are good to about
14 significant digits and go up to n = 1,000,000. Exact fractions go up to n = 1,000.
"""

from collections import deque
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import factorial, fsum, isqrt

import numpy as np

from dominion_math.distribution import Distribution
from dominion_math.support import checks, progress

__all__ = ["best_buy", "best_k", "distribution", "expected", "expected_exact", "optimal_value"]

MOST = 1_000_000  # rounds, or cards of one kind
MOST_EXACT = 1_000  # rounds; by then a numerator has some 200,000 digits
NEGLIGIBLE = 1e-30  # a chance below this is dropped from the tails
BLOCK = 64  # rounds played between two trimmings of the tails


def expected(n: int, k: int) -> float:
    """The mean score after `n` rounds of buying `k` Coppers and then only Estates, for k ≤ n ≤ 1,000,000.

    >>> round(dm.estates.expected(300, 87), 6)
    124.902556
    """
    n, k = _plan(n, k, MOST)
    return float(_mean_buys(k + 1, k + 1, n - k))


def expected_exact(n: int, k: int) -> Fraction:
    """`expected` as a fraction, for k ≤ n ≤ 1,000.

    With c = k + 1 and t = n - k it is ``t - Σ (i/(c+i))^t (c+i)^i/i! E(t-1-i, -c-i)``, over 0 < i < t,
    where ``E(m, x)`` is the exponential series cut off after ``x^m/m!``. A long fraction displays as a
    summary, and `print` gives every digit. Arithmetic on it gives a plain Fraction, which Python will not
    print past 4,300 digits; take its `float`.

    >>> dm.estates.expected_exact(4, 1)
    Fraction(20, 9)
    >>> dm.estates.expected_exact(300, 87).numerator.bit_length()
    53308
    """
    n, k = _plan(n, k, MOST_EXACT)
    c, t = k + 1, n - k
    terms = deque(
        -Fraction(i**t, (c + i) ** (t - i) * factorial(i)) * _cut_exponential(t - 1 - i, -c - i)
        for i in range(1, t)
    )
    terms.append(Fraction(t))
    for _ in progress.bar(range(len(terms) - 1), label="Adding", unit="term"):
        terms.append(terms.popleft() + terms.popleft())  # in pairs, so that few of the sums are long
    return _LongFraction(terms[0])


def distribution(n: int, k: int) -> Distribution:
    """The distribution of the score after `n` rounds of buying `k` Coppers and then only Estates.

    Chances below 1e-30 are dropped from the tails.

    >>> round(dm.estates.distribution(4, 1)[3], 4)
    0.3333
    """
    n, k = _plan(n, k, MOST)
    fewest, chances = _buys(k + 1, k + 1, n - k)
    return Distribution(dict(enumerate(chances.tolist(), fewest)), "Estates")


def best_k(n: int) -> int:
    """How many Coppers to buy in a game of `n` rounds, for n ≤ 1,000,000.

    For n ≥ 1 it is (1 - 1/√2)(n - 1), rounded down, and every other number has a lower mean score.

    >>> dm.estates.best_k(300)
    87
    """
    m = checks.whole(n, "n", 0, MOST) - 1
    return m - isqrt(m * m // 2) - 1 if m > 0 else 0  # m/√2 is never whole, so it rounds up to isqrt + 1


def optimal_value(n: int) -> float:
    """The best mean score in `n` rounds over all policies, even those that react to luck.

    No policy beats buying `best_k` Coppers and then only Estates.

    >>> round(dm.estates.optimal_value(100), 4)
    42.0573
    """
    return expected(n, best_k(n))


def best_buy(coppers: int, estates: int, rounds_left: int) -> str:
    """What to buy, "Copper" or "Estate", on drawing a Copper with `rounds_left` rounds after this one.

    `coppers` and `estates` are the cards owned before the buy. Each number may be up to 1,000,000.
    Of two buys whose means agree to within rounding (about 1e-12), either may be chosen.

    >>> [dm.estates.best_buy(coppers=5, estates=3, rounds_left=n) for n in (20, 10)]
    ['Copper', 'Estate']
    """
    coppers = checks.whole(coppers, "coppers", 1, MOST)
    cards = coppers + checks.whole(estates, "estates", 0, MOST) + 1
    rounds = checks.whole(rounds_left, "rounds_left", 0, MOST)
    payback = _mean_buys(coppers + 1, cards, rounds) - _mean_buys(coppers, cards, rounds)
    return "Copper" if payback > 1 else "Estate"


def _plan(n: int, k: int, most: int) -> tuple[int, int]:
    n = checks.whole(n, "n", 0, most)
    return n, checks.whole(k, "k", 0, n)


def _buys(coppers: int, cards: int, rounds: int) -> tuple[int, np.ndarray]:
    """Buying only Estates: the fewest buys that are not negligible, and the chances from there up."""
    fewest, chances = 0, np.ones(1)
    for played in progress.bar(range(0, rounds, BLOCK), label="Playing", unit="block"):
        block = min(BLOCK, rounds - played)
        chances = np.append(chances, np.zeros(block))
        hit = coppers / (cards + fewest + np.arange(len(chances) - 1))
        stay, arrive = chances[:-1], chances[1:]
        for _ in range(block):
            moving = stay * hit
            stay -= moving
            arrive += moving
        first, last = np.flatnonzero(chances >= NEGLIGIBLE)[[0, -1]].tolist()
        fewest, chances = fewest + first, chances[first : last + 1]
    return fewest, chances / fsum(chances)  # rounding lets the total drift from 1


@lru_cache(maxsize=64)
def _mean_buys(coppers: int, cards: int, rounds: int) -> Fraction:
    """The last sum is left unrounded: two plans can differ by less than a float of this size resolves."""
    fewest, chances = _buys(coppers, cards, rounds)
    return fewest + Fraction(fsum(chances * np.arange(len(chances))))


def _cut_exponential(degree: int, x: int) -> Fraction:
    """1 + x + x²/2! + ... + x^degree/degree!, by Horner's rule in whole numbers."""
    numerator = denominator = 1
    for j in range(degree, 0, -1):
        denominator *= j
        numerator = denominator + x * numerator
    return Fraction(numerator, denominator)


class _LongFraction(Fraction):
    """A Fraction that can be shown: Python refuses to print an integer of over 4,300 digits."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{Decimal(self.numerator)}/{Decimal(self.denominator)}".removesuffix("/1")

    def __repr__(self) -> str:
        above, below = (str(Decimal(part)) for part in self.as_integer_ratio())
        if len(above) <= 100:
            return f"Fraction({above}, {below})"
        return f"<Fraction near {float(self):.12g}: {len(above):,} digits over {len(below):,}>"
