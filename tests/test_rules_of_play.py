"""Mixed piles, payments, Reactions and the order of effects, played by hand."""

import pytest
from by_hand import check, next_turn, offered, seat, table

THRONE = "play Throne Room; choose {} to play twice"


def test_a_split_pile_sells_only_its_top_card():
    at = table("", kingdom="Emporium", coins=20, buys=9, phase="buy")
    for _ in range(5):
        assert "buy Emporium" not in at.moves
        at = at.after("buy Patrician")
    assert offered(at, "buy") & {"Patrician", "Emporium"} == {"Emporium"}


def test_a_returned_card_goes_on_top_of_its_split_pile():
    at = table("Patrician", kingdom="Way of the Horse", coins=9, buys=2, left={"Patrician/Emporium": 5})
    at = at.after("play Patrician by Way of the Horse")
    assert "buy Emporium" not in at.moves
    assert "buy Emporium" in at.after("buy Patrician").moves


def test_ambassador_gives_nothing_from_under_the_top_of_a_pile():
    check(table("Ambassador, Emporium").after("play Ambassador; pass"), 1, discard="")


def test_tower_waits_for_the_whole_of_a_split_pile():
    for size, points in {5: 0, 0: 2}.items():
        at = table(seat("Patrician, Emporium", ""), kingdom="Tower", left={"Patrician/Emporium": size})
        assert at.points[0] == points


def test_ruins_are_turned_up_one_at_a_time():
    at = table("Cultist").after("turn up Survivors; play Cultist; turn up Ruined Market")
    check(at, 1, discard="Survivors")
    assert {move for move in offered(at, "buy") if move not in ("Copper", "Curse")} == {"Ruined Market"}


def test_debt_bars_buying_until_it_is_repaid():
    at = table(seat("", debt=2), kingdom="Overlord, Travelling Fair", coins=5, phase="treasure")
    assert not offered(at, "buy") and not offered(at.after("repay 1"), "buy")
    check(at.after("repay 2; buy Overlord; repay 3"), debt=5, coins=0, buys=0)


def test_no_treasure_is_played_after_a_buy():
    assert not offered(table("2 Gold", buys=2).after("play Gold; buy Silver"), "play")


def test_a_potion_pays_for_one_card_and_does_not_keep():
    at = table("Potion, 2 Silver", kingdom="Scrying Pool", buys=2).after("play Potion; play 2 Silvers")
    assert "buy Scrying Pool" not in at.after("buy Scrying Pool").moves
    check(next_turn(at), potions=0)


@pytest.mark.parametrize("rules, late", [(2020, False), (2021, True)])
def test_coffers_may_be_spent_after_a_buy_from_2021(rules, late):
    at = table(seat("", coffers=4), buys=2, rules=rules).after("spend 3 Coffers; buy Silver")
    assert ("spend a Coffers" in check(at, coffers=1).moves) == late


def test_a_treasure_may_follow_coffers_from_2021():
    at = table(seat("Gold", coffers=1)).after("spend a Coffers")
    assert "play Gold" in at.moves


@pytest.mark.parametrize("rules", [2020, 2021, 2022])
def test_the_cavalry_lap_gains_one_coffers(rules):
    at = table(
        seat("", "", in_play="5 Merchant Guild", coffers=4), kingdom="Cavalry, Way of the Horse", rules=rules
    )
    lap = "spend 4 Coffers; buy Cavalry"
    at = at.after(lap, "play Cavalry by Way of the Horse")
    check(at.after(lap, "play Cavalry by Way of the Horse"), coffers=6, buys=1, actions=1)


def test_villa_keeps_coins_and_ends_peddlers_discount():
    at = table(seat("Workshop", in_play="3 Village"), kingdom="Villa, Peddler", coins=6).after("buy Villa")
    assert "gain Peddler" not in check(at, coins=2, phase="action").after("play Workshop").moves


def test_a_moat_drawn_during_an_attack_is_too_late():
    at = table("Bandit", seat(top="Moat, Gold")).after("play Bandit")
    check(at, 1, discard="Moat", trash="Gold")


def test_a_moat_answers_before_the_attacker_draws():
    at = table("Witch", "Moat").after("play Witch")
    assert set(check(at, hand="").moves) == {"seat 1: react with Moat", "seat 1: pass"}
    check(at.after("react with Moat"), 1, discard="")
    check(at.after("pass"), 1, discard="Curse")


def test_each_throned_attack_is_answered():
    at = table("Throne Room, Witch", "Moat").after(THRONE.format("Witch"))
    for answers in ("react with Moat; pass", "pass; react with Moat"):
        check(at.after(answers), 1, discard="Curse")


def test_an_attack_is_answered_even_if_it_will_not_attack():
    for card, how in [("Pirate Ship", ""), ("Witch", " by Way of the Horse")]:
        at = table(card, "Horse Traders", kingdom="Way of the Horse" * bool(how), auto=False)
        assert any("Horse Traders" in move for move in at.after(f"play {card}").moves)


@pytest.mark.parametrize("rules, move", [(2018, "play Overlord as Witch"), (2019, "play Overlord")])
def test_an_attack_played_through_overlord_is_answered(rules, move):
    at = table("Overlord", "Moat", kingdom="Witch", left={"Moat": 0}, rules=rules)
    check(at.after(move, "react with Moat"), 1, discard="")


def test_a_treasure_can_be_held_back_for_grand_market():
    at = table("2 Gold, Copper", kingdom="Grand Market").after("play 2 Golds")
    assert "buy Grand Market" in at.moves and "buy Grand Market" not in at.after("play Copper").moves


def test_effects_at_the_start_of_a_turn_come_in_any_order():
    at = table(seat("Estate", top="Curse", durations="Caravan", mat="Ratcatcher"))
    assert set(at.moves) == {"resolve Caravan", "call Ratcatcher"}
    check(at.after("call Ratcatcher"), trash="Estate", hand="Curse")
    check(at.after("resolve Caravan; call Ratcatcher; trash Curse"), hand="Estate")


def test_a_haven_returns_its_card_before_or_after_another_effect():
    at = table(seat("Haven, Gold", top="Duchy, 5 Estate", mat="Ratcatcher"))
    at = next_turn(at.after("pass; play Haven; save Gold for next turn"))
    assert "call Ratcatcher" in at.moves
    check(at, aside="Gold")


def test_mandarin_puts_treasures_back_in_any_order():
    at = table("Gold, Silver", kingdom="Mandarin").after("play all Treasures; buy Mandarin")
    check(at.after("put Gold on the deck"), top="Silver, Gold")
    check(at.after("put Silver on the deck"), top="Gold, Silver")


def test_the_old_highway_needs_to_stay_in_play_and_never_cheapens_an_event():
    at = table(seat("", in_play="Highway"), kingdom="Bonfire", coins=6, buys=2, rules=2021)
    check(at.after("buy Bonfire; trash Highway; buy Silver"), coins=0)


def test_a_card_with_no_pile_is_not_returned():
    at = table("Zombie Spy", kingdom="Way of the Horse").after("play Zombie Spy by Way of the Horse")
    check(at, in_play="Zombie Spy")
    at = table("Lurker, Trader", trash="Zombie Spy").after("play Lurker; gain Zombie Spy from the trash")
    check(at.after("react with Trader") if "react with Trader" in at.moves else at, discard="Zombie Spy")


def test_a_duration_trashed_from_play_still_acts():
    at = table("Wharf", kingdom="Bonfire", coins=3, rules=2021).after("play Wharf; buy Bonfire; trash Wharf")
    check(next_turn(at), hand="7 Duchy", trash="Wharf")


def test_a_fortress_robbed_by_rogue_goes_to_its_owners_hand():
    check(table("Rogue", seat("", top="Fortress, Estate")).after("play Rogue"), 1, hand="Fortress")


def test_raze_reads_the_cost_of_an_overlord_that_it_was():
    at = table("Overlord", kingdom="Raze", rules=2018).after("play Overlord as Raze; trash Overlord")
    check(at, hand="", trash="Overlord")


def test_the_first_overlord_chooses_afresh_once_it_has_left_play():
    at = table("King's Court, Overlord", kingdom="Mining Village, Lurker", rules=2018)
    at = at.after("play King's Court; choose Overlord to play 3 times; resolve Overlord as Mining Village")
    at = at.after("trash Overlord; resolve Overlord as Lurker; gain Overlord from the trash")
    check(at, discard="Overlord", coins=2)


def test_ambassador_returns_ruins_to_the_top_of_their_pile():
    at = table("Ambassador, Survivors", kingdom="Cultist").after("turn up Ruined Market; play Ambassador")
    at = check(at.after("return Survivors to its pile"), 1, discard="Survivors")
    assert "buy Ruined Market" in at.moves


def test_tower_counts_ruins_but_not_horses():
    at = table(seat("Survivors, 2 Horse", ""), kingdom="Tower, Cultist", left={"Ruins": 0, "Horse": 0})
    assert at.points[0] == 1


def test_travelling_fair_and_watchtower_move_a_card_once():
    at = table("Watchtower", kingdom="Travelling Fair", coins=5).after("buy Travelling Fair; buy Silver")
    at = at.after("put Silver on the deck with Travelling Fair")
    assert not offered(check(at, top="Silver"), "trash")
