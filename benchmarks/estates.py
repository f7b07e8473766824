"""Time `estates` against the plain recursion, in CPU seconds. Run: python benchmarks/estates.py"""

from collections.abc import Callable
from fractions import Fraction
from math import isclose
from time import process_time
from typing import Any

import numpy as np
from dominion_math import estates


def plain_mean(n: int, k: int, one: Fraction | float) -> Any:
    """Step the whole chain, in the kind of number that `one` is."""
    scores = np.arange(n - k + 1)
    hit = np.array([one * (k + 1) / (k + 1 + e) for e in scores.tolist()])
    chances = 0 * hit
    chances[0] = one
    for played in range(1, n - k + 1):
        moving = chances[:played] * hit[:played]
        chances[:played] -= moving
        chances[1 : played + 1] += moving
    return chances @ scores


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = process_time()
    return function(*arguments), process_time() - start


def main() -> None:
    exact, fast = timed(estates.expected_exact, 300, 87)
    plain, slow = timed(plain_mean, 300, 87, Fraction(1))
    assert exact == plain
    print(f"expected_exact(300, 87): {fast:.2f} s (target 1 s)")
    print(f"  plain recursion: {slow:.1f} s, {slow / fast:.0f} times as long")

    value, fast = timed(estates.optimal_value, 100_000)
    plain, slow = timed(plain_mean, 100_000, estates.best_k(100_000), 1.0)
    assert isclose(plain, value, rel_tol=1e-11)
    print(f"optimal_value(100_000) = {value:.6f}: {fast:.2f} s (target 5 s)")
    print(f"  plain recursion: {slow:.1f} s, {slow / fast:.0f} times as long")


if __name__ == "__main__":
    main()
