"""The Copper and Estate game, against the published figures and a brute-force solution in fractions."""

import pickle
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import numpy as np
import pytest
from dominion_math import estates

POSTED_RANGES = [
    (0, 4),
    (5, 7),
    (8, 11),
    (12, 14),
    (15, 18),
    (19, 21),
    (22, 24),
    (25, 28),
    (29, 31),
    (32, 35),
]
POSTED_K = {n: k for k, (low, high) in enumerate(POSTED_RANGES) for n in range(low, high + 1)}
POSTED_K |= {36: 10, 100: 28, 200: 58, 300: 87, 350: 102}


@cache
def best(t, c, e):
    """The best mean score from c Coppers and e Estates, trying every choice, even that of no card."""
    if t == 0:
        return Fraction(e)
    wait = best(t - 1, c, e)
    return (c * max(wait, best(t - 1, c + 1, e), best(t - 1, c, e + 1)) + e * wait) / (c + e)


@cache
def estates_only(t, c, e):
    if t == 0:
        return Fraction(e)
    return (c * estates_only(t - 1, c, e + 1) + e * estates_only(t - 1, c, e)) / (c + e)


def payback(t, c, e):
    return estates_only(t, c + 1, e) - estates_only(t, c, e + 1) + 1


def test_posted_table_of_best_k():
    assert {n: estates.best_k(n) for n in POSTED_K} == POSTED_K


def test_posted_fraction():
    exact = estates.expected_exact(300, 87)
    assert isinstance(exact, Fraction)
    assert 10**16_047 <= exact.numerator < 10**16_048
    assert float(exact) == pytest.approx(124.90255573293, abs=1e-11)


def test_a_long_fraction_can_be_shown_and_saved():
    exact = estates.expected_exact(300, 87)
    assert "16,048 digits" in repr(exact)
    assert [int(Decimal(part)) for part in str(exact).split("/")] == [exact.numerator, exact.denominator]
    assert pickle.loads(pickle.dumps(exact)) == exact
    assert [str(estates.expected_exact(n, 0)) for n in range(3)] == ["0", "1", "3/2"]


@pytest.mark.parametrize("n", range(20))
def test_every_plan_against_brute_force(n):
    for k in range(n + 1):
        truth = estates_only(n - k, k + 1, 0)
        assert estates.expected_exact(n, k) == truth
        assert estates.expected(n, k) == pytest.approx(truth, rel=1e-14)


@pytest.mark.parametrize(("n", "k"), [(64, 0), (65, 0), (200, 1), (300, 87), (400, 270)])
def test_trimmed_floats_match_the_closed_form(n, k):
    assert estates.expected(n, k) == pytest.approx(float(estates.expected_exact(n, k)), rel=1e-14)


def test_distribution_by_hand():
    assert dict(estates.distribution(4, 1)) == pytest.approx({1: 1 / 9, 2: 5 / 9, 3: 1 / 3})
    assert dict(estates.distribution(7, 7)) == {0: 1}


@pytest.mark.parametrize("k", [0, 9_000, 29_000])
def test_long_games_keep_the_martingale_identity(k):
    n, c = 30_000, k + 1
    second_moment = sum(p * (c + e) * (c + e - 1) for e, p in estates.distribution(n, k).items())
    assert second_moment == pytest.approx(c * (c - 1) + 2 * c * (n - k), rel=1e-13)


def test_limiting_ratio_and_score():
    n = 10_000
    assert abs(estates.best_k(n) - (1 - 1 / sqrt(2)) * n) < 2
    assert estates.optimal_value(n) - (sqrt(2) - 1) * n == pytest.approx(0.63808, abs=1e-5)


def test_optimal_value_against_every_policy():
    for n in range(41):
        assert estates.optimal_value(n) == pytest.approx(best(n, 1, 0), rel=1e-14)


def test_best_buy_against_every_policy():
    for t, c, e in product(range(25), range(1, 8), range(12)):
        copper = best(t, c + 1, e) > best(t, c, e + 1)
        assert estates.best_buy(c, e, t) == ("Copper" if copper else "Estate")


def test_the_payback_of_a_copper_is_monotone_as_the_proof_needs():
    for t, c, e in product(range(25), range(1, 8), range(12)):
        assert payback(t + 1, c, e) > payback(t, c, e) >= max(payback(t, c + 1, e), payback(t, c, e + 1))


@pytest.mark.parametrize(("x", "cards"), [(Fraction(1, 100), 2), (Fraction(3, 2), 2), (Fraction(9, 2), 7)])
def test_inserting_a_buy_with_a_fractional_number_of_coppers(x, cards):
    before = {cards: Fraction(1)}
    for t in range(1, 20):
        after = {
            size: before.get(size, 0) * (1 - x / size) + before.get(size - 1, 0) * x / (size - 1)
            for size in range(cards, cards + t + 1)
        }
        assert all(t * x / size * p <= (size - cards + 1) * after[size + 1] for size, p in before.items())
        before = after


def test_best_k_is_the_only_peak_in_exact_arithmetic():
    for n in range(1, 61):
        means = [estates_only(n - k, k + 1, 0) for k in range(n + 1)]
        top = max(means)
        assert [k for k, mean in enumerate(means) if mean == top] == [estates.best_k(n)]


@pytest.mark.parametrize("n", [100, 101, 240, 241, 578, 579, 1_394, 3_364, 8_120, 19_602, 19_603])
def test_best_k_agrees_with_the_chain_at_close_calls_and_beside_them(n):
    k = estates.best_k(n)
    assert estates.best_buy(k, 0, n - k) == "Copper"
    assert estates.best_buy(k + 1, 0, n - k - 1) == "Estate"


def test_a_close_call_in_a_long_game():
    """A chain in 80-bit floats puts 33,460 Coppers ahead of 33,461 by 4.8e-11."""
    assert estates.best_k(114_244) == 33_460
    assert estates.best_buy(33_461, 0, 114_244 - 33_461) == "Estate"


def test_numpy_integers_and_whole_floats_are_welcome():
    assert estates.expected_exact(np.int64(40), np.int8(11)) == estates_only(29, 12, 0)
    assert estates.best_k(1e2) == 28


@pytest.mark.parametrize("bad", [-1, 2.5, "ten", None, True, [3], float("nan"), 1_000_001, 10**30])
def test_bad_numbers_are_refused_by_name(bad):
    for function in (estates.best_k, estates.optimal_value):
        with pytest.raises(ValueError, match=r"^n must"):
            function(bad)
    for function in (estates.expected, estates.expected_exact, estates.distribution):
        with pytest.raises(ValueError, match=r"^n must"):
            function(bad, 0)
        with pytest.raises(ValueError, match=r"^k must"):
            function(10, bad)
    for name in ("coppers", "estates", "rounds_left"):
        with pytest.raises(ValueError, match=f"^{name} must"):
            estates.best_buy(**{"coppers": 1, "estates": 0, "rounds_left": 5, name: bad})


def test_limits_are_stated():
    with pytest.raises(ValueError, match="to 1,000,"):
        estates.expected_exact(1_001, 0)
    with pytest.raises(ValueError, match="from 0 to 5,"):
        estates.expected(5, 6)
    with pytest.raises(ValueError, match="from 1 to"):
        estates.best_buy(0, 3, 10)
