"""Cards from Cornucopia & Guilds."""

from itertools import combinations
from typing import Any

from dominion_math import steps as s
from dominion_math.cards.kind import dated, make
from dominion_math.cards.sets.base import DOWN_TO_THREE
from dominion_math.steps.step import Steps

_STEED: list[Steps] = [s.draw(2), s.actions(2), s.coins(2), [[s.gain("Silver")] * 4, s.discard_deck()]]
_PRIZES: dict[str, tuple[str, Steps]] = {
    "Bag of Gold": ("Action", [s.actions(1), s.gain("Gold", to="deck")]),
    "Diadem": ("Treasure", [s.coins(2), s.coins(s.ACTIONS)]),
    "Followers": ("Action Attack", [s.draw(2), s.gain("Estate"), s.attack(s.gain("Curse"), DOWN_TO_THREE)]),
    "Trusty Steed": ("Action", s.either(*combinations(_STEED, 2))),
}
_GUILD = [s.buys(1), s.coins(1)]

_PRIZE: dict[str, Any] = {"pile": 1, "in_supply": False}

CARDS = [
    dated(
        make("Princess", 0, "Action Prize", s.buys(1), s.cheaper(2, during="in play"), **_PRIZE),
        make("Princess", 0, "Action Prize", s.buys(1), s.cheaper(2), since=2022, **_PRIZE),
    ),
    make(
        "Horse Traders",
        4,
        "Action Reaction",
        s.buys(1),
        s.coins(3),
        s.discard(2),
        on_attack=[s.move("this", "aside"), s.next_turn(s.draw(1))],
    ),
    dated(
        make("Merchant Guild", 5, "Action", _GUILD, s.on("buy", s.coffers(1), during="in play")),
        make("Merchant Guild", 5, "Action", _GUILD, s.after_buying(s.coffers(s.GAINED_BUYING)), since=2022),
    ),
    make(
        "Tournament",
        4,
        "Action",
        s.actions(1),
        s.discard(up_to=1, only="Province"),
        s.when(s.MOVED, s.gain(["Prize", "Duchy"], to="deck")),
        s.unless(s.others_hold("Province"), s.draw(1), s.coins(1)),
    ),
    *(make(name, 0, f"{types} Prize", steps, **_PRIZE) for name, (types, steps) in _PRIZES.items()),
]
