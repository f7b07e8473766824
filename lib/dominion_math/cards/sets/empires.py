"""Cards from Empires."""

from dominion_math import steps as s
from dominion_math.cards.kind import dated, make
from dominion_math.cards.sets.base import CANTRIP, PUT_BACK
from dominion_math.steps.step import Step

_FORUM = [s.draw(3), s.actions(1), s.discard(2)]


def _command(*but: str) -> Step:
    return s.play(s.cards(but=but, most=5), source="supply")


CARDS = [
    make(
        "Crown",
        5,
        "Action Treasure",
        s.when(s.BUYING, s.play(times=2, treasure=True), otherwise=s.play(times=2)),
    ),
    dated(
        make("Forum", 5, "Action", _FORUM, on_buy=s.buys(1)),
        make("Forum", 5, "Action", _FORUM, on_gain=s.buys(1), since=2022),
    ),
    dated(
        make("Overlord", 0, "Action", s.play(s.cards(most=5), source="supply", becomes=True), debt=8),
        make("Overlord", 0, "Action Command", _command("Command"), debt=8, since=2019),
        make("Overlord", 0, "Action Command", _command("Command", "Duration"), debt=8, since=2025),
    ),
    make("Patrician/Emporium", 2, "Action", mixed=("Patrician", "Emporium")),
    make(
        "Patrician",
        2,
        "Action",
        CANTRIP,
        s.reveal(1),
        s.move("revealed", "hand", only=s.cards(least=5)),
        PUT_BACK,
        pile=5,
    ),
    make(
        "Emporium",
        5,
        "Action",
        CANTRIP,
        s.coins(1),
        on_gain=s.when(s.in_play("Action") - 4, s.points(2)),
        pile=5,
    ),
    make(
        "Villa",
        4,
        "Action",
        s.actions(2),
        s.buys(1),
        s.coins(1),
        on_gain=[s.move("it", "hand"), s.actions(1), s.back_to_action_phase()],
    ),
    make("Tower", 0, "Landmark", points=s.owned(s.cards(but="Victory", like="empty"))),
]
