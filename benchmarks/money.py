"""Time `money` against a plain dictionary chain, in CPU seconds. Run: python benchmarks/money.py"""

import tracemalloc
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import product
from math import comb, isclose, prod
from time import process_time
from typing import Any

from dominion_math import money

CAPS = [1, 2, 3, 4, 5, 6, 7, 8, 40]
TOLERANCE = 1e-9
GREENING = "Province; Duchy if left(Province) <= 5; Estate if left(Province) <= 2; Gold; Silver"
Counts = tuple[int, ...]  # dead cards, Coppers, Silvers, Golds


@cache
def draws(pile: Counts, size: int) -> list[tuple[int, Counts, float]]:
    """The coins, the pile left and the chance of each way to draw `size` cards."""
    hands = (hand for hand in product(*(range(min(n, size) + 1) for n in pile)) if sum(hand) == size)
    return [
        (
            coins_in(hand),
            tuple(map(int.__sub__, pile, hand)),
            prod(map(comb, pile, hand)) / comb(sum(pile), size),
        )
        for hand in hands
    ]


def coins_in(cards: Counts) -> int:
    return cards[1] + 2 * cards[2] + 3 * cards[3]


def plain_mean(cap: int) -> float:
    positions, turn, mean = {((3, 7, 0, 0), (0, 0, 0, 0)): 1.0}, 0, 0.0
    while sum(positions.values()) > TOLERANCE:
        after: Any = Counter()
        turn += 1
        for (deck, pile), chance in positions.items():
            dead, copper, silver, gold = deck
            kept, size = 0, 5
            if sum(pile) < 5:
                kept, size, pile = coins_in(pile), 5 - sum(pile), tuple(map(int.__sub__, deck, pile))
            for coins, rest, p in draws(pile, size):
                if kept + coins >= 8 and dead == 6:
                    mean += turn * chance * p
                elif kept + coins >= 8:
                    after[(dead + 1, copper, silver, gold), rest] += chance * p
                elif kept + coins >= 6 and gold < 30:
                    after[(dead, copper, silver, gold + 1), rest] += chance * p
                else:
                    after[(dead, copper, silver + (kept + coins >= 3 and silver < cap), gold), rest] += (
                        chance * p
                    )
        positions = {position: chance for position, chance in after.items() if chance > 1e-16}
    return mean


def compiled_mean(cap: int) -> float:
    return float(money.turns_to(f"Province; Gold; Silver if owned(Silver) < {cap}", tolerance=TOLERANCE).mean)


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = process_time()
    return function(*arguments), process_time() - start


def main() -> None:
    money.solve(1).regret("Province; Gold; Silver")  # compile both kernels

    means, fast = timed(lambda: [compiled_mean(cap) for cap in CAPS])
    plain, slow = timed(lambda: [plain_mean(cap) for cap in CAPS])
    assert all(isclose(a, b, abs_tol=1e-6) for a, b in zip(means, plain, strict=True))
    print(f"nine caps to {TOLERANCE:g}: {fast:.2f} s (target 5 s)")
    print(f"  plain dictionary chain: {slow:.0f} s, {slow / fast:.0f} times as long")

    for provinces in (4, 8):
        turns, seconds = timed(money.turns_to, GREENING, provinces)
        print(f"greening to {provinces}: {seconds:.1f} s, missing {turns.missing:.0e}")

    for provinces, target in [(4, "10 s and 1 GB"), (8, "120 s and 4 GB")]:
        tracemalloc.start()
        solution, seconds = timed(money.solve, provinces)
        peak = tracemalloc.get_traced_memory()[1] / 1e9
        tracemalloc.stop()
        print(f"{solution}: {seconds:.1f} s, {peak:.2f} GB allocated (target {target})")
        tracemalloc.start()
        (lower, upper), seconds = timed(getattr, solution, "bounds")
        peak += tracemalloc.get_traced_memory()[1] / 1e9
        tracemalloc.stop()
        print(f"  bounds {upper - lower:.1e} apart: {seconds:.1f} s more, {peak:.2f} GB in all (target 4 GB)")


if __name__ == "__main__":
    main()
