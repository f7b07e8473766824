"""The hard pairings of cards, played by hand. The expected outcomes come from the rules and their FAQs."""

import pytest
from by_hand import check, left, next_turn, offered, seat, table

BUY = "start the Buy phase"
THRONE = "play Throne Room; choose {} to play twice"
COURT = "play King's Court; choose {} to play 3 times"


@pytest.mark.parametrize(
    "card, moves, plays",
    [
        ("Throne Room", THRONE.format("Wharf"), 2),
        ("King's Court", COURT.format("Wharf"), 3),
        ("Crown", "play Crown; choose Wharf to play twice", 2),
    ],
)
def test_a_card_that_replays_a_duration_stays_out_with_it(card, moves, plays):
    at = table(f"{card}, Wharf").after(moves, "end the turn")
    at = check(at, durations=f"{card}, Wharf").after("end the turn")
    check(at, hand=f"{5 + 2 * plays} Duchy", buys=1 + plays)
    check(at.after("end the turn"), durations="")


def test_a_carriage_that_replays_a_duration_stays_out_with_it():
    at = table(seat("Wharf", mat="Royal Carriage")).after("play Wharf; call Royal Carriage; play Wharf again")
    at = check(at.after("end the turn"), durations="Royal Carriage, Wharf")
    check(at.after("end the turn"), hand="9 Duchy", buys=3)


def test_only_the_throne_room_that_played_the_duration_stays():
    at = table("2 Throne Room, Wharf, Caravan").after(THRONE.format("Throne Room"))
    at = at.after("choose Wharf to play twice; choose Caravan to play twice; end the turn")
    check(at, durations="Throne Room, Wharf, Caravan")


def test_a_duration_played_as_a_horse_does_not_come_back():
    at = table("Wharf", kingdom="Way of the Horse").after("play Wharf by Way of the Horse")
    assert left(at, "Wharf") == 11
    check(next_turn(at), hand="5 Duchy", buys=1)


def test_each_throned_play_chooses_its_own_way():
    at = table("Throne Room, Smithy", kingdom="Way of the Horse").after(THRONE.format("Smithy"))
    at = at.after("resolve Smithy by Way of the Horse; resolve Smithy")
    check(at, hand="5 Duchy", in_play="Throne Room", actions=1)


def test_crown_doubles_a_crown_in_either_phase():
    at = table("2 Crown, Gold, Silver").after(BUY, "play Crown; choose Crown to play twice")
    check(at.after("choose Gold to play twice; choose Silver to play twice"), coins=10)
    at = table("2 Crown, Gold, Smithy").after("play Crown; choose Crown to play twice")
    assert offered(at, "choose") == {"Smithy to play twice"}


def test_two_carriages_replay_one_action():
    at = table(seat("Woodcutter", mat="2 Royal Carriage")).after("play Woodcutter")
    check(at.after(["call Royal Carriage; play Woodcutter again"] * 2), coins=6, mat="")


@pytest.mark.parametrize("card", ["Horse", "Ratcatcher", "Royal Carriage"])
def test_a_carriage_cannot_be_called_for_a_card_that_has_left_play(card):
    assert not offered(table(seat(card, mat="Royal Carriage")).after(f"play {card}"), "call")


def test_a_carriage_is_not_called_for_a_treasure():
    assert not offered(table(seat("Gold", mat="Royal Carriage")).after("play Gold"), "call")


def test_a_carriage_replays_a_crown_in_the_buy_phase():
    at = table(seat("Crown, 2 Gold", mat="Royal Carriage")).after(
        BUY, "play Crown; choose Gold to play twice"
    )
    check(at.after("call Royal Carriage; play Crown again; choose Gold to play twice"), coins=12)


def test_a_card_that_has_moved_cannot_move_again():
    at = table("King's Court, Mining Village").after(COURT.format("Mining Village"), "trash Mining Village")
    check(at, coins=2, actions=6, trash="Mining Village")
    check(table("Throne Room, Ratcatcher").after(THRONE.format("Ratcatcher")), mat="Ratcatcher", actions=2)


def test_a_throned_card_does_not_move_its_twin():
    at = table(seat("Throne Room, Mining Village", in_play="Mining Village"))
    check(at.after(THRONE.format("Mining Village"), "trash Mining Village"), coins=2, phase="treasure")


def test_empty_piles_give_nothing():
    check(table("Cavalry", left={"Horse": 1}).after("play Cavalry"), discard="Horse")
    at = table("Trader, Estate", left={"Silver": 1}).after("play Trader")
    check(at, discard="Silver", trash="Estate")


def test_watchtower_moves_a_villa_first_and_the_rest_still_happens():
    at = table("Watchtower", kingdom="Villa", coins=4, actions=0).after("buy Villa")
    check(at.after("trash Villa with Watchtower"), trash="Villa", actions=1, phase="action")
    check(at.after("put Villa on the deck with Watchtower"), top="Villa", hand="Watchtower")


def test_watchtower_loses_track_of_a_villa_in_hand():
    at = table("Watchtower", kingdom="Villa", coins=4, actions=0).after(
        "buy Villa; take Villa into hand with Villa"
    )
    assert not offered(at, "trash")
    check(at, hand="Watchtower, Villa")


def test_a_cavalry_put_on_the_deck_draws_itself():
    at = table("Watchtower", kingdom="Cavalry", coins=4).after("buy Cavalry")
    check(at.after("put Cavalry on the deck with Watchtower"), hand="Watchtower, Cavalry, Duchy", buys=1)


def test_a_watchtower_drawn_by_cavalry_can_react_to_it():
    at = table(seat("", top="Watchtower"), kingdom="Cavalry", coins=4).after("buy Cavalry")
    check(at.after("trash Cavalry with Watchtower"), trash="Cavalry")


def test_a_gained_card_that_is_shuffled_is_lost_track_of():
    at = table(seat("Watchtower", ""), kingdom="Cavalry", coins=4).after("buy Cavalry; resolve Cavalry")
    assert not offered(at, "trash")
    check(at, hand="Watchtower, Cavalry")


def test_a_trashed_fortress_goes_to_hand():
    at = table("Watchtower", kingdom="Fortress", coins=4).after(
        "buy Fortress; trash Fortress with Watchtower"
    )
    check(at, hand="Watchtower, Fortress", trash="")
    at = table("Lurker", kingdom="Fortress").after("play Lurker; trash Fortress from the Supply")
    assert left(check(at, hand="Fortress", trash=""), "Fortress") == 9
    at = table(seat("", in_play="Fortress"), kingdom="Bonfire", coins=3, rules=2021)
    check(at.after("buy Bonfire; trash Fortress"), hand="Fortress", in_play="")


def test_chapel_trashes_a_fortress_only_once():
    at = table("Chapel, Fortress, Estate").after("play Chapel; trash Fortress")
    assert offered(at, "trash") == {"Estate from hand"}


def test_the_old_trader_prevents_a_gain_and_the_new_one_undoes_it():
    old = table("Trader", kingdom="Cache", coins=5, rules=2019).after("buy Cache; react with Trader")
    assert left(check(old, discard="Silver"), "Cache") == 10
    new = table("Trader", kingdom="Cache", coins=5).after("buy Cache; react with Trader; pass; pass")
    assert left(check(new, discard="Silver, 2 Copper"), "Cache") == 10


@pytest.mark.parametrize("rules, discard", [(2019, ""), (2020, "Curse")])
def test_trader_with_no_silvers_left(rules, discard):
    at = table("Witch", "Trader", left={"Silver": 0}, rules=rules).after("play Witch; react with Trader")
    check(at, 1, discard=discard)


@pytest.mark.parametrize("rules, actions, coins", [(2019, 0, 0), (2020, 1, 0)])
def test_ironworks_rewards_only_a_card_that_was_gained(rules, actions, coins):
    at = table("Ironworks, Trader", rules=rules).after("play Ironworks; gain Ironworks; react with Trader")
    check(at, discard="Silver", actions=actions, coins=coins)


def test_the_first_overlord_is_the_card_until_it_leaves_play():
    at = table("Overlord", kingdom="Mining Village", rules=2018)
    check(at.after("play Overlord as Mining Village; trash Overlord"), trash="Overlord", coins=2)
    at = table("Overlord", kingdom="Wharf", rules=2018).after("play Overlord as Wharf")
    check(next_turn(at), hand="7 Duchy", buys=2)


def test_a_throned_first_overlord_stays_the_same_card():
    at = table("Throne Room, Overlord", kingdom="Smithy, Village", rules=2018)
    check(at.after(THRONE.format("Overlord"), "resolve Overlord as Smithy"), hand="6 Duchy", phase="treasure")


def test_the_first_overlord_as_crown_is_a_treasure_to_mandarin():
    at = table("Overlord", kingdom="Crown, Mandarin", coins=5, rules=2018)
    check(at.after("play Overlord as Crown; buy Mandarin"), top="Overlord", in_play="")


def test_the_later_overlords_leave_the_card_in_the_supply():
    at = table("Overlord", kingdom="Mining Village", rules=2019).after("play Overlord")
    assert left(check(at, actions=2, coins=0, phase="treasure"), "Mining Village") == 10
    at = table("Overlord", kingdom="Wharf, Smithy, Village, Artisan", rules=2024).after("play Overlord")
    check(at.after("play Wharf from the Supply; end the turn"), durations="Overlord")
    at = table("Overlord", kingdom="Wharf, Smithy, Village, Artisan", rules=2025).after("play Overlord")
    assert offered(at, "play") == {"Smithy from the Supply", "Village from the Supply"}


def test_overlord_reaches_only_the_tops_of_supply_piles():
    at = table("Overlord", kingdom="Patrician, Cavalry, Smithy, Scrying Pool", left={"Smithy": 0})
    assert offered(at.after("play Overlord"), "play") == {
        f"{x} from the Supply" for x in ("Patrician", "Cavalry")
    }


def test_necromancer_turns_a_card_face_down_for_the_turn():
    at = table(seat("2 Necromancer", top="Duchy, 5 Necromancer"), trash="Village, Wharf")
    at = at.after("play Necromancer; play Village from the trash; play Necromancer")
    zombies = {f"Zombie {name} from the trash" for name in ("Apprentice", "Mason", "Spy")}
    assert offered(at, "play") == zombies
    at = next_turn(at.after("play Zombie Apprentice from the trash")).after("play Necromancer")
    assert offered(at, "play") == zombies | {"Village from the trash"}


def test_a_card_played_from_the_trash_stays_there():
    at = table("Necromancer", trash="Horse").after("play Necromancer; play Horse from the trash")
    assert at.position.trash["Horse"] == 1
    assert left(check(at, hand="2 Duchy"), "Horse") == 30


def test_scrying_pool_draws_through_the_first_card_that_is_no_action():
    at = table(seat("Scrying Pool", top="Crown, Moat, Estate, Smithy"), seat(top="Gold"))
    at = check(at.after("play Scrying Pool; pass; discard Gold"), hand="Crown, Moat, Estate", top="Smithy")
    check(at, 1, discard="Gold")
    at = table(seat("Scrying Pool", "Moat", discard="Moat"), seat("", ""))
    check(at.after("play Scrying Pool; pass"), hand="2 Moat")


def test_rogue_ignores_costs_with_debt_or_potions():
    at = table("Rogue", seat(top="Overlord, Scrying Pool"), trash="Overlord, Scrying Pool").after(
        "play Rogue"
    )
    check(check(at, discard=""), 1, discard="Overlord, Scrying Pool")


def test_rogue_reads_reduced_costs():
    at = table(seat("Rogue", in_play="2 Highway"), trash="Silver, Smithy, Duchy, Province").after(
        "play Rogue"
    )
    assert offered(at, "gain") == {"Duchy from the trash", "Province from the trash"}


def test_rogues_victim_chooses():
    at = table("Rogue", seat(top="Silver, Gold")).after("play Rogue")
    assert set(at.moves) == {"seat 1: trash Silver", "seat 1: trash Gold"}


def test_remodel_keeps_the_debt_and_potion_of_a_cost():
    at = table("Remodel, Overlord", kingdom="Scrying Pool").after("play Remodel")
    assert offered(at, "gain") == {"Copper", "Curse", "Estate", "Overlord"}
    check(at.after("gain Overlord"), debt=0)
    at = table("Remodel, Scrying Pool", kingdom="Overlord").after("play Remodel")
    assert {"Scrying Pool", "Remodel"} <= offered(at, "gain") and "gain Overlord" not in at.moves


def test_ambassador_returns_up_to_two_and_deals_in_turn_order():
    at = table("Ambassador, 3 Curse", "", "", left={"Curse": 0}).after("play Ambassador")
    one = at.after("return Curse to its pile; pass")
    check(check(one, 1, discard="Curse"), 2, discard="")
    check(check(at.after("return 2 Curses to its pile"), hand="Curse"), 2, discard="Curse")
    check(table("Ambassador, Curse").after("play Ambassador; pass"), 1, discard="Curse")


def test_ambassador_does_nothing_with_a_card_from_outside_the_supply():
    at = table("Ambassador, Horse").after("play Ambassador")
    check(check(at, hand="Horse", phase="treasure"), 1, discard="")


def test_masquerade_passes_left_and_is_no_attack():
    at = table(seat("Masquerade", "2 Copper"), "Moat", "Gold").after("play Masquerade; pass")
    for who, hand in enumerate(["Copper, Gold", "Copper", "Moat"]):
        check(at, who, hand=hand)


def test_masquerade_skips_an_empty_hand():
    at = table(seat("Masquerade", "2 Copper"), "", "Gold").after("play Masquerade; pass")
    for who, hand in enumerate(["Copper, Gold", "", "Copper"]):
        check(at, who, hand=hand)
    check(table(seat("Masquerade", "2 Copper"), "").after("play Masquerade; pass"), hand="2 Copper")


def pirates(at):
    return next(move for move in at.moves if "trash" in move), next(m for m in at.moves if "trash" not in m)


@pytest.mark.parametrize("top, tokens", [("Gold", 3), ("Estate", 2)])
def test_pirate_ship_takes_one_token_however_many_it_robs(top, tokens):
    at = table(seat("2 Pirate Ship", marks={"Pirate Ship": 2}), seat(top=top), seat(top=top), actions=2)
    at = at.after("play Pirate Ship")
    attack, collect = pirates(at)
    at = check(at.after(attack, "play Pirate Ship", collect), coins=tokens, coffers=0)
    assert [n for _, n in at.position.seats[0].marks] == [tokens]


def test_ferry_cheapens_one_pile_on_its_owners_turns():
    at = table("", "Gold", kingdom="Ferry, Market, Witch", coins=9, buys=3).after("buy Ferry; choose Market")
    check(at.after("buy Market"), coins=3)
    assert offered(at.after("buy Ferry; choose Witch"), "buy") & {"Market", "Witch"} == {"Witch"}
    assert "buy Market" not in at.after("end the turn; play Gold").moves


def test_ferry_may_go_on_an_empty_pile():
    at = table("", kingdom="Ferry, Moat, Village", coins=3, left={"Villa": 0})
    assert "choose Villa" in at.after("buy Ferry").moves


def test_ferry_covers_both_halves_of_a_split_pile():
    at = table("", kingdom="Ferry, Smithy", coins=6, buys=3, left={"Patrician/Emporium": 6})
    at = at.after("buy Ferry")
    check(at.after("choose Patrician; buy Patrician; buy Emporium"), coins=0)
