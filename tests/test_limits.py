"""Large numbers come out right, or the limit that they pass is named."""

import dominion_math as dm
import pytest
from dominion_math import steps as s

GO_ON = s.actions(1)
dm.define_card("Alloy Works", 0, "Action", [GO_ON, s.bonus("Copper", 999)])
dm.define_card("First Fruits", 0, "Action", [GO_ON, s.bonus("Copper", 999, first=True)])
dm.define_card("Slow Boat", 0, "Action Duration", [GO_ON, s.next_turn(s.coins(1))])
dm.define_card("Stampede", 0, "Action", [GO_ON, s.actions(999 * s.ACTIONS)])
dm.define_card("Yo-yo", 0, "Action", [GO_ON, s.move("play", "hand")])
dm.define_card("Nesting Doll", 0, "Action", s.play("Nesting Doll"))


def sampled(hand, turns=1):
    return dm.simulate("", 3, seed=1, start=dm.Position([dm.Seat(hand=hand)]), turn_limit=turns)


def exact(hand):
    return dm.odds(hand=hand, strategy="")


@pytest.mark.parametrize(
    "hand, coins",
    [
        ("33 Alloy Works, Copper", 33 * 999 + 1),
        ("65 Alloy Works, 900 Copper", 900 * (65 * 999 + 1)),
        ("65 First Fruits, 2 Copper", 65 * 999 + 2),
    ],
)
def test_large_bonuses(hand, coins):
    assert sampled(hand).coins_by_turn.iloc[0, 0] == exact(hand).coins[1].mean == coins


def test_a_large_price():
    """Grand Market forgoes the Coppers' coins, which here are 2¹⁶."""
    dm.define_card("Alloy Shop", 0, "Action", [GO_ON, s.bonus("Copper", 511)])
    assert exact("Alloy Shop, 128 Copper").chance(lambda t: t.can_buy("Grand Market")) == 0


def test_a_move_of_every_card_or_of_billions_takes_all_that_there_are():
    dm.define_card("Clear Out", 0, "Action", [s.discard(), s.coins(s.MOVED)])
    assert sampled("Clear Out, 1200 Estate").coins_by_turn.iloc[0, 0] == 1200
    many = [
        s.actions(512),
        s.actions(511 * s.ACTIONS),
        s.actions(31 * s.ACTIONS),
    ]  # 2²³, and 512 times it is 2³²
    dm.define_card("Turn Out", 0, "Action", [many, s.discard(512 * s.ACTIONS), s.coins(s.MOVED)])
    assert sampled("Turn Out, 4 Estate").coins_by_turn.iloc[0, 0] == 4


def test_copies_of_a_duration_share_a_place_on_the_agenda():
    assert sampled("500 Slow Boat", turns=2).coins_by_turn.iloc[1, 0] == 500


@pytest.mark.parametrize("play", [sampled, exact])
def test_the_limit_on_different_effects_is_named(play):
    dm.define_card("Long Voyage", 0, "Action Duration", [s.next_turn(s.coins(1))] * 129)
    with pytest.raises(ValueError, match="the limit of 128 different effects, such as Durations"):
        play("Long Voyage")


@pytest.mark.parametrize("play", [sampled, exact])
@pytest.mark.parametrize(
    "hand, limit",
    [
        ("66 Alloy Works, Copper", "65,000 bonus coins"),
        ("66 First Fruits, Copper", "65,000 bonus coins"),
        ("4 Stampede", "100,000,000 Actions"),
    ],
)
def test_a_limit_is_named(play, hand, limit):
    with pytest.raises(ValueError, match=f"the limit of {limit}"):
        play(hand)


@pytest.mark.parametrize("counter", [s.buys, s.coins, s.points, s.coffers])
def test_no_counter_wraps_round(counter):
    dm.define_card(
        "Windfall Day", 0, "Action", [s.actions(999), s.actions(999 * s.ACTIONS), counter(999 * s.ACTIONS)]
    )
    for play in (sampled, exact):
        with pytest.raises(ValueError, match="the limit of 100,000,000"):
            play("Windfall Day")


def test_a_search_names_a_limit_too():
    with pytest.raises(ValueError, match="the limit of 100,000,000"):
        dm.round_robin(["Stampede", "Gold"], 20, seed=1)


@pytest.mark.parametrize(
    "hand, limit", [("Yo-yo", "100,000 steps"), ("100 Nesting Doll", "95 cards resolving inside one another")]
)
def test_a_turn_that_may_not_end_is_unfinished_and_says_why(hand, limit):
    results = sampled(hand)
    assert results.unfinished == 1
    assert f"3 of the games stopped at the limit of {limit}" in str(results)
    assert f"the next turn passed the limit of {limit}" in str(results.game())
    with pytest.raises(ValueError, match=f"the limit of {limit}.*without end"):
        exact(hand)


def test_a_log_is_not_cut_short_in_silence():
    dm.define_card("Paper Chase", 0, "Action", [GO_ON, s.discard(only="Estate"), s.draw(999)])
    results = sampled("10 Paper Chase, 500 Estate")
    with pytest.raises(ValueError, match="8,192 events"):
        results.game()
