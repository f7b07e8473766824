"""`bounds`, against independent values and a plain recursion."""

from math import comb

import pytest
from dominion_math.money import solve, values
from dominion_math.money.hands import CHOOSE, HAND
from dominion_math.money.optimist import lower_bound
from dominion_math.money.values import Caps, Holding, Values, residual
from plain_money import COINS, COSTS, START, deals, optimist

FOR_SALE = ("Copper", "Silver", "Gold", "Province")
RICH = ("Copper", "Copper", "Curse", "Curse", "Gold", "Gold", "Silver")


def counted(cards):
    treasures = [cards.count(name) for name in FOR_SALE[:3]]
    return *treasures, len(cards) - sum(treasures)


def test_the_bounds_for_four_meet():
    lower, upper = solve(4).bounds
    assert (lower, upper) == pytest.approx((16.772130183, 16.772130183), abs=1e-9)
    assert lower < upper


def test_fewer_purchases_give_a_weaker_bound():
    assert lower_bound(Holding(*counted(START), 4), 16) == pytest.approx(16.769567, abs=5e-7)


@pytest.mark.parametrize(("deck", "needed", "purchases"), [(START, 1, 4), (RICH, 2, 3)])
def test_the_lower_bound_agrees_with_a_plain_recursion(deck, needed, purchases):
    plain = optimist(deck, (), needed, purchases, 20, FOR_SALE)
    assert plain < purchases + 1 + needed - 1e-3  # which buying only Coppers would give
    assert lower_bound(Holding(*counted(deck), needed), purchases) == pytest.approx(plain, abs=1e-8)


def test_dead_cards_do_not_beat_the_lower_bound():
    plain = optimist(RICH, (), 2, 3, 20, (*FOR_SALE, "Curse"))
    assert lower_bound(Holding(*counted(RICH), 2), 3) == pytest.approx(plain, abs=1e-8)


@pytest.mark.parametrize(
    "caps",
    [{"most_coppers": 7}, {"most_silvers_and_golds": 8}, {"most_coppers": 12, "most_silvers_and_golds": 20}],
)
def test_caps_move_only_the_upper_bound(caps):
    usual, capped = solve(1), solve(1, **caps)
    assert capped.bounds[0] == usual.bounds[0] < capped.expected_turns < capped.bounds[1]
    assert capped.bounds[1] - capped.expected_turns < 1e-8


def test_advice_leaves_the_bounds_alone():
    asked = solve(1)
    asked.advise("8 Copper, 2 Estate", "", 4)
    assert asked.bounds == solve(1).bounds


def test_the_bounds_survive_a_careless_stopping_rule(monkeypatch):
    careful = solve(1, most_coppers=7, most_silvers_and_golds=8).expected_turns
    first = Holding(*counted(START), 1)
    least = lower_bound(first, 12)
    monkeypatch.setattr(values, "SETTLED", 1e-3)
    careless = solve(1, most_coppers=7, most_silvers_and_golds=8)
    assert abs(careless.expected_turns - careful) > 1e-9
    assert lower_bound.__wrapped__(first, 12) < least
    assert careful < careless._upper


@pytest.mark.parametrize("settled", [1e-3, values.SETTLED])
def test_the_residual_covers_every_position(monkeypatch, settled):
    monkeypatch.setattr(values, "SETTLED", settled)
    table, deck = Values(Caps(copper=0, silver_and_gold=0)), Holding(*counted(RICH), 1)
    turns, piles = table[deck], [(), *(rest for _, rest, _ in deals(RICH, ()))]

    def bellman(pile):
        waits = [
            (rest, p)
            for hand, rest, p in deals(RICH, pile)
            if sum(map(COINS.__getitem__, hand)) < COSTS["Province"]
        ]
        return 1 + sum(p * turns[counted(rest)] for rest, p in waits)

    worst = max(abs(turns[counted(pile)] - bellman(pile)) for pile in piles)
    assert worst <= residual([turns]) < 1000 * worst


def test_the_weights_of_hands_are_exact():
    """The allowance for rounding assumes it."""
    assert CHOOSE[:, : HAND + 1].tolist() == [
        [comb(n, k) for k in range(HAND + 1)] for n in range(len(CHOOSE))
    ]
