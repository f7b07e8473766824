"""The options that plan the end of a game, against worked examples and a brute force played by hand."""

from collections import Counter
from functools import cache
from random import Random

import dominion_math as dm
import pytest
from dominion_math.engine.state import Phase, Stop
from scenes import Scene

MONEY = "Province; Duchy; Gold; Silver"
AVOID, PENULTIMATE, TAKE = "option avoid losing buy", "option penultimate province", "option take the win"
TWO_GONE = {"Curse": 0, "Moat": 0}


def ending(hand, left, behind=0, coins=0, buys=1, actions=1, draw="", theirs="5 Copper", seat=0, **mine):
    """The mover trails by `behind` tokens. Seat 0 has had the extra turn, and so loses a tie."""
    me = dm.Seat(draw, hand=hand, tokens=max(-behind, 0), **mine)
    other = dm.Seat(theirs, tokens=max(behind, 0), hand="") if isinstance(theirs, str) else theirs
    seats = [other, me] if seat else [me, other]
    return dm.Position(seats, left=left, to_move=seat, coins=coins, buys=buys, actions=actions)


def turn(position, rules, games=1):
    """The mover's turn, and the share of games that they have won outright by its end."""
    lineup = [rules if seat == position.to_move else "" for seat in range(len(position.seats))]
    results = dm.simulate(lineup, games, seed=1, start=position, turn_limit=2, threads=1)
    played = [results.game(number) for number in range(games)]
    wins = sum(len(game.moments) == 1 and game.match_points[position.to_move] == 1 for game in played)
    return played[0].moments[0], wins / games


def gained(position, rules):
    return turn(position, rules)[0].gained


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("option", [AVOID, TAKE])
def test_an_estate_makes_the_last_province_win(option, seat):
    position = ending("", {"Province": 1}, behind=6, coins=10, buys=2, seat=seat)
    assert gained(position, f"{MONEY}; {option}") == dm.Deck("Province, Estate")


def test_the_last_province_waits_unless_the_turn_can_share_the_win():
    for seat, bought in [(0, "2 Duchy"), (1, "Province, Estate")]:
        position = ending("", {"Province": 1}, behind=7, coins=10, buys=2, seat=seat)
        assert gained(position, f"{MONEY}; {AVOID}") == dm.Deck(bought)


@pytest.mark.parametrize(
    ("coins", "buys", "behind", "bought"),
    [
        (17, 2, 2, "2 Province"),
        (13, 2, 2, "Province, Duchy"),  # then the last Province would not catch up
        (10, 2, 5, "2 Duchy"),
        (10, 1, 5, "Province"),
        (8, 1, 2, "Duchy"),
    ],
)
def test_the_penultimate_province_is_judged_with_the_other_buys(coins, buys, behind, bought):
    position = ending("", {"Province": 2}, behind, coins, buys)
    assert gained(position, f"{MONEY}; {PENULTIMATE}") == dm.Deck(bought)


def test_province_is_a_lesser_card_than_colony():
    for behind, bought in [(5, "Province"), (7, "Colony")]:
        position = ending("", {"Colony": 2}, behind, coins=11)
        assert gained(position, f"Colony; {MONEY}; {PENULTIMATE}") == dm.Deck(bought)


@pytest.mark.parametrize(
    ("position", "gains"),
    [
        (ending("Workshop", {**TWO_GONE, "Village": 1}, -1), "Village"),
        (ending("Workshop, 3 Copper", {**TWO_GONE, "Village": 2}, -1), "2 Village"),
        (ending("Remodel, Province", {"Province": 1}, 5), "Province"),
        (ending("Throne Room, Remodel, 2 Gold", {"Province": 2}, 11), "2 Province"),
        (ending("Village, Remodel, Gold", {"Province": 1}, 5, draw="3 Estate, 3 Curse"), "Province"),
        (ending("Artisan, Estate, 2 Gold", {"Province": 1}, 6), "Silver, Province"),
        (ending("Highway, Workshop", {**TWO_GONE, "Duchy": 1}, 2), "Duchy"),
        (ending("Witch", {"Moat": 0, "Village": 0, "Curse": 1}), ""),
        (ending("Militia, Smithy, 2 Gold", {"Province": 1}, draw="9 Copper", theirs="Moat"), "Province"),
        (ending("Smithy, Woodcutter", {"Province": 1}, draw="2 Gold, Silver"), "Province"),
        (ending("", {"Province": 1}, coins=5, coffers=5, debt=2), "Province"),
        (ending("", {**TWO_GONE, "Forum": 2}, -1, coins=10), "2 Forum"),
        (ending("", {**TWO_GONE, "Copper": 2, "Cache": 9}, -1, coins=5), "Cache, 2 Copper"),
        (ending("", {**TWO_GONE, "Overlord": 1}, 0, coins=2, buys=2), "Estate, Overlord"),
        (ending("3 Duke", {**TWO_GONE, "Duchy": 1}, 5, coins=5), "Duchy"),
    ],
)
def test_a_sure_win_is_taken(position, gains):
    moment, won = turn(position, TAKE)
    assert (moment.gained, won) == (dm.Deck(gains), 1)


@pytest.mark.parametrize(
    "position",
    [
        ending("Village, Workshop, Silver", {**TWO_GONE, "Market": 1, "Cellar": 9}, 9, draw="8 Gold, Curse"),
        ending("Village, Workshop", {**TWO_GONE, "Cellar": 2}, -1, draw="8 Gold, Copper"),
        ending("Village, Remodel", {**TWO_GONE, "Cellar": 1}, 6, draw="8 Copper, Province"),
        ending("Witch, Silver", {"Cellar": 1, "Village": 0, "Curse": 1}, theirs="Moat, 9 Copper"),
        ending("Mountebank", {"Cellar": 1, "Village": 0, "Curse": 1}, -1, theirs="Curse, 9 Copper"),
        ending("Tournament, Copper", {**TWO_GONE, "Cellar": 1}, -7, theirs="Province, 9 Copper"),
    ],
)
def test_a_win_that_luck_could_spoil_is_not_counted_on(position):
    """These rules play nothing, so any card played was played for the sake of a win."""
    idle = "; ".join(f"never play {one}" for one in position.seats[0].hand if "Action" in one.types)
    assert all("Action" not in one.types for one in turn(position, f"{idle}; {TAKE}")[0].played)


def test_alone_the_goal_is_taken_when_it_is_in_reach():
    position = dm.Position([dm.Seat("3 Province", hand="Remodel, Gold")], coins=0)
    assert dm.simulate(TAKE, 1, seed=1, start=position, turn_limit=1).unfinished == 0


def test_a_search_leaves_no_trace():
    rules = "Province; Duchy if gains_to_end < 5; Festival; Smithy if owned(Smithy) < 3; Village; Silver"
    plain, keen = (dm.simulate([text, rules], 20, seed=1) for text in (rules, f"{rules}; {TAKE}"))
    for number in range(20):
        before, after = ([m.text for m in results.game(number).moments] for results in (plain, keen))
        assert after[:-1] == before[: len(after) - 1]


def sure(position):
    """Whether the mover can win this turn whatever is drawn, by trying every move on the by-hand driver."""
    dealer, seat = dm.Table(position)._dealer, position.to_move

    @cache
    def wins(state):
        if state.stop == Stop.OVER:
            dealer.open(state)
            return dealer.winners[0] == 1 << seat
        if state.turn != seat:
            return False
        if state.phase == Phase.END:
            return wins(next(dealer._moves(state, None))[1])
        mine = state.stop >= Stop.BUY and state.seat == seat
        return (any if mine else all)(wins(after) for _, after in dealer._moves(state, None))

    return wins(dealer.start)


def random_ending(rng, actions, draws):
    board = ["Estate", "Duchy", "Curse", "Village", "Workshop"] + ["Gardens"] * (rng.random() < 0.3)
    low = rng.sample(board, 4)
    hand = rng.choices(actions, k=rng.randint(draws > 0, 2))
    left = dict.fromkeys([*board, *hand], 8) | {one: rng.choice([0, 0, 1, 1, 2]) for one in low[:2]}
    left |= {low[2]: rng.randint(1, 2), low[3]: rng.randint(1, 3), "Province": rng.randint(1, 3)}
    hand += rng.choices(["Gold", "Estate", "Province"], k=2)
    draw = rng.choices(["Copper", "Gold", "Gold", "Estate"], k=rng.randint(0, draws))
    players = rng.choice([2, 2, 3])
    seat, score = rng.randrange(players), 12 + sum(dm.card(one).points.plus for one in hand + draw)
    theirs = rng.choices(["Copper", "Silver", "Curse", "Moat"], k=draws)
    seats = [dm.Seat(theirs[2:], hand=theirs[:2], tokens=score + rng.randint(-3, 7)) for _ in range(players)]
    seats[seat] = dm.Seat(draw, hand=hand, tokens=12, coffers=rng.choice([0, 0, 0, 1]))
    counts = {"coins": rng.randint(0, 6), "buys": rng.randint(1, 2), "actions": rng.randint(1, 2)}
    return dm.Position(seats, left=left, to_move=seat, **counts)


GAINERS = ["Workshop", "Remodel", "Festival", "Throne Room", "Ironworks", "Baron", "Monument", "Artisan"]
DRAWERS = ["Smithy", "Village", "Market", "Cellar", "Witch", "Militia", "Bandit", "Mountebank", "Workshop"]


def claimed(position):
    """Whether a player who otherwise does nothing goes for the win, which must then come every time."""
    hand = position.seats[position.to_move].hand
    idle = "".join(f"never play {one}; " for one in hand if "Action" in one.types)
    moment, won = turn(position, idle + TAKE, 1)
    tried = bool(won or moment.gained or any("Action" in one.types for one in moment.played))
    assert not tried or turn(position, idle + TAKE, 6)[1] == 1, position
    return tried


def test_random_endings_are_won_just_when_brute_force_wins_them():
    rng = Random(1)
    positions = [random_ending(rng, GAINERS, 0) for _ in range(80)]
    expected = [sure(position) for position in positions]
    assert [turn(position, f"{MONEY}; {TAKE}")[1] for position in positions] == expected
    assert 10 < sum(expected) < 60


def test_with_draws_and_attacks_only_sure_wins_are_claimed_and_most_are():
    rng = Random(1)
    positions = [random_ending(rng, DRAWERS, 4) for _ in range(80)]
    verdicts = Counter((claimed(position), sure(position)) for position in positions)
    assert verdicts[True, False] == 0
    assert verdicts[True, True] > 2 * verdicts[False, True]


PRIZES = ["Bag of Gold", "Diadem", "Followers", "Princess", "Trusty Steed"]


@pytest.mark.parametrize(
    ("gone", "may_pass"), [([], False), (PRIZES[1:], False), (PRIZES, True), (["Duchy"], True)]
)
def test_tournament_may_choose_an_empty_pile(gone, may_pass):
    table = dm.Table(ending("Tournament, Province", dict.fromkeys(gone, 0)))
    assert ("pass" in table.after("play Tournament", "discard Province").moves) == may_pass


def test_a_bot_declines_a_duchy_that_would_lose_the_game():
    left = dict.fromkeys(PRIZES, 0) | TWO_GONE | {"Duchy": 1}
    Scene("Tournament, Province", rules=f"discard Province; Duchy; {AVOID}", rest="", left=left).check(
        gained=""
    )
