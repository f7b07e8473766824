"""Steps that no built-in card uses, tested by making real cards from them under other names."""

import dominion_math as dm
import pytest
from by_hand import check, forget_new_cards, next_turn, offered, seat, table
from dominion_math import steps as s
from dominion_math.loops.steps import gain_from_trash, to_mat
from scenes import Player, Scene

CANTRIP = [s.draw(1), s.actions(1)]


@pytest.fixture(autouse=True)
def _own_cards(monkeypatch):
    forget_new_cards(monkeypatch)


def test_tunnel():
    dm.define_card(
        "Burrow", 3, "Victory Reaction", s.on("discard", s.gain("Gold"), during="this", optional=True)
    )
    at = table("Militia", "Burrow, 3 Copper").after("play Militia; discard Burrow; gain Gold with Burrow")
    check(at, 1, discard="Burrow, Gold")
    check(
        table("Sea Hag", seat(top="Burrow")).after("play Sea Hag; gain Gold with Burrow"),
        1,
        discard="Burrow, Gold",
    )
    check(table("Burrow").after("end the turn"), discard="Burrow", to_move=1)


def test_tunnel_ignores_a_gain_and_chancellor():
    dm.define_card("Burrow", 3, "Victory Reaction", s.on("discard", s.gain("Gold"), during="this"))
    Scene("Chancellor, Copper", rest="5 Burrow", rules="Burrow").check(gained="Burrow")


def test_lighthouse():
    shield = s.on("play", s.block(), only="Attack", whose="others", during="until next turn")
    dm.define_card(
        "Beacon", 2, "Action Duration", [s.actions(1), s.coins(1), s.next_turn(s.coins(1)), shield]
    )
    at = table("Beacon", seat("Witch", "20 Witch")).after("play Beacon; end the turn; play Witch")
    at = check(check(at, discard="").after("end the turn"), coins=1)
    assert at.after("end the turn; play Witch").position.seats[0].deck["Curse"] == 1


def test_hireling():
    dm.define_card("Retainer", 6, "Action Duration", s.on("turn start", s.draw(1), during="game"))
    at = table(seat("Throne Room, Retainer", "40 Duchy")).after(
        "play Throne Room; choose Retainer to play twice"
    )
    for _ in range(3):
        at = check(next_turn(at), hand="7 Duchy", in_play="Throne Room, Retainer")
    check(next_turn(dm.Table(at.position)), hand="7 Duchy", in_play="Throne Room, Retainer")


def test_goons():
    steps = [s.buys(1), s.coins(2), s.attack(s.discard(s.in_hand() - 3))]
    dm.define_card("Thugs", 6, "Action Attack", [steps, s.on("buy", s.points(1), during="in play")])
    at = table("2 Thugs", actions=2, kingdom="Travelling Fair").after("play 2 Thugs")
    check(at.after("buy 2 Coppers; buy Travelling Fair"), tokens=4)
    Scene("Throne Room, Thugs", rules="Copper").check(tokens=3)


def test_monkey():
    watch = s.on("gain", s.draw(1), whose="others", during="until next turn")
    dm.define_card("Ape", 3, "Action Duration", [watch, s.next_turn(s.draw(1))])
    at = table("Ape").after("play Ape; buy Copper; end the turn; buy Copper")
    at = check(check(at, hand="6 Duchy").after("end the turn"), hand="7 Duchy")
    check(at.after("end the turn; buy Copper"), hand="5 Duchy", durations="")


def test_a_trigger_for_anyone():
    dm.define_card("Toll", 3, "Action", s.on("gain", s.coins(1), whose="anyone"))
    check(table("Toll, Witch", actions=2).after("play Toll; play Witch; buy Copper"), coins=2)


def test_an_optional_trigger_that_happens_once_waits_until_it_is_used():
    stow = s.on("gain", s.topdeck(source="it"), only="Treasure", optional=True, once=True)
    dm.define_card("Porter", 2, "Action", [s.buys(3), stow])
    at = table("Porter").after("play Porter; buy Curse; buy Copper; pass; buy Copper")
    at = at.after("put Copper on the deck with Porter; buy Copper")
    check(at, top="Copper", discard="Curse, 2 Copper", buys=0)
    assert at.moves == ("end the turn",)


def test_herbalist():
    keep = s.on("cleanup", s.topdeck(up_to=1, source="in play", only="Treasure"), once=True)
    dm.define_card("Botanist", 2, "Action", [s.buys(1), s.coins(1), keep])
    at = table("Botanist, 2 Gold").after("play Botanist; play all Treasures; end the turn")
    check(at.after("put Gold on the deck"), hand="Gold, 4 Duchy", discard="Botanist, Gold")


def test_the_buy_phase_ends_before_cleanup_starts():
    dm.define_card("Tally", 2, "Action", [s.after_buying(s.coffers(1)), s.on("cleanup", s.gain(up_to=2))])
    check(table("Tally").after("play Tally; end the turn"), coffers=1)


def test_a_trigger_at_each_shuffle():
    dm.define_card("Scribe", 3, "Action", [s.on("shuffle", s.points(1)), s.draw(3)])
    check(table(seat("Scribe", "3 Copper", discard="Gold")).after("play Scribe"), tokens=0)
    check(
        table(seat("Scribe", "2 Copper", discard="2 Gold")).after("play Scribe"),
        tokens=1,
        hand="2 Copper, Gold",
    )
    Scene("Scribe", rest="4 Copper").check(tokens=1)


def test_a_trigger_at_the_end_of_the_turn_follows_the_new_hand():
    dm.define_card("Squirrel", 3, "Action", s.on("turn end", s.draw(2), s.points(s.in_hand())))
    at = table("Squirrel").after("play Squirrel; end the turn")
    check(at, hand="7 Duchy", tokens=7, discard="Squirrel")
    Scene("Squirrel").check(hand="7 Duchy", tokens=7)


def test_arena_is_heard_in_each_buy_phase():
    bout = [s.discard(up_to=1, only="Action"), s.when(s.MOVED, s.points(2))]
    dm.define_card("Ring", 0, "Landmark", s.on("buy phase start", bout, during="always"))
    at = table("2 Moat", kingdom="Ring, Villa", coins=4).after("start the Buy phase; discard Moat")
    check(at.after("buy Villa; start the Buy phase; discard Moat"), tokens=4)


def test_horn_of_plenty():
    spent = s.when(s.that("Victory"), s.trash(source="play"))
    dm.define_card("Cornet", 5, "Treasure", [s.gain(up_to=s.different(s.in_play())), spent])
    at = table(seat("Cornet", in_play="3 Copper, Silver")).after("play Cornet")
    assert offered(at, "gain") == {"Copper", "Curse", "Estate", "Silver"}
    check(check(at.after("gain Estate"), trash="Cornet"), discard="Estate")
    check(at.after("gain Silver"), trash="")


@pytest.mark.parametrize("deck, points", [("9 Copper, Silver, Gold", 0), ("Copper, Silver, Gold, Moat", 2)])
def test_fairgrounds(deck, points):
    dm.define_card("Showground", 6, "Victory", points=s.different(s.owned()) // 5)
    assert table(seat("2 Showground", deck)).points[0] == points


def test_fairgrounds_scores_two_for_each_full_five():
    dm.define_card("Showground", 6, "Victory", points=s.different(s.owned()) // 5 * 2)
    assert (
        table(seat("Showground", "Copper, Silver, Gold, Moat, Smithy, Cellar, Chapel, Mine")).points[0] == 2
    )


def test_upgrade():
    dm.define_card("Refit", 5, "Action", [CANTRIP, s.trash(1), s.when(s.MOVED, s.gain(exactly=s.COST + 1))])
    at = table("Refit, Copper, Estate, Overlord, Scrying Pool", kingdom="Village").after("play Refit")
    assert offered(at.after("trash Estate"), "gain") == {"Silver", "Village"}
    for card in ("Copper", "Overlord", "Scrying Pool"):
        check(at.after(f"trash {card}"), discard="", trash=card)


def test_wishing_well():
    wish = [s.choose(), s.reveal(1), s.move("revealed", "hand", only=s.cards(like="chosen"))]
    dm.define_card("Fountain", 3, "Action", [CANTRIP, wish, s.topdeck(source="revealed")])
    at = table(seat("Fountain", top="Estate, Gold")).after("play Fountain")
    check(at.after("choose Gold"), hand="Estate, Gold")
    check(at.after("choose Silver"), hand="Estate", top="Gold")


def test_training():
    drill = s.on("play", s.coins(1), only=s.cards(like="marked"), during="always")
    dm.define_card("Drill", 6, "Event", [s.choose("Action", source="supply", mark=True), drill])
    at = table(seat("", "10 Village"), "Village", kingdom="Drill, Smithy", coins=6)
    at = check(at.after("buy Drill; choose Village; end the turn; play Village"), coins=0)
    check(at.after("end the turn; play 2 Villages"), coins=2)


def test_capital():
    dm.define_card("Credit", 5, "Treasure", [s.coins(6), s.buys(1), s.on("cleanup", s.debt(6))])
    at = table("Credit").after("play Credit; buy Gold; end the turn")
    assert not offered(check(at, debt=6).after("end the turn"), "buy")


def test_miser():
    dm.define_card(
        "Hoarder", 4, "Action", s.either(s.move("hand", "mat", 1, only="Copper"), s.coins(s.on_mat("Copper")))
    )
    at = table(seat("2 Hoarder, Copper", mat="Copper, Royal Carriage"), actions=2).after("play Hoarder")
    at = at.after("put Copper on the mat; pass; play Hoarder")
    check(at.after(next(move for move in at.moves if "coin" in move)), coins=2)


def test_masterpiece():
    dm.define_card("Opus", 3, "Treasure", s.coins(1), overpay=s.repeat(s.OVERPAID, s.gain("Silver")))
    at = table("", kingdom="Opus", coins=6).after("buy Opus")
    assert set(at.moves) == {"overpay a coin", "pass"}
    check(at.after("overpay 2; pass"), coins=1, discard="Opus, 2 Silver")


def test_coffers_can_overpay():
    dm.define_card("Opus", 3, "Treasure", s.coins(1), overpay=s.repeat(s.OVERPAID, s.gain("Silver")))
    at = table(seat("", coffers=2), kingdom="Opus", coins=3).after("spend 2 Coffers; buy Opus; overpay 2")
    check(at, discard="Opus, 2 Silver")


def test_it_is_the_type_attack_that_lets_a_moat_block():
    dm.define_card("Hex", 4, "Action Attack", s.others(s.gain("Curse")))
    dm.define_card("Jinx", 4, "Action", s.attack(s.gain("Curse")))
    check(table("Hex", "Moat").after("play Hex; react with Moat"), 1, discard="")
    check(table("Jinx", "Moat").after("play Jinx"), 1, discard="Curse")
    Scene("Hex", other=Player("Moat")).check(their_gained="")


def test_a_moat_drawn_during_an_attack_blocks_only_the_next():
    dm.define_card("Seer", 5, "Action Attack", [s.others(s.draw(1)), s.attack(s.gain("Curse"))])
    at = table("Throne Room, Seer", seat(top="Moat")).after("play Throne Room; choose Seer to play twice")
    check(at.after("react with Moat"), 1, discard="Curse", hand="Moat, 5 Duchy")
    Scene("Seer", other=Player(top="Moat")).check(their_gained="Curse")


def test_the_steps_of_loops_work_in_any_card():
    assert "mat" in dm.loops.declare("Pony", 0, "Action", [to_mat()]).describe()
    check(table("Pony").after("play Pony"), mat="Pony")
    assert "trash" in dm.define_card("Diver", 4, "Action Duration", s.next_turn(gain_from_trash())).describe()
    check(next_turn(table("Diver", trash="Gold").after("play Diver")), discard="Gold", trash="")


def test_a_readers_card_wins_over_the_books():
    dm.define_card("Villa", 1, "Action", s.coins(7))
    assert dm.card("villas").cost == 1
    check(table("Villa").after("play Villa; buy Villa"), coins=6, discard="Villa")
    Scene("Villa", rules="Villa").check(coins=7, gained="Villa")
    assert dm.odds(hand="Villa").chance(lambda turn: turn.coins == 7) == 1


@pytest.mark.parametrize("rules, reached", [(2021, 0), (2022, 1)])
def test_simulate_and_odds_take_a_year(rules, reached):
    hand = "Throne Room, Highway, 2 Gold"
    odds = dm.odds("10 Curse", hand=hand, strategy="Province", rules=rules)
    assert odds.chance(lambda turn: turn.gained["Province"]) == reached
    start = dm.Position([seat(hand, "10 Curse")])
    game = dm.simulate("Province", 1, seed=1, start=start, rules=rules, turn_limit=1).game(0)
    assert ("buys Province" in str(game)) == reached


def test_a_copper_is_held_back_and_never_taken_back():
    scene = Scene("2 Gold, 3 Copper", rules="Grand Market")
    scene.check(played="2 Gold", gained="Grand Market", coins=6)
    game = dm.simulate("Province; Grand Market; Gold; Silver", 1, seed=1, deck="3 Gold, 3 Copper").game(0)
    turns = [moment.text for moment in game.moments if "buys Grand Market" in moment.text]
    assert turns and not any("back" in text for text in turns)
