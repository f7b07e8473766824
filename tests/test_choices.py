"""Default play on cards that it has never met, against what a strong player would do."""

import dominion_math as dm
import pytest
from dominion_math import steps as s
from scenes import Player, Scene

MONEY = "Province; Gold; Silver"
REDRAW = [s.discard(), s.draw(4)]
CARDS = {
    "Butler": (3, "Action", s.either(s.draw(2), s.coins(2), s.trash(2))),
    "Henchman": (
        5,
        "Action Attack",
        [s.actions(1), s.either(s.coins(2), [*REDRAW, s.attack(s.when(s.in_hand() - 4, REDRAW))])],
    ),
    "Planner": (
        5,
        "Action Duration",
        [s.discard(), s.when(s.MOVED, s.next_turn(s.draw(5), s.actions(1), s.buys(1)))],
    ),
    "Jailer": (5, "Action Attack", [s.draw(3), s.attack(s.either(s.discard(2), s.gain("Curse", to="hand")))]),
    "Gentry": (6, "Action", s.either(s.draw(3), s.actions(2))),
    "Patio": (2, "Action", [s.draw(3), s.topdeck(1)]),
    "Well": (
        3,
        "Action",
        [s.actions(1), s.choose(), s.reveal(1), s.move("revealed", "hand", only=s.cards(like="chosen"))],
    ),
}


@pytest.fixture(autouse=True, scope="module")
def cards():
    for name, parts in CARDS.items():
        dm.define_card(name, *parts)


def scene(hand, rules="", rest="7 Copper, 3 Estate, 2 Silver", **more):
    return Scene(hand, rules=f"{MONEY}; {rules}", rest=rest, **more)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("Butler, 2 Curse, 2 Copper", {"trashed": "2 Curse"}),
        ("Henchman, 3 Gold, Estate", {"discarded": "", "gained": "Province"}),
        ("Henchman, 4 Estate", {"discarded": "4 Estate"}),
        ("Planner, 4 Gold", {"played": "4 Gold", "gained": "Province"}),
        ("Planner, 2 Copper, 2 Estate", {"played": "Planner"}),
        ("Gentry, 2 Smithy, 2 Estate", {"drew": "6 Copper"}),
        ("Gentry, 2 Copper, 2 Estate", {"drew": "3 Copper"}),
        ("Cellar, 2 Gold, 2 Copper", {"discarded": "", "gained": "Province"}),
        ("Cellar, Gold, 3 Estate", {"discarded": "3 Estate"}),
        ("Moneylender, 4 Estate", {"played": ""}),
        ("Chapel, 4 Silver", {"played": "4 Silver"}),
        ("Treasure Map, 4 Estate", {"played": ""}),
        ("Chapel, 3 Estate, Curse", {"trashed": "3 Estate, Curse"}),
        ("Smithy, Militia, 2 Gold, Estate", {"gained": "Province"}),
    ],
)
def test_the_hand_decides(hand, expected):
    scene(hand).check(**expected)


@pytest.mark.parametrize("hand", ["Butler, 2 Gold, 2 Estate", "Chapel, 2 Gold, 2 Copper"])
def test_late_in_the_game_a_province_comes_before_trashing(hand):
    scene(hand, left={"Province": 3}).check(trashed="", gained="Province")


def test_the_better_card_goes_back_on_top():
    scene("Sentry, Village", "play Sentry", top="Estate, Silver, Gold").check(coins=3)


def test_a_good_card_is_not_given_away():
    scene("Ambassador, 3 Silver, Gold").check(their_gained="")


def test_a_lone_map_is_kept_with_the_means_to_find_its_partner():
    played = scene(
        "2 Warehouse, Treasure Map, 2 Copper", top="Copper, 2 Estate, Treasure Map", rest="4 Copper"
    )
    played.check(trashed="2 Treasure Map")


def test_a_sifter_risks_no_province_on_a_rich_deck():
    scene("Cellar, 2 Gold, 2 Copper", rest="6 Gold, 4 Estate").check(discarded="")
    scene("Cellar, Gold, 3 Copper", rest="9 Gold, Estate").check(gained="Province")


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("Festival, Smithy, Bandit, 3 Copper", {"drew": "Gold", "coins": 8}),
        ("Cellar, Gold, Copper, 2 Estate", {"discarded": ""}),
        ("Festival, Council Room, 2 Gold", {"their_drew": "", "gained": "Province"}),
        ("Council Room, 3 Gold", {"their_drew": "", "gained": "Province"}),
        ("Council Room, 6 Gold", {"gained": "2 Province"}),
    ],
)
def test_with_the_whole_deck_drawn(hand, expected):
    scene(hand, rest="").check(**expected)


def test_what_the_turn_can_spare_is_put_back():
    scene("Patio, 3 Gold, Estate", top="Gold, 2 Estate").check(coins=9)


@pytest.mark.parametrize(
    ("hand", "curses", "discarded", "gained"),
    [
        ("5 Gold", 0, "", ""),
        ("3 Estate, 2 Gold", 10, "2 Estate", ""),
        ("Gold, Silver, 3 Copper", 10, "", "Curse"),
    ],
)
def test_a_victim_takes_the_lesser_harm(hand, curses, discarded, gained):
    victim = Player(hand, rules=MONEY, rest="20 Copper")
    played = scene("Jailer", other=victim, left={"Curse": curses, "Province": 8 if not gained else 1})
    played.check(their_discarded=discarded, their_gained=gained)


def test_a_card_is_named_by_what_the_deck_holds_and_not_by_its_order():
    plan = dm.Position([dm.Seat("3 Gold, Silver", hand="Well")])
    results = dm.simulate(MONEY, 400, seed=1, start=plan, turn_limit=1)
    drawn = [results.game(number).moments[0].played["Silver"] for number in range(40)]
    assert not any(drawn)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (s.either(s.draw(2), s.coins(2)), s.either([s.draw(1), s.draw(1)], s.repeat(2, s.coins(1)))),
        (s.either(s.coins(2), s.trash(2)), s.either(s.trash(2), s.coins(2))),
        ([s.draw(3), s.discard(1)], [s.reveal(3), s.move("revealed", "hand"), s.discard(1)]),
        ([s.coins(1), s.trash(up_to=1)], [s.either([], s.trash(1)), s.coins(1)]),
        ([s.draw(1), s.actions(2)], [s.actions(1), s.repeat(1, s.draw(1)), s.actions(1)]),
    ],
)
def test_two_ways_to_write_an_effect_play_alike(one, other):
    def decks(steps):
        dm.define_card("Twin", 3, "Action", steps)
        rules = "Province; Gold; Smithy if owned(Smithy) < 1; Twin if owned(Twin) < 2; Silver"
        return dm.simulate([rules, MONEY], 20_000, seed=1).match_points[0]

    first, second = decks(one), decks(other)
    assert abs(float(first) - float(second)) < 1.5 * first.margin


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("choose cards for Butler", {"drew": "2 Copper"}),
        ("choose card for Butler", {"drew": "2 Copper"}),
        ("choose 2 for Butler", {"coins": 4}),
        ("Choose  COINS for butlers if in_hand(Curse) > 1", {"coins": 4}),
        ("choose coins for Butler if in_hand(Curse) > 2", {"trashed": "2 Curse"}),
        ("never choose trash for Butler", {"trashed": ""}),
    ],
)
def test_a_rule_picks_an_option(rules, expected):
    scene("Butler, 2 Curse, 2 Copper", rules).check(**expected)


def test_a_rule_names_a_card():
    scene("Well", "name Estate", top="Copper").check(coins=0)
    scene("Well", "name Copper", top="Copper").check(coins=1)


@pytest.mark.parametrize(
    ("rules", "gained"), [("", ""), ("never react with Moat", "Curse"), ("react Moat if turn > 5", "Curse")]
)
def test_a_rule_decides_on_a_reaction(rules, gained):
    scene("Witch", other=Player("Moat", rules=rules)).check(their_gained=gained)


@pytest.mark.parametrize(
    "text",
    [
        "choose trash for Butler if turn < 9",
        "choose 2 for Gentry",
        "name Gold",
        "never react with Moat",
        "option take the win",
    ],
)
def test_the_new_rules_are_written_as_they_are_read(text):
    assert dm.Strategy(str(dm.Strategy(text))) == dm.Strategy(text) != dm.Strategy("")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("choose 4 for Butler", "3"), ("choose gain for Butler", "gain"), ("choose cards for Smithy", "Smithy")],
)
def test_an_option_that_the_card_lacks_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        dm.Strategy(text)
